use super::InputError;
use crate::Game;

/// How a game's positions are written, and what else it reads besides the printed form of a move.
///
/// A game without one writes a position as the moves that lead to it.
///
/// ```
/// use plywise::plugin::Notation;
/// use plywise::{Definition, Game, InputError, MoveList, Outcome, Player};
/// # struct Nim;
/// # impl Game for Nim {
/// #     type Position = (u8, Player);
/// #     type Move = u8;
/// #     fn start(&self) -> (u8, Player) { (10, Player::First) }
/// #     fn to_move(&self, at: &(u8, Player)) -> Player { at.1 }
/// #     fn moves(&self, at: &(u8, Player), out: &mut MoveList<u8>) { out.extend(1..=at.0.min(3)) }
/// #     fn play(&self, at: &(u8, Player), taken: u8) -> (u8, Player) { (at.0 - taken, at.1.opponent()) }
/// #     fn outcome(&self, at: &(u8, Player)) -> Option<Outcome> { (at.0 == 0).then_some(Outcome::Win(at.1.opponent())) }
/// # }
///
/// /// The stones of Nim, with a star if the second player is to move.
/// struct Stones;
///
/// impl Notation<Nim> for Stones {
///     fn write_position(&self, _: &Nim, &(stones, mover): &(u8, Player)) -> String {
///         format!("{stones}{}", ["", "*"][mover.index()])
///     }
///
///     fn read_position(&self, _: &Nim, text: &str) -> Result<(u8, Player), InputError> {
///         let stones = text.trim_end_matches('*').parse();
///         let stones = stones.map_err(|_| InputError::new("expected a number of stones"))?;
///         Ok((stones, Player::BOTH[usize::from(text.ends_with('*'))]))
///     }
/// }
///
/// let nim = Definition::new("nim", Nim).with_notation(Stones);
/// assert_eq!(nim.read_position("7*")?.position(), &(7, Player::Second));
/// # Ok::<(), InputError>(())
/// ```
pub trait Notation<G: Game>: Send + Sync {
    /// `position` on one line, in a form that [`read_position`](Self::read_position) reads back.
    fn write_position(&self, game: &G, position: &G::Position) -> String;

    /// The position that `text` describes. It is trimmed and never `start`; its letter case should
    /// not matter.
    fn read_position(&self, game: &G, text: &str) -> Result<G::Position, InputError>;

    /// What had to be assumed or passed over in `text`, which was read as a position.
    fn position_warnings(&self, _game: &G, _text: &str) -> Vec<String> {
        Vec::new()
    }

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
