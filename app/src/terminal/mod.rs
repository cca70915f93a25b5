//! Printing for people and for scripts.

pub mod board;
pub mod figures;
mod output;
pub mod progress;
pub mod style;
mod table;

pub use output::{Output, warn};
pub use table::Table;
