use super::{MAX_VALUE, Score, Verdict};
use crate::Game;

/// What a finished position is worth to its side to move, or `None` if the game goes on. Textbooks
/// call this the terminal test and the utility. Every search takes it from here.
///
/// The position lies `ply` plies below the root, and a win or a loss counts that many, so that a
/// quick win ranks above a slow one. A draw is 0. In a game played for points the score is the
/// payoff, clamped to [`MAX_VALUE`]; a payoff that is NaN stays NaN, for the caller to refuse.
/// Draws by history are not seen here.
#[inline(always)]
pub fn terminal_score<G: Game>(game: &G, position: &G::Position, ply: u32) -> Option<Score> {
    let outcome = game.outcome(position)?;
    let mover = game.to_move(position);
    Some(match (game.payoff(position), Verdict::of(outcome, mover)) {
        (Some(payoff), _) => {
            let payoff = payoff.clamp(-f64::from(MAX_VALUE), f64::from(MAX_VALUE));
            // A payoff is the first player's. Subtracting from zero never gives -0.
            Score::Value([payoff, 0.0 - payoff][mover.index()])
        }
        (None, Verdict::Loss) => Score::Loss(ply),
        (None, Verdict::Draw) => Score::Value(0.0),
        (None, Verdict::Win) => Score::Win(ply),
    })
}
