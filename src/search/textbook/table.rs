use super::walk::{Scored, Walk};
use crate::search::{Observer, Window};
use crate::{Evaluator, Game, Score};

/// Alpha-beta with a transposition table, which must note whether each score is only a bound.
pub fn table<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E, impl Observer<G>>,
    position: &G::Position,
    depth: u32,
    window: Window<E::Value>,
) -> Scored<E::Value> {
    if let Some(score) = walk.leaf_score(position, depth)? {
        return Ok(score);
    }
    if let Some(score) = walk.recall(position, depth, window) {
        return Ok(score);
    }
    let mut best = Score::MIN;
    for &mv in &walk.moves(position, depth)? {
        let score = walk.within(window.raised_to(best), position, mv, |walk, child, window| {
            table(walk, child, depth - 1, window)
        })?;
        if score > best {
            best = walk.prefer(mv, score);
        }
        if best >= window.beta {
            walk.cut();
            break;
        }
    }
    walk.remember(position, depth, best, window.bound(best));
    Ok(best)
}
