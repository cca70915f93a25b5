//! Exact values: who wins with best play, and how soon.
//!
//! The [`Solver`] needs only the five required methods of a [`Game`](crate::Game), and gets its
//! speed from two hooks, [`exact_key`](crate::Game::exact_key) and
//! [`candidates`](crate::Game::candidates). It ignores draws by history.
//!
//! It narrows a position's bounds by a series of yes-or-no questions, "is it worth at least this?".
//! `questions` picks them, `prover` answers one by depth-first search, `table` remembers the bounds
//! proved on the way, `team` shares a question among threads, and `inquiry` ties these together,
//! one `round` at a time.
//! Where positions repeat, `backwards` hands over to [`retrograde`] analysis.

mod backwards;
mod bounds;
mod inquiry;
mod prover;
mod questions;
pub mod retrograde;
mod round;
mod solution;
mod solver;
mod table;
mod team;

pub(crate) use bounds::{Bounds, Turn, final_worth};
pub use solution::{Solution, SolveError};
pub use solver::Solver;
