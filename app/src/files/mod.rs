//! Reading and writing users' files.

mod decode;
pub mod network;
mod spreadsheet;
pub mod text;
mod write;

pub use decode::Decoded;
pub use spreadsheet::{Cell, csv};
pub use write::{Draft, is_same_file, is_taken, protect, write_output, write_whole};
