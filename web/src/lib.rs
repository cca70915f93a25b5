//! The plywise web page, and the answers to its requests.
//!
//! Nothing here touches a socket or starts a thread: a host gives each request to `answer`, and
//! sends back the reply. No game is kept, since each request carries the whole of its own. The
//! routes are stable, but the Rust items of this package are not.
#![doc(hidden)]

mod analysis;
mod assets;
mod explain;
mod files;
pub mod limits;
mod opponents;
mod records;
mod reply;
mod routes;
mod search;
mod site;
mod state;
#[cfg(any(target_family = "wasm", clippy))]
pub mod worker;

pub use assets::{BOARD_SCRIPT, BOARD_STYLE};
pub use files::Files;
pub use reply::{Body, Job, Refusal, Reply};
pub use routes::{Request, answer, link_to};
pub use site::{Load, Site};
