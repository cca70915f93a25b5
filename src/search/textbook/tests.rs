//! The context must also serve searches that visit a node again with another window.

use super::{Algorithm, SearchContext, SearchSetup, Textbook, TranspositionTable, table::table};
use crate::eval::Zero;
use crate::teach::tree::TreeGame;
use crate::{Limits, Score, Searcher};

#[test]
fn a_root_that_fails_low_last_keeps_the_best_move() {
    // Against 4, the first move is cut at its 4 and looks as good as the second.
    let state = TreeGame::definition().read_position("[[4,1],[4,6],[2,9]]").unwrap();
    let limits = Limits::none().depth(2);
    let expected = Textbook::new(Algorithm::Minimax, Zero).search(&state, &limits).unwrap();
    let setup = SearchSetup {
        state: &state,
        root_moves: state.legal_moves(),
        evaluator: &Zero,
        table: &mut TranspositionTable::new(0),
        observer: None,
        on_progress: &mut |_| {},
    };
    let mut search = SearchContext::new(setup, &limits);
    let null_windows = search.iteration(2, &mut |search, root, depth| {
        table(search, root, depth, Score::Value(3), Score::Value(4))?;
        table(search, root, depth, Score::Value(4), Score::Value(5))
    });
    let answer = null_windows.unwrap();
    assert_eq!((answer.score, answer.best_move()), (expected.score, Some(1)));
}
