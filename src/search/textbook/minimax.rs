use super::walk::{Scored, Walk};
use crate::search::Observer;
use crate::{Evaluator, Game, Score};

/// The best score that the side to move can force within `depth` plies.
///
/// One function serves both players: `after` turns the opponent's score into ours.
pub fn minimax<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E, impl Observer<G>>,
    position: &G::Position,
    depth: u32,
) -> Scored<E::Value> {
    if let Some(score) = walk.leaf_score(position, depth)? {
        return Ok(score);
    }
    let mut best = Score::MIN;
    for &mv in &walk.moves(position, depth)? {
        let score = walk.after(position, mv, |walk, child| minimax(walk, child, depth - 1))?;
        if score > best {
            best = walk.prefer(mv, score);
        }
    }
    Ok(best)
}
