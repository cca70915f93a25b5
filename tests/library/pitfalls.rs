//! Faults that are common in game searches, each with its right answer.

use std::sync::Arc;
use std::time::Duration;

use plywise::eval::{SharedEvaluator, Zero};
use plywise::search::{Algorithm, Engine, SearchError, Textbook, Uct};
use plywise::{Game, Limits, MoveList, Outcome, Player, Referee, Score, Searcher, Stop, Verdict};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::{self, Connect4, Custom, FullBoard};
use plywise_games::tictactoe::TicTacToe;

use crate::support::{Maze, all_searchers, search, state};

fn zero<G: Game>() -> SharedEvaluator<G> {
    Arc::new(Zero)
}

const MAZE: Maze = Maze { seed: 3, levels: 60, cells: 200, skips: false, key_mask: !0 };
const KINGS: &str = "W:WK29:BK4";
const CYCLE: &str = "29-25 4-8 25-29 8-4 ";

#[test]
fn a_win_is_taken_at_once_and_a_loss_put_off() {
    let definition = TicTacToe::new().definition();
    for (name, mut searcher) in all_searchers(&zero()) {
        let won = search(&mut *searcher, &state(&definition, "XOX/OX./.O. X 0 0", ""), 9);
        assert!(["a1", "c1"].contains(&&*won.line[0]) && won.plies == Some(1), "{name}: {won:?}");
        let lost = search(&mut *searcher, &state(&definition, ".X./..X/OOX O 0 0", ""), 9);
        assert_eq!((&*lost.line[0], lost.score), ("c3", Score::Loss(4)), "{name}");
    }
}

#[test]
fn every_tictactoe_distance_is_exact_through_a_kept_table() {
    let mut states = vec![Referee::new(TicTacToe::new())];
    let mut seen = std::collections::HashSet::new();
    let mut searchers = all_searchers(&zero());
    searchers
        .retain(|(name, _)| !["minimax", "alphabeta", "engine:threads=3"].contains(&name.as_str()));
    while let Some(state) = states.pop() {
        if !seen.insert(*state.position()) {
            continue;
        }
        let truth = search(&mut Textbook::new(Algorithm::AlphaBeta, zero()), &state, 9);
        for (name, searcher) in &mut searchers {
            let found = search(&mut **searcher, &state, 9);
            assert_eq!(
                (found.score, found.result),
                (truth.score, truth.result),
                "{name} in {state:?}"
            );
        }
        for mv in state.legal_moves() {
            states.push(state.clone());
            states.last_mut().unwrap().play(mv).unwrap();
        }
    }
    assert_eq!(seen.len(), 5478);
}

#[test]
fn a_draw_by_history_is_not_stored_as_the_value_of_its_position() {
    let definition = Checkers::new().definition();
    for (name, mut searcher) in all_searchers(&zero()).into_iter().skip(3) {
        let drawn = search(&mut *searcher, &state(&definition, KINGS, &CYCLE.repeat(2)), 11);
        assert_eq!((drawn.result, drawn.best_move()), (Some(Verdict::Draw), None), "{name}");
        // Here the only move repeats a position for the third time, if Black so chooses.
        let on_the_brink = state(&definition, KINGS, &format!("{CYCLE}29-25 4-8 25-29"));
        assert_eq!(search(&mut *searcher, &on_the_brink, 12).score, Score::Value(0.0), "{name}");
        let fresh = search(&mut *searcher, &state(&definition, KINGS, ""), 11);
        assert_eq!(fresh.score, Score::Win(11), "{name}");
    }
}

#[test]
fn a_second_occurrence_does_not_end_the_game() {
    let again = state(&Checkers::new().definition(), KINGS, CYCLE);
    for (name, mut searcher) in all_searchers(&zero()) {
        assert_eq!(search(&mut *searcher, &again, 5).line[0], "29-25", "{name}");
    }
}

#[test]
fn a_stored_win_gives_way_to_the_move_limit() {
    let definition = Checkers::new().move_limit(12).definition();
    for (name, mut searcher) in all_searchers(&zero()).into_iter().skip(3) {
        assert_eq!(
            search(&mut *searcher, &state(&definition, KINGS, ""), 11).plies,
            Some(11),
            "{name}"
        );
        let late = search(&mut *searcher, &state(&definition, KINGS, CYCLE), 11);
        assert_eq!(late.score, Score::Value(0.0), "{name}");
    }
}

/// Take one stone and hand over, or take two and go again. The last stone wins.
struct Pile;

impl Game for Pile {
    type Position = (u8, Player, Player);
    type Move = u8;

    fn start(&self) -> Self::Position {
        (3, Player::First, Player::Second)
    }
    fn to_move(&self, &(_, mover, _): &Self::Position) -> Player {
        mover
    }
    fn moves(&self, &(stones, ..): &Self::Position, out: &mut MoveList<u8>) {
        out.extend(1..=stones.min(2));
    }
    fn play(&self, &(stones, mover, _): &Self::Position, taken: u8) -> Self::Position {
        (stones - taken, if taken == 2 { mover } else { mover.opponent() }, mover)
    }
    fn outcome(&self, &(stones, _, last): &Self::Position) -> Option<Outcome> {
        (stones == 0).then_some(Outcome::Win(last))
    }
}

#[test]
fn a_score_keeps_its_sign_over_an_extra_turn() {
    for (name, mut searcher) in all_searchers(&zero()) {
        let found = search(&mut *searcher, &Referee::new(Pile), 5);
        let line = if name == "mtdf" { "2" } else { "2 1" };
        assert_eq!((&*found.line.join(" "), found.score), (line, Score::Win(2)), "{name}");
    }
    let sampled = Uct::new(0).search(&Referee::new(Pile), &Limits::none().nodes(50)).unwrap();
    assert_eq!((sampled.line, sampled.score), (vec![2, 1], Score::Value(1.0)));
}

#[test]
fn the_tightest_limits_still_give_a_legal_move() {
    let slow: SharedEvaluator<Maze> = Arc::new(|_: &Maze, _: &(u8, u8)| {
        std::thread::sleep(Duration::from_millis(3));
        0
    });
    let raised = Stop::new();
    raised.raise();
    let state = Referee::new(MAZE);
    for limits in [
        Limits::none().nodes(1),
        Limits::none().time(Duration::from_millis(1)),
        Limits::none().stop(raised),
    ] {
        for (name, mut searcher) in all_searchers(&slow) {
            let report = searcher.search(&state, &limits).unwrap();
            assert!(
                state.legal_moves().contains(&report.line[0]) && report.leaves < 20,
                "{name}: {report:?}"
            );
        }
    }
}

#[test]
fn no_guess_outranks_a_win() {
    let definition = TicTacToe::new().definition();
    let wild: SharedEvaluator<TicTacToe> = Arc::new(|_: &TicTacToe, _: &_| i32::MIN);
    for (name, mut searcher) in all_searchers(&wild) {
        let found = search(&mut *searcher, &state(&definition, "XOX/OX./.O. X 0 0", ""), 1);
        assert_eq!(found.score, Score::Win(1), "{name}");
    }
}

#[test]
fn float_scores_work_and_nan_is_an_error() {
    let (state, limits) = (Referee::new(MAZE), Limits::none().depth(1));
    let run = |guess: f32| {
        Textbook::new(Algorithm::AlphaBeta, move |_: &Maze, _: &(u8, u8)| guess)
            .search(&state, &limits)
    };
    assert_eq!(run(0.5).unwrap().score.to_number().abs(), 0.5);
    assert_eq!(run(f32::INFINITY).unwrap().score.to_number().abs(), 1e9);
    assert!(matches!(run(f32::NAN), Err(SearchError::NotANumber(_))));
}

#[test]
fn a_table_is_not_used_under_other_rules() {
    let searchers: [Box<dyn Searcher<_>>; 2] =
        [Box::new(Engine::new(Zero).hash(1)), Box::new(Textbook::new(Algorithm::Table, Zero))];
    for mut searcher in searchers {
        for (rule, result) in [(FullBoard::Loss, Verdict::Loss), (FullBoard::Draw, Verdict::Draw)] {
            let game = Connect4::<Custom<u64>>::sized(4, 4).unwrap().full_board(rule);
            let report = searcher.search(&Referee::new(game), &Limits::none().depth(16)).unwrap();
            assert_eq!(report.result, Some(result));
        }
    }
}

#[test]
fn a_table_is_kept_for_a_new_referee_with_the_same_rules() {
    let searchers: [Box<dyn Searcher<_>>; 2] =
        [Box::new(Engine::new(Zero).hash(1)), Box::new(Textbook::new(Algorithm::Table, Zero))];
    let kings = *state(&Checkers::new().definition(), KINGS, "").position();
    for mut searcher in searchers {
        let mut run = |game: Checkers| search(&mut searcher, &Referee::at(game, kings), 11);
        let (first, again) = (run(Checkers::new()), run(Checkers::new()));
        assert_eq!((first.score, again.score), (Score::Win(11), Score::Win(11)));
        assert!(again.nodes < first.nodes, "{first:?} {again:?}");
        assert_eq!(run(Checkers::new().move_limit(4)).score, Score::Value(0.0));
        assert_eq!(run(Checkers::new()).nodes, first.nodes);
    }
}

#[test]
fn half_an_unordered_iteration_keeps_the_best_move() {
    let state = Referee::new(Connect4::new());
    let loves_the_last_column = |game: &Connect4, position: &connect4::Position| {
        let owner = game.owner(position, 6, 0);
        owner.map_or(0, |owner| if owner == game.to_move(position) { 1 } else { -1 })
    };
    for nodes in (20..2000).step_by(20) {
        let mut engine =
            Engine::new(loves_the_last_column).hash(1).ordering(false).selective(false);
        let report = engine.search(&state, &Limits::none().nodes(nodes)).unwrap();
        assert_eq!(report.line[0].to_string(), "7", "with {nodes} nodes");
    }
}
