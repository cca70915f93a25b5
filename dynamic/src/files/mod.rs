//! Reading users' files.

mod cells;
mod code_page;
mod columns;
mod decode;
pub mod network;
mod source;
mod table;
pub mod text;

pub use columns::Columns;
pub use decode::Decoded;
pub use source::Source;
pub use table::{Row, Table};
