use crate::search::{Bound, SearchContext, Stopped, Window};
use crate::{Evaluator, Game, Score};

/// Negamax with a transposition table. Returns the minimax score, worked out only once for a
/// position that several move orders reach.
pub fn memo<G: Game, E: Evaluator<G>>(
    search: &mut SearchContext<G, E>,
    position: &G::Position,
    depth: u32,
) -> Result<Score<E::Value>, Stopped> {
    search.enter(position, depth, Window::FULL)?;
    if let Some(score) = search.leaf_score(position, depth)? {
        return search.leave(score);
    }
    if let Some(score) = search.probe(position, depth, Window::FULL) {
        return search.leave(score); // This position was searched before, to the same depth.
    }
    let (game, mut best) = (search.game(), Score::MIN);
    for &mv in &search.moves(position, depth)? {
        search.note_move(mv);
        let child = game.play(position, mv);
        let score = if game.to_move(&child) != game.to_move(position) {
            -memo(search, &child, depth - 1)?
        } else {
            memo(search, &child, depth - 1)? // An extra turn: no change of side.
        };
        if score > best {
            best = score;
            search.note_best(mv, score);
        }
    }
    search.store(position, depth, best, Bound::Exact);
    search.leave(best)
}
