//! Game records: tags and moves, in the form that PGN and PDN share.
//!
//! A [`Record`] is plain text data. A game's [`Definition`](crate::Definition) makes one from a
//! game in progress, reads many from a stream, and plays one back.
//!
//! ```
//! use plywise_games::connect4::Connect4;
//!
//! let definition = Connect4::new().definition();
//! let mut record = definition.record(&definition.read_position("start")?);
//! record.tags.set("Event", "Class \"A\"");
//!
//! let text = format!("{record}\n[Event \"Second\"] 1. 4 4 {{the centre}} 2. 5 *");
//! let mut records: Vec<_> = definition.records(text.as_bytes()).collect::<Result<_, _>>()?;
//! assert_eq!(records[0].tags.get("event"), Some("Class \"A\""));
//! assert_eq!(definition.replay(&mut records[1]).history().len(), 3);
//! assert_eq!(records[1].fault, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brackets;
mod data;
mod dialect;
mod lexer;
mod meaning;
mod numbering;
mod reader;
mod replay;
mod stretch;
mod tags;
mod window;
mod words;
mod writer;

pub use data::{Fault, Note, Ply, Record};
pub use dialect::Dialect;
pub use reader::Reader;
pub use tags::Tags;

/// The format version that is written, and the newest that is read.
const VERSION: u32 = 1;

const MAX_WORD_BYTES: usize = 1 << 10;
/// The longest tag, comment or variation.
const MAX_TOKEN_BYTES: usize = 64 << 10;
const MAX_NESTING: usize = 64;
/// Not counting those that the clean form adds.
const MAX_TAGS: usize = 256;
const MAX_RECORD_BYTES: u64 = 4 << 20;
/// The clean form is longer than its source, by its move numbers above all.
const MAX_OWN_RECORD_BYTES: u64 = 4 * MAX_RECORD_BYTES;
