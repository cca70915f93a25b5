use super::walk::{Scored, Walk};
use crate::search::{Bound, Observer, Window};
use crate::{Evaluator, Game, Score};

/// The minimax score, worked out only once for a position that several move orders reach.
pub fn memo<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E, impl Observer<G>>,
    position: &G::Position,
    depth: u32,
) -> Scored<E::Value> {
    if let Some(score) = walk.leaf_score(position, depth)? {
        return Ok(score);
    }
    if let Some(score) = walk.recall(position, depth, Window::FULL) {
        return Ok(score);
    }
    let mut best = Score::MIN;
    for &mv in &walk.moves(position, depth)? {
        let score = walk.after(position, mv, |walk, child| memo(walk, child, depth - 1))?;
        if score > best {
            best = walk.prefer(mv, score);
        }
    }
    walk.remember(position, depth, best, Bound::Exact);
    Ok(best)
}
