use super::walk::{Scored, Walk};
use crate::search::{Observer, Window};
use crate::{Evaluator, Game, Score};

/// The minimax score if it lies inside `window`. A result at or below alpha is only an upper
/// bound on it, and one at or above beta a lower bound.
pub fn alphabeta<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E, impl Observer<G>>,
    position: &G::Position,
    depth: u32,
    window: Window<E::Value>,
) -> Scored<E::Value> {
    if let Some(score) = walk.leaf_score(position, depth)? {
        return Ok(score);
    }
    let mut best = Score::MIN;
    for &mv in &walk.moves(position, depth)? {
        let score = walk.within(window.raised_to(best), position, mv, |walk, child, window| {
            alphabeta(walk, child, depth - 1, window)
        })?;
        if score > best {
            best = walk.prefer(mv, score);
        }
        if best >= window.beta {
            walk.cut(); // The opponent has a better choice higher up, and will not come here.
            break;
        }
    }
    Ok(best)
}
