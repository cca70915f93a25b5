//! Reading users' files.

mod code_page;
mod decode;
pub mod network;
pub mod text;

pub use decode::Decoded;
