//! Proofs for the opening of a game whose pieces are brought in one by one. No position repeats
//! there and every line ends in the tables, so alpha-beta search can prove a draw.
//!
//! Where a table is missing, a line counts as lost for the player who wants to prove something.
//! What that player proves all the same is true, so a few tables can be enough.

mod book;
mod prover;
mod search;
mod table;

pub(super) use book::Book;
pub(crate) use prover::{Prover, Span};
pub(super) use search::{Found, Question, Search, Workspace};

/// What a search must know of a position in the opening. See
/// [`EndgameIndex::opening`](super::EndgameIndex::opening).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    key: u64,
    plies: u32,
    pub(super) pieces: u32,
    estimate: i32,
}

impl Opening {
    /// - `key`: a number that two positions share only if they are worth the same to their movers.
    ///   Symmetric positions should share it. It is stored, and one folder serves all options with
    ///   the same tables, so it must differ between options that change the opening.
    /// - `plies`: the most plies until the opening is over. Every move must lower it.
    /// - `pieces`: the most pieces that both sides together can then have.
    #[inline(always)]
    pub fn new(key: u64, plies: u32, pieces: u32) -> Self {
        Self { key, plies, pieces, estimate: 0 }
    }

    /// Adds a guess at what the position is worth to its mover, by which moves are ordered.
    #[inline(always)]
    #[must_use]
    pub fn with_estimate(self, estimate: i32) -> Self {
        Self { estimate, ..self }
    }
}
