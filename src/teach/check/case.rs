use std::cell::RefCell;

use ahash::AHashMap;

use super::solving::Proved;
use crate::{Definition, Game, MoveList, Referee};

/// What a test found wrong, if anything.
pub type Finding = Result<(), String>;

/// Fails a test with a message unless a condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(super) use require;

/// One position under test.
pub struct Case<'a, G: Game> {
    pub definition: &'a Definition<G>,
    pub game: &'a G,
    /// How the position was reached.
    pub state: &'a Referee<G>,
    pub position: &'a G::Position,
    pub seen: &'a RefCell<Seen<G>>,
}

/// The positions of earlier cases.
pub struct Seen<G: Game> {
    pub by_key: AHashMap<u64, G::Position>,
    pub keys: AHashMap<G::Position, u64>,
    pub proved: Proved<G>,
}

impl<G: Game> Case<'_, G> {
    /// The moves of the position; none if it is finished.
    pub fn moves(&self) -> MoveList<G::Move> {
        moves_of(self.game, self.position)
    }
}

/// The moves of `position`; none if it is finished.
pub fn moves_of<G: Game>(game: &G, position: &G::Position) -> MoveList<G::Move> {
    let mut moves = MoveList::new();
    if game.outcome(position).is_none() {
        game.moves(position, &mut moves);
    }
    moves
}
