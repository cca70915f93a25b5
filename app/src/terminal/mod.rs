//! Printing for people and for scripts.

mod output;
pub mod progress;
mod table;

pub use output::{Output, warn};
pub use table::Table;
