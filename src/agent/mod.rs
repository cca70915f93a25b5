//! Searches that people choose by name, as in `--agent engine:depth=8`.

mod description;
mod level;
mod setup;

use std::sync::Arc;

pub use description::{Agent, AgentOption, Effort};
pub use level::Level;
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
