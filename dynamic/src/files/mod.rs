//! Reading users' files.

mod decode;
pub mod network;
pub mod text;

pub use decode::Decoded;
