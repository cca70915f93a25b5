use super::walk::{Scored, Walk};
use crate::limits::Stopped;
use crate::search::Observer;
use crate::{Evaluator, Game};

/// Searches one ply deeper each time, so that an answer is ready whenever time runs out.
pub fn deepen<'a, G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'a, G, E, O>,
    max_depth: u32,
    search: impl Fn(&mut Walk<'a, G, E, O>, &G::Position, u32) -> Scored<E::Value>,
) -> Result<(), Stopped> {
    for depth in 1..=max_depth {
        if walk.iteration(depth, &search)?.result.is_some() || walk.saw_every_end() {
            break;
        }
    }
    Ok(())
}

/// Tries first what was best one ply shallower. The cut-offs that this gains usually pay for all
/// the shallower searches.
pub fn best_move_first<G: Game, E: Evaluator<G>>(
    walk: &Walk<G, E, impl Observer<G>>,
    position: &G::Position,
    depth: u32,
    moves: &mut [G::Move],
) {
    let best = walk.remembered_move(position, depth - 1);
    if let Some(index) = moves.iter().position(|&mv| Some(mv) == best) {
        moves[..=index].rotate_right(1);
    }
}
