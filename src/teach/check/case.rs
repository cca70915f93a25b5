use std::cell::RefCell;

use foldhash::HashMap;

use super::erased::{AnyReferee, Moves, Position};
use super::game::GameUnderTest;
use super::solving::Proved;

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
pub struct Case<'a> {
    pub game: &'a dyn GameUnderTest,
    /// How the position was reached.
    pub state: &'a dyn AnyReferee,
    pub position: &'a Position,
    pub seen: &'a RefCell<Seen>,
}

/// The positions of earlier cases.
#[derive(Default)]
pub struct Seen {
    pub by_key: HashMap<u64, Position>,
    pub keys: HashMap<Position, u64>,
    pub proved: Proved,
}

impl Case<'_> {
    /// The moves of the position; none if it is finished.
    pub fn moves(&self) -> Moves {
        self.game.moves(self.position)
    }
}
