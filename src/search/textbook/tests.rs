//! The context must also serve searches that visit a node again with another window.

use super::alphabeta::alphabeta;
use super::{RootSearch, SearchContext, SearchSetup, TranspositionTable};
use crate::eval::Zero;
use crate::search::{Observer, Window};
use crate::teach::tree::{Place, TreeGame};
use crate::{Game, Limits, Report, Score};

/// The move by which each node was entered.
struct Entered(Vec<Option<usize>>);

impl Observer<TreeGame> for Entered {
    fn enter(&mut self, mv: Option<usize>, _: &Place, _: u32, _: Window) {
        self.0.push(mv);
    }
}

fn run(tree: &str, search: &mut RootSearch<TreeGame, Zero>) -> (Report<usize>, Entered) {
    let state = TreeGame::definition().read_position(tree).unwrap();
    let mut entered = Entered(Vec::new());
    let setup = SearchSetup {
        state: &state,
        root_moves: state.legal_moves(),
        evaluator: &Zero,
        table: &mut TranspositionTable::new(0),
        observer: Some(&mut entered),
        on_progress: &mut |_| {},
    };
    let report = SearchContext::new(setup, &Limits::none()).iteration(2, search).unwrap().clone();
    (report, entered)
}

#[test]
fn a_root_that_fails_low_last_keeps_the_best_move() {
    // In the second search the first move is cut at its 4, and looks as good as the second.
    let (report, _) = run("[[4,1],[4,6],[2,9]]", &mut |search, root, depth| {
        alphabeta(search, root, depth, Score::Value(3), Score::Value(4))?;
        alphabeta(search, root, depth, Score::Value(4), Score::Value(5))
    });
    assert_eq!((report.score, report.best_move()), (Score::Value(4.0), Some(1)));
}

#[test]
fn a_child_that_is_searched_again_is_entered_by_the_same_move() {
    let (report, entered) = run("[[5,3]]", &mut |search, root, depth| {
        search.enter(root, depth, Window::FULL)?;
        let mv = search.moves(root, depth)?[0];
        search.note_move(mv);
        let child = TreeGame.play(root, mv);
        alphabeta(search, &child, depth - 1, Score::Value(-1), Score::Value(0))?;
        let score = -alphabeta(search, &child, depth - 1, Score::MIN, Score::MAX)?;
        search.note_best(mv, score);
        search.leave(score)
    });
    assert_eq!(entered.0, [None, Some(0), Some(0), Some(1), Some(0), Some(0), Some(1)]);
    assert_eq!((report.score, report.line), (Score::Value(3.0), vec![0, 1]));
}
