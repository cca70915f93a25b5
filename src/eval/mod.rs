//! Judging positions: evaluators guess, and scores tell a guess from a proof.

mod evaluator;
mod oracle;
mod score;
mod terminal;

pub use evaluator::{Evaluator, SharedEvaluator, Value, Zero};
pub use oracle::Oracle;
pub(crate) use score::WIN;
pub use score::{MAX_VALUE, Score, Verdict};
pub(crate) use terminal::terminal_score;
