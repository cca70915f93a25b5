//! Game AI for courses: describe a game in five methods, and search it with anything here.

pub mod arena;
pub mod eval;
pub mod game;
pub mod hardware;
#[cfg(feature = "learn")]
pub mod learn;
mod limits;
pub mod plugin;
mod random;
pub mod record;
pub mod search;
pub mod solve;
pub mod teach;

pub use eval::{Evaluator, Score, Verdict};
pub use game::{Game, MoveList, Outcome, Player, Referee};
pub use limits::{Limits, MAX_DEPTH, MAX_HASH_MB, MAX_THREADS, Stop};
pub use plugin::{Definition, InputError};
pub use random::Random;
pub use search::{Report, Searcher};
pub use solve::Solver;
