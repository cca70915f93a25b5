//! Matches and tournaments between any agents. Nothing here prints.

mod entrant;
mod game;
pub mod openings;
mod series;

pub use entrant::Entrant;
pub use game::{Conditions, Pace, Played};
pub use series::{Forfeits, Series, Summary, rounded};
