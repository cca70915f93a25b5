use crate::search::{RootSearch, SearchContext, Stopped};
use crate::{Evaluator, Game};

/// Iterative deepening: runs a negamax search, such as `table`, one ply deeper each time, so that
/// an answer is ready whenever time runs out.
pub fn deepen<G: Game, E: Evaluator<G>>(
    search: &mut SearchContext<G, E>,
    max_depth: u32,
    negamax: &mut RootSearch<G, E>,
) -> Result<(), Stopped> {
    for depth in 1..=max_depth {
        let answer = search.iteration(depth, negamax)?;
        if answer.result.is_some() || search.saw_every_end() {
            break; // A deeper search would find the same.
        }
    }
    Ok(())
}

/// Tries first what was best one ply shallower. Alpha then rises early, and the cuts that this
/// gains usually pay for all the shallower searches.
pub fn best_move_first<G: Game, E: Evaluator<G>>(
    search: &SearchContext<G, E>,
    position: &G::Position,
    depth: u32,
    moves: &mut [G::Move],
) {
    let best = search.stored_move(position, depth - 1);
    if let Some(index) = moves.iter().position(|&mv| Some(mv) == best) {
        moves[..=index].rotate_right(1);
    }
}
