//! Matches and tournaments between any agents. Nothing here prints.

mod entrant;
mod forfeit;
mod game;
pub mod openings;
mod series;

pub use entrant::Entrant;
pub use forfeit::{Forfeit, Reason};
pub use game::{Conditions, Pace, Played};
pub use series::{Forfeits, Series, Summary, rounded};
