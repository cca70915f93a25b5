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
mod cli;
mod commands;
mod files;
mod homework;
mod interrupt;
mod plot;
mod process;
mod server;
mod terminal;
mod tournament;

#[doc(hidden)]
pub use cli::external_agents;
pub use cli::run;
pub use plywise_dynamic::AnyGame;
