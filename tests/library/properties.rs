//! Every exact search equals minimax on random games with transpositions and extra turns.

use plywise::search::{Engine, Textbook};
use plywise::{Game, Limits, MoveList, Referee, Score, Searcher, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Maze, algorithms, all_searchers, scrambled, search, textbook_searchers};

fn mazes() -> impl Strategy<Value = Maze> {
    let parts = (any::<u64>(), 2..9_u8, 1..7_u8, any::<bool>());
    parts.prop_map(|(seed, levels, cells, skips)| Maze { seed, levels, cells, skips, key_mask: !0 })
}

/// Minimax written apart from the library's, with distances counted from each position.
fn reference(maze: &Maze, position: &(u8, u8), depth: u32) -> Score {
    if let Some(outcome) = maze.outcome(position) {
        let verdict = Verdict::of(outcome, maze.to_move(position));
        return [Score::Loss(0), Score::Value(0.0), Score::Win(0)][verdict as usize];
    }
    if depth == 0 {
        return Score::Value(scrambled().evaluate(maze, position).into());
    }
    let mut moves = MoveList::new();
    maze.moves(position, &mut moves);
    let worths = moves.iter().map(|&mv| worth(maze, position, mv, depth));
    worths.reduce(|best, next| if next > best { next } else { best }).unwrap()
}

fn worth(maze: &Maze, position: &(u8, u8), mv: u8, depth: u32) -> Score {
    let child = maze.play(position, mv);
    let score = match reference(maze, &child, depth - 1) {
        Score::Win(plies) => Score::Win(plies + 1),
        Score::Loss(plies) => Score::Loss(plies + 1),
        value => value,
    };
    if maze.to_move(&child) == maze.to_move(position) { score } else { -score }
}

/// Asserts that `searcher` finds the true score, and a move that keeps it.
fn assert_exact(name: &str, searcher: &mut dyn Searcher<Maze>, state: &Referee<Maze>, depth: u32) {
    let report = searcher.search(state, &Limits::none().depth(depth)).unwrap();
    let (maze, position) = (state.game(), state.position());
    assert_eq!(report.score, reference(maze, position, depth), "{name}");
    assert_eq!(report.score, worth(maze, position, report.line[0], depth), "{name}'s move");
    let mut after = state.clone();
    assert!(report.line.iter().all(|&mv| after.play(mv).is_ok()), "{name}'s line");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn searches_equal_minimax_at_any_depth(maze in mazes(), depth in 1..7_u32) {
        let mut searchers = textbook_searchers(&scrambled());
        // Where a position recurs at another ply, the engine's table lends it a deeper score.
        searchers.push(("engine".into(), Box::new(Engine::new(scrambled()).hash(1).table(!maze.skips))));
        for (name, mut searcher) in searchers {
            assert_exact(&name, &mut *searcher, &Referee::new(maze), depth);
        }
    }

    #[test]
    fn null_windows_are_exact_in_floats(maze in mazes(), depth in 1..7_u32) {
        let state = Referee::new(maze);
        let guess = |maze: &Maze, at: &(u8, u8)| f64::from(scrambled().evaluate(maze, at)) / 7.0;
        let short = |maze: &Maze, at: &(u8, u8)| guess(maze, at) as f32;
        let (mut long_scores, mut short_scores) = (Vec::new(), Vec::new());
        for algorithm in algorithms() {
            long_scores.push(search(&mut Textbook::new(algorithm, guess), &state, depth).score);
            short_scores.push(search(&mut Textbook::new(algorithm, short), &state, depth).score);
        }
        long_scores.dedup();
        short_scores.dedup();
        prop_assert_eq!((long_scores.len(), short_scores.len()), (1, 1));
    }

    #[test]
    fn kept_tables_stay_exact_through_a_whole_game(maze in mazes()) {
        for (name, mut searcher) in all_searchers(&scrambled()) {
            let mut state = Referee::new(maze);
            while let Some(&mv) = state.legal_moves().last() {
                assert_exact(&name, &mut *searcher, &state, 9);
                state.play(mv).unwrap();
            }
        }
    }

    #[test]
    fn an_aborted_search_leaves_its_table_sound(maze in mazes(), nodes in 1..100_u64) {
        let state = Referee::new(maze);
        for (name, mut searcher) in all_searchers(&scrambled()) {
            let aborted = searcher.search(&state, &Limits::none().nodes(nodes)).unwrap();
            prop_assert!(aborted.nodes <= nodes && state.legal_moves().contains(&aborted.line[0]), "{name}");
            assert_exact(&name, &mut *searcher, &state, 9);
        }
    }

    #[test]
    fn a_result_is_only_ever_the_true_one(maze in mazes(), nodes in 1..300_u64) {
        let truth = reference(&maze, &maze.start(), 9).to_number();
        let verdict = [Verdict::Loss, Verdict::Draw, Verdict::Win][usize::from(truth >= 0.0) + usize::from(truth > 0.0)];
        for (name, mut searcher) in all_searchers(&scrambled()) {
            let report = searcher.search(&Referee::new(maze), &Limits::none().nodes(nodes)).unwrap();
            prop_assert!(report.result.is_none_or(|result| result == verdict), "{name}: {report:?}");
        }
    }

    #[test]
    fn random_ties_only_choose_best_moves(maze in mazes(), seed: u64) {
        for algorithm in algorithms() {
            let mut searcher = Textbook::new(algorithm, scrambled()).random_ties(seed);
            assert_exact(algorithm.name(), &mut searcher, &Referee::new(maze), 9);
        }
        assert_exact("engine", &mut Engine::new(scrambled()).hash(1).random_ties(seed), &Referee::new(maze), 9);
    }

    #[test]
    fn colliding_keys_never_play_an_illegal_move(maze in mazes()) {
        let state = Referee::new(Maze { levels: 30, key_mask: 3, ..maze });
        let report = Engine::new(scrambled()).hash(0).threads(4).search(&state, &Limits::none().nodes(2000)).unwrap();
        prop_assert!(state.legal_moves().contains(&report.line[0]));
    }
}
