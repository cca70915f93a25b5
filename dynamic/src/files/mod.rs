//! Reading users' files.

mod code_page;
mod decode;
pub mod network;
mod source;
pub mod text;

pub use decode::Decoded;
pub use source::Source;
