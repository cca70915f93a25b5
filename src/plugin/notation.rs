use super::InputError;
use crate::Game;

/// How a game's positions are written, and what else it reads besides the printed form of a move.
///
/// A game without one writes a position as the moves that lead to it.
pub trait Notation<G: Game>: Send + Sync {
    /// `position` on one line, in a form that [`read_position`](Self::read_position) reads back.
    fn write_position(&self, game: &G, position: &G::Position) -> String;

    /// The position that `text` describes. It is trimmed and never `start`; its letter case should
    /// not matter.
    fn read_position(&self, game: &G, text: &str) -> Result<G::Position, InputError>;

    /// Those of the `legal` moves that `text` may mean, when it is the printed form of none. It is
    /// trimmed and in lower case. More than one makes it ambiguous, and an error can say why it is
    /// illegal.
    fn read_move(
        &self,
        _game: &G,
        _position: &G::Position,
        _legal: &[G::Move],
        _text: &str,
    ) -> Result<Vec<G::Move>, InputError> {
        Ok(Vec::new())
    }
}
