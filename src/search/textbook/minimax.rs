use crate::search::{SearchContext, Stopped, Window};
use crate::{Evaluator, Game, Score};

/// Minimax as negamax: every score is for the side to move, so both players maximise, and the
/// opponent's score is negated. Returns the best score that can be forced within `depth` plies.
pub fn minimax<G: Game, E: Evaluator<G>>(
    search: &mut SearchContext<G, E>,
    position: &G::Position,
    depth: u32,
) -> Result<Score<E::Value>, Stopped> {
    search.enter(position, depth, Window::FULL)?;
    if let Some(score) = search.leaf_score(position, depth)? {
        return search.leave(score); // The game is over, or the evaluator guesses at depth 0.
    }
    let (game, mut best) = (search.game(), Score::MIN);
    for &mv in &search.moves(position, depth)? {
        search.note_move(mv);
        let child = game.play(position, mv);
        let score = if game.to_move(&child) != game.to_move(position) {
            -minimax(search, &child, depth - 1)?
        } else {
            minimax(search, &child, depth - 1)? // An extra turn: no change of side.
        };
        if score > best {
            best = score;
            search.note_best(mv, score);
        }
    }
    search.leave(best)
}
