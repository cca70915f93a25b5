//! The commands of `plywise`, for any game.
//!
//! A crate with a game of its own gets all of them from one call in `main`:
//!
//! ```no_run
//! # fn definition() -> plywise::Definition<plywise_games::checkers::Checkers> { unreachable!() }
//! fn main() -> std::process::ExitCode {
//!     plywise_app::run([definition().into()])
//! }
//! ```

mod bot;
mod class_list;
mod cli;
mod commands;
mod files;
mod gradebook;
mod grading;
mod homework;
mod host;
mod intake;
mod interrupt;
mod plot;
mod process;
mod server;
mod terminal;
mod tournament;

pub use cli::run;
#[doc(hidden)]
pub use cli::{external_agents, run_in};
#[doc(hidden)]
pub use host::Host;
pub use plywise_dynamic::AnyGame;
#[doc(hidden)]
pub use process::use_python;
