//! Plain Monte Carlo tree search.

use std::time::Duration;

use plywise::eval::Zero;
use plywise::search::uct::Ucb1;
use plywise::search::{Algorithm, SearchError, Textbook, Uct};
use plywise::teach::trace::{Cap, Event, Kind, Trace};
use plywise::teach::tree::TreeGame;
use plywise::{Game, Limits, Referee, Report, Score, Searcher, Stop};
use plywise_games::checkers::Checkers;
use plywise_games::tictactoe::TicTacToe;

use crate::support::{Maze, search, state};

#[allow(dead_code, unused_imports)]
#[path = "../../src/search/uct/mod.rs"]
mod copy;

fn simulate<G: Game>(state: &Referee<G>, nodes: u64) -> Report<String> {
    Uct::new(0).search(state, &Limits::none().nodes(nodes)).unwrap().map_moves(ToString::to_string)
}

#[test]
fn a_copy_of_its_files_searches_as_it_does() {
    let (state, limits) = (Referee::new(TicTacToe::new()), Limits::none().nodes(300));
    let [copied, bundled] =
        [copy::Uct::new(5).search(&state, &limits), Uct::new(5).search(&state, &limits)]
            .map(|report| report.map(|it| (it.line, it.score)).unwrap());
    assert_eq!(copied, bundled);
}

#[test]
fn moves_keep_the_result_of_minimax_through_extra_turns() {
    for seed in 0..100 {
        let mut state = Referee::new(Maze { seed, levels: 4, cells: 5, skips: true, key_mask: !0 });
        let mover = state.to_move();
        let truth = |state: &Referee<Maze>| {
            let result = search(&mut Textbook::new(Algorithm::Minimax, Zero), state, 9).result;
            result.map(|it| if state.to_move() == mover { it } else { -it })
        };
        let before = truth(&state);
        let report = Uct::new(seed).search(&state, &Limits::none().nodes(2000)).unwrap();
        state.play(report.line[0]).unwrap();
        assert_eq!(truth(&state), before, "seed {seed}");
    }
}

#[test]
fn wins_hurry_losses_stall_and_draws_are_kept() {
    let definition = TicTacToe::new().definition();
    let best = |position, nodes| simulate(&state(&definition, position, ""), nodes);
    for nodes in [1, 5000] {
        let won = best("XOX/OX./.O. X 0 0", nodes);
        assert!(["a1", "c1"].contains(&won.line[0].as_str()) && won.plies == Some(1));
    }
    assert_eq!(best(".X./..X/OOX O 0 0", 5000).line[0], "c3");
    assert_eq!(best("OXO/O.X/X.O X 0 0", 5000).line[0], "b2");
}

#[test]
fn draws_by_history_are_seen() {
    let limited = Checkers::new().move_limit(4).definition();
    let report = simulate(&state(&limited, "W:WK29:BK4", ""), 200);
    assert_eq!((report.score, report.depth), (Score::Value(0.0), 4));
    // Black's only move repeats the position for the third time.
    let cycle = "29-25 4-8 25-29 8-4 29-25 4-8 25-29";
    let definition = Checkers::new().definition();
    let (brink, limits) = (state(&definition, "W:WK29:BK4", cycle), Limits::none().nodes(50));
    let trace = Trace::record_any(&definition, &brink, &mut Uct::new(0), &limits, Cap::nodes(99));
    let nodes = trace.unwrap().unwrap().nodes;
    let back =
        nodes.iter().find(|it| it.parent == Some(0) && it.mv.as_deref() == Some("8-4")).unwrap();
    assert!(matches!(back.kind, Kind::Sampled { visits: 2.., .. }) && back.children.is_empty());
}

#[test]
fn payoffs_are_rewards_for_either_player() {
    let trees = TreeGame::definition();
    for (tree, mv, value) in [
        ("[[0.25,9],[0.5,4]]", 1, 0.5),
        ("[[1,-4.5],[-2,-3]] min", 1, 2.0),
        ("[0,[[-30,10]]]", 1, 10.0),
    ] {
        let report =
            Uct::new(0).search(&trees.read_position(tree).unwrap(), &Limits::none().nodes(20_000));
        let report = report.unwrap();
        assert!(
            report.line[0] == mv && (report.score.to_number() - value).abs() < value / 4.0,
            "{report:?}"
        );
    }
}

#[test]
fn limits_hold_and_leave_a_legal_move() {
    let (state, raised) = (Referee::new(TicTacToe::new()), Stop::new());
    raised.raise();
    let none = Limits::none;
    for limits in [none().nodes(1), none().time(Duration::ZERO), none().stop(raised)] {
        let report = Uct::new(0).search(&state, &limits).unwrap();
        assert!(state.legal_moves().contains(&report.line[0]) && report.nodes <= 1);
    }
    assert_eq!(Uct::new(0).search(&state, &none().nodes(500).depth(2)).unwrap().depth, 2);
    let full = Uct::new(0).hash(1).selection(Ucb1 { c: 9.0 }).search(&state, &none().nodes(9000));
    assert_eq!(full.map(|it| (it.table_use, it.nodes)), Ok((Some(1.0), 9000)));
}

#[test]
fn a_playout_can_be_replaced_and_is_checked() {
    let (state, limits) = (Referee::new(TicTacToe::new()), Limits::none().nodes(20));
    let guess = |reward| Uct::new(0).playout(move |_, _| reward).search(&state, &limits);
    assert_eq!(guess(0.25).unwrap().score, Score::Value(0.25));
    assert!(matches!(guess(f64::NAN), Err(SearchError::NotANumber(_))));
}

#[test]
fn a_trace_has_the_four_phases_and_the_priorities_of_the_formula() {
    let trees = TreeGame::definition();
    let (state, limits) = (trees.read_position("[[1],[0]]").unwrap(), Limits::none().nodes(3));
    let trace = Trace::record_any(&trees, &state, &mut Uct::new(0), &limits, Cap::nodes(99));
    let steps = trace.unwrap().unwrap().steps();
    let events: Vec<_> = steps[..12].iter().map(|step| step.event).collect();
    assert_eq!(events, [Event::Select, Event::Expand, Event::PlayOut, Event::BackUp].repeat(3));
    // 1 + √2 · √(ln 2 / 1)
    assert!(steps[8].sentence.ends_with(": 0 (2.18)."), "{}", steps[8].sentence);
}
