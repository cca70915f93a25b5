//! Judging positions: evaluators guess, and scores tell a guess from a proof.

mod evaluator;
mod oracle;
mod score;
mod terminal;

pub use evaluator::{Evaluator, SharedEvaluator, Value, Zero, from_fn, scaled};
pub use oracle::Oracle;
pub use score::{MAX_VALUE, Score, Verdict};
pub(crate) use score::{WIN, is_integer};
pub use terminal::terminal_score;
