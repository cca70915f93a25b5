//! Proofs that search from an opening into endgame tables, and the player that rests on them.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use plywise::eval::Oracle;
use plywise::solve::retrograde::{EndgameBuilder, Endgames};
use plywise::solve::{DrawingMove, Solution};
use plywise::{Definition, Game, Limits, MoveList, Random, Score, Searcher, Solver};
use plywise_games::muehle::Muehle;
use tempfile::{TempDir, tempdir};

use crate::cyclic_game::{PIECES, Spot, Web};
use crate::support::state;

fn tables<G: Game>(definition: &Definition<G>, pieces: u32) -> (TempDir, Arc<Endgames<G>>) {
    let folder = tempdir().unwrap();
    let tables = EndgameBuilder::new(pieces).build(definition, &folder, |_| {}).unwrap();
    (folder, Arc::new(tables))
}

/// The score of the move from `parent` to `child`.
fn of_move<G: Game>(game: &G, [parent, child]: [&G::Position; 2], score: Score<i32>) -> Score<i32> {
    let later = match score {
        Score::Win(plies) => Score::Win(plies + 1),
        Score::Loss(plies) => Score::Loss(plies + 1),
        draw => draw,
    };
    if game.to_move(parent) == game.to_move(child) { later } else { -later }
}

fn number(score: Score<i32>) -> f64 {
    match score {
        Score::Win(plies) => Score::<f64>::Win(plies).to_number(),
        Score::Loss(plies) => Score::<f64>::Loss(plies).to_number(),
        Score::Value(_) => 0.0,
    }
}

fn openings(
    web: Web,
    scores: &HashMap<Spot, Score<i32>>,
) -> impl Iterator<Item = (Spot, Score<i32>)> {
    let is_open = move |spot: &Spot| spot.0 > PIECES && spot.1 < 40 && web.outcome(spot).is_none();
    Web::spots().filter(is_open).map(|spot| (spot, scores[&spot]))
}

#[test]
fn proofs_meet_the_definition_with_distance_and_move() {
    for web in (0..4).map(Web::Random) {
        let (definition, scores) = (web.definition(), Web::spots().zip(web.scores()).collect());
        let (start, mut solver) = (definition.start(), Solver::new().hash(1));
        solver = solver.oracle(tables(&definition, 2 * PIECES).1);
        for (spot, score) in openings(web, &scores) {
            let solution = solver.solve(&start.restarted_at(spot), &Limits::none()).unwrap();
            assert_eq!(solution.score().map(Score::to_number), Some(number(score)), "{spot:?}");
            let child = web.play(&spot, solution.best_move().unwrap());
            assert_eq!(of_move(&web, [&spot, &child], scores[&child]), score, "{spot:?}");
        }
    }
}

#[test]
fn with_tables_missing_whatever_is_proved_is_true() {
    let (web, mut proved) = (Web::Random(1), 0);
    let (definition, scores) = (web.definition(), Web::spots().zip(web.scores()).collect());
    let (folder, _) = tables(&definition, 2 * PIECES);
    fs::remove_file(folder.path().join("2v2.endgame")).unwrap();
    let some = Arc::new(Endgames::open(&definition, &folder).unwrap());
    let mut solver = Solver::new().weak(true).oracle(some);
    for (spot, score) in openings(web, &scores) {
        let state = definition.start().restarted_at(spot);
        let solution = solver.solve(&state, &Limits::none()).unwrap();
        let bounds = solution.lower().to_number()..=solution.upper().to_number();
        assert!(bounds.contains(&number(score)), "{spot:?} is {score}, not {solution}");
        proved += usize::from(solution.result().is_some());
    }
    assert!(proved > 200, "{proved}");
}

#[test]
fn a_search_beyond_partial_tables_keeps_their_bounds_and_shares_their_limits() {
    let (definition, mut merged) = (Web::Random(1).definition(), 0);
    let (folder, _) = tables(&definition, 2 * PIECES);
    fs::remove_file(folder.path().join("2v2.endgame")).unwrap();
    let some = Arc::new(Endgames::open(&definition, &folder).unwrap());
    for spot in (0..100).map(|cell| (PIECES + 2, cell)) {
        let (state, mut told) = (definition.start().restarted_at(spot), Vec::new());
        let mut solver = Solver::new().hash(1).oracle(some.clone());
        let mut tell = |it: &Solution<u32>| told.push((it.lower(), it.upper()));
        let found =
            solver.solve_with_progress(&state, &Limits::none().nodes(12), &mut tell).unwrap();
        let is_kept =
            |&(lower, upper): &(Score, Score)| found.lower() >= lower && found.upper() <= upper;
        assert!(
            told.iter().all(is_kept) && found.nodes <= 12,
            "{spot:?}: {found:?} after {told:?}"
        );
        // The later search tells only of its own bounds.
        merged +=
            usize::from(told.last().is_some_and(|&last| last != (found.lower(), found.upper())));
    }
    assert!(merged > 0);
}

/// The files in `released/` are samples of stored formats, and never change.
#[test]
fn a_book_of_format_1_opens_whole_beside_a_note_from_another_disk() {
    let definition = Web::Random(2).definition();
    let (folder, _) = tables(&definition, 2 * PIECES);
    let note = "plywise checked tables 1\n3v3.endgame 900 1798521003125763215 77\n";
    fs::write(folder.path().join(".checked"), note).unwrap();
    fs::write(folder.path().join("opening.book"), include_bytes!("released/opening.book")).unwrap();
    let tables = Arc::new(Endgames::open(&definition, &folder).unwrap());
    // All positions of the book. A player reads it, and a proof does not.
    let nodes = [4607, 4829, 5250, 5441, 5760, 6407, 6600].map(|key| {
        let state = definition.start().restarted_at(Web::spots().nth(key).unwrap());
        let solver = || Solver::new().hash(1).weak(true).oracle(tables.clone());
        let played = solver().search(&state, &Limits::none()).unwrap();
        let proved = solver().solve(&state, &Limits::none()).unwrap();
        assert_eq!(played.result, proved.result(), "{key}");
        (played.nodes, proved.nodes)
    });
    assert!(nodes.iter().all(|(played, proved)| played <= proved), "{nodes:?}");
    assert!(nodes.iter().filter(|(played, proved)| played < proved).count() >= 4, "{nodes:?}");
}

#[test]
fn the_book_spares_a_player_the_proof_and_is_checked() {
    let definition = Web::Random(2).definition();
    let (folder, _) = tables(&definition, 2 * PIECES);
    let search = || {
        let mut solver =
            Solver::new().weak(true).oracle(Arc::new(Endgames::open(&definition, &folder)?));
        let report = solver.search(&definition.start(), &Limits::none())?;
        Ok::<_, Box<dyn std::error::Error>>((report.result.unwrap(), report.nodes))
    };
    let (path, (result, nodes)) = (folder.path().join("opening.book"), search().unwrap());
    let sound = fs::read(&path).unwrap();
    for at in 0..sound.len() {
        let flipped = [&sound[..at], &[sound[at] ^ 4], &sound[at + 1..]].concat();
        for bytes in [&flipped, &sound[..at]] {
            fs::write(&path, bytes).unwrap();
            assert!(search().unwrap_err().to_string().contains("opening.book"));
        }
    }
    fs::remove_file(&path).unwrap();
    let without = search().unwrap();
    assert!(result == without.0 && nodes <= 2 && without.1 > 2, "{nodes} and {without:?}");
}

#[test]
fn a_tricky_player_keeps_the_draw_and_leaves_the_most_mistakes() {
    let mut choices = 0;
    for web in (0..4).map(Web::Random) {
        let definition = web.definition();
        let scores: HashMap<_, _> = Web::spots().zip(web.scores()).collect();
        let mut player = Solver::new().drawing_move(DrawingMove::Tricky, 7);
        player = player.oracle(tables(&definition, 2 * PIECES).1);
        let (start, draw) = (definition.start(), Score::Value(0));
        for spot in Web::spots().filter(|it| scores[it] == draw && web.outcome(it).is_none()) {
            let mistakes = |child: &Spot| {
                let replies = web.children(*child);
                let loses = |it: &&Spot| of_move(&web, [child, it], scores[*it]) < draw;
                let is_opponents = web.to_move(child) != web.to_move(&spot);
                usize::from(is_opponents) * 60 * replies.iter().filter(loses).count()
                    / replies.len().max(1)
            };
            let report = player.search(&start.restarted_at(spot), &Limits::none()).unwrap();
            let chosen = web.play(&spot, report.best_move().unwrap());
            let drawing = web.children(spot).into_iter().filter(|it| scores[it] == draw);
            let shares: Vec<_> = drawing.map(|it| mistakes(&it)).collect();
            assert_eq!((scores[&chosen], Some(&mistakes(&chosen))), (draw, shares.iter().max()));
            choices += usize::from(shares.iter().min() != shares.iter().max());
        }
    }
    assert!(choices > 20, "{choices}");
}

/// Minimax, with no pruning, table or symmetry.
fn brute_force<G: Game>(game: &G, tables: &Endgames<G>, position: &G::Position) -> Score<i32> {
    if game.outcome(position).is_some() {
        return Score::Loss(0);
    }
    tables.probe(game, position).unwrap_or_else(|| {
        let mut moves = MoveList::new();
        game.moves(position, &mut moves);
        let children = moves.iter().map(|&mv| game.play(position, mv));
        let scores =
            children.map(|it| of_move(game, [position, &it], brute_force(game, tables, &it)));
        scores.fold(Score::MIN, |best, score| if score > best { score } else { best })
    })
}

#[test]
fn late_placing_positions_of_muehle_agree_with_brute_force() {
    let (_folder, tables) = tables(&Muehle::new().definition(), 7);
    let (mut random, mut solver) = (Random::new(3), Solver::new().oracle(tables.clone()));
    for (double, position) in [(true, "w - - 4 3"), (false, "w - - 4 3"), (true, "b - - 3 4")] {
        let definition = Muehle::new().double_removal(double).definition();
        for _ in 0..12 {
            let mut state = state(&definition, position, "");
            for _ in 0..4 {
                state.play(*random.choose(&state.legal_moves()).unwrap()).unwrap();
            }
            let found = solver.solve(&state, &Limits::none()).unwrap().score().unwrap();
            let expected = brute_force(definition.game(), &tables, state.position());
            assert_eq!(found.to_number(), number(expected), "{:?}", state.position());
        }
    }
}
