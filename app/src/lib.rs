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

mod agent;
mod arena;
mod catalog;
mod cli;
mod commands;
mod erased;
mod explain;
mod files;
mod homework;
mod interrupt;
mod picture;
mod plot;
mod process;
mod records;
mod report;
mod review;
mod scene;
mod terminal;
mod tournament;
mod web;

pub use cli::run;
pub use erased::AnyGame;

/// What the Python package builds on. It is no part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::agent::{AgentSpec, AnyAgent, parse_time};
    pub use crate::arena::{Conditions, Entrant, Series};
    pub use crate::catalog::Catalog;
    pub use crate::erased::SolverOptions;
    pub use crate::explain::{Explanation, Format};
    pub use crate::files::Decoded;
    pub use crate::picture::board_svg;
    pub use crate::records::{Loaded, Loader};
    pub use crate::report::report_json;
    pub use crate::review::review;
    pub use crate::scene::Scene;
    pub use crate::terminal::board::draw as draw_board;
}
