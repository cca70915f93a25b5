//! Agents as users name them: `NAME[:option=value,...]`.

mod bot;
mod forfeit;
mod mcts;
mod shape;
mod spec;

use anyhow::Result;
pub use bot::{Bot, Turn};
pub use forfeit::{Forfeit, Reason};
use plywise::{Report, Stop};
pub use shape::TreeShape;
pub use spec::{AgentSpec, HELP, Kind, parse_time};

use crate::AnyGame;

/// An agent for one game, whatever their types. It carries its own limits.
pub trait AnyAgent: Send {
    /// Searches the current position of `game`, and tells of each better answer on the way.
    fn analyse(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        on_progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>>;

    /// Forgets all earlier searches.
    fn clear(&mut self);
}
