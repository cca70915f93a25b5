//! Reading and writing users' files.

mod spreadsheet;
pub mod text;
mod write;

pub use spreadsheet::{Cell, csv};
pub use write::write_whole;
