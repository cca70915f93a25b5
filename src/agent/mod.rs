//! Searches that people choose by name, as in `--agent engine:depth=8`.
//!
//! An agent that is registered on a game's [`Definition`] appears in the help, in every command
//! that takes an agent, and on the page. [`ForEveryGame`] registers it for all games of a program.
//!
//! ```
//! use plywise::agent::{Agent, Effort};
//! use plywise::search::Mcts;
//! use plywise_games::connect4::Connect4;
//!
//! let bold = Agent::new("bold", "Monte Carlo tree search that explores little")
//!     .with_effort(Effort::Sampling)
//!     .with_option("c", "0.3", "the weight of exploration");
//! let game = Connect4::new().definition().with_agent(bold, |setup| {
//!     let c = setup.options.number("c", 0.0..=10.0)?.unwrap_or(0.3);
//!     Ok(Mcts::new(setup.seed).exploration(c))
//! });
//! // `plywise_app::run([game.into()])` now accepts `--agent bold:c=0.5,nodes=1000`.
//! ```

mod description;
mod every_game;
mod level;
mod reference;
mod setup;

use std::sync::Arc;

#[doc(hidden)]
pub use description::AgentOption;
pub use description::{Agent, Effort};
pub use every_game::{ForEveryGame, WithAgents};
pub use level::Level;
#[doc(hidden)]
pub use reference::Reference;
pub use setup::Setup;

use crate::{Definition, Game, InputError, Searcher};

type Made<G> = Result<Box<dyn Searcher<G>>, InputError>;
type Make<G> = dyn Fn(&Setup<G>) -> Made<G> + Send + Sync;

struct Registered<G: Game> {
    agent: Arc<Agent>,
    make: Box<Make<G>>,
}

impl<G: Game> Definition<G> {
    /// Offers a search under the name of `agent`, in place of any other of that name. `make` is
    /// called for each game that it is to play.
    #[must_use]
    pub fn with_agent<S: Searcher<G> + 'static>(
        self,
        agent: Agent,
        make: impl Fn(&Setup<G>) -> Result<S, InputError> + Send + Sync + 'static,
    ) -> Self {
        let make = Box::new(move |setup: &Setup<G>| -> Made<G> { Ok(Box::new(make(setup)?)) });
        self.with_extra(Registered { agent: Arc::new(agent), make })
    }

    /// The agents, in the order in which they were added.
    #[doc(hidden)]
    pub fn agents(&self) -> Vec<Arc<Agent>> {
        let mut agents: Vec<Arc<Agent>> = Vec::new();
        for Registered { agent, .. } in self.extras::<Registered<G>>() {
            agents.retain(|earlier| earlier.name != agent.name);
            agents.push(agent.clone());
        }
        agents
    }

    /// A new searcher of the agent that `setup` names.
    #[doc(hidden)]
    pub fn searcher(&self, setup: &Setup<G>) -> Made<G> {
        let (name, all) = (setup.options.name(), || self.extras::<Registered<G>>());
        match all().rfind(|it| it.agent.name == name) {
            Some(registered) => (registered.make)(setup),
            None => Err(InputError::unknown("agent", name, all().map(|it| &it.agent.name))),
        }
    }
}
