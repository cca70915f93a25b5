//! A game's list of agents, and agents whose types are unknown.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use plywise::agent::{Agent, Effort, Reference};
use plywise::search::{SearchError, top_moves};
use plywise::{Game, InputError, Limits, Referee, Report, Score, Searcher, Stop};

use super::supervised::Supervised;
use super::{AnyGame, Typed};
use crate::agent::{self, AgentSpec, Levels, Offer, Pace, TreeShape};

/// An agent for one game, whatever their types. It carries its own limits.
pub trait AnyAgent: Send {
    /// Searches the current position of `game`, and tells of each better answer on the way.
    fn analyse(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        on_progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>>;

    /// See [`top_moves`].
    fn top_moves(&mut self, _: &AnyGame, _: &Stop, _count: usize) -> Result<Vec<Report<String>>> {
        bail!("this agent gives no scores")
    }

    /// Forgets all earlier searches.
    fn clear(&mut self);
}

type Make = dyn Fn(&AgentSpec, u64) -> Result<Box<dyn AnyAgent>> + Send + Sync;

/// An agent that sees games only as text, such as another program.
#[derive(Clone)]
pub struct ExternalAgent {
    offer: Offer,
    make: Arc<Make>,
}

impl ExternalAgent {
    /// See [`Offer`] for the `argument`. `make` is given a seed for the game.
    pub fn new(
        agent: Agent,
        argument: Option<&'static str>,
        make: impl Fn(&AgentSpec, u64) -> Result<Box<dyn AnyAgent>> + Send + Sync + 'static,
    ) -> Self {
        let offer = Offer { agent: Arc::new(agent), is_external: true, argument };
        Self { offer, make: Arc::new(make) }
    }
}

/// Naming and making agents for a game.
pub trait Agents {
    /// Every agent that can play the game.
    fn offers(&self) -> Vec<Offer>;

    /// Sets the agents that the game has besides its searches.
    fn offer_external(&mut self, agents: Arc<[ExternalAgent]>);

    /// The agent that `spec` describes. It plays any position under the same rules.
    fn agent(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn AnyAgent>>;

    /// The library's own minimax, or with chance its expectimax, with the evaluator of `spec`.
    fn minimax(&self, spec: &AgentSpec, depth: u32) -> Result<Reference>;

    /// An estimate of the tree below the current position.
    fn tree_shape(&self) -> TreeShape;

    /// How many times as long a node takes as in a usual game.
    fn slowness(&self) -> f64;

    /// The levels of difficulty under these rules.
    fn levels(&self) -> Levels;

    /// The report on a game that is over, which is the same from every agent.
    fn final_report(&self) -> Option<Report<String>>;

    /// The agent that `NAME[:option=value,...]` names.
    fn resolve(&self, text: &str) -> Result<AgentSpec, InputError> {
        AgentSpec::resolve(text, &self.offers())
    }
}

impl<G: Game> Agents for Typed<G> {
    fn offers(&self) -> Vec<Offer> {
        offers(self.definition.agents(), &self.external)
    }

    fn offer_external(&mut self, agents: Arc<[ExternalAgent]>) {
        self.external = agents;
    }

    fn agent(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn AnyAgent>> {
        let is_named = |it: &&ExternalAgent| it.offer.agent.name == spec.name();
        if let Some(external) = self.external.iter().find(is_named).filter(|_| spec.is_external()) {
            return (external.make)(spec, seed);
        }
        let keeps_fractions =
            spec.agent().scores_in_floats || spec.agent().effort == Effort::Sampling;
        let is_scaled = spec.agent().takes("eval") && !keeps_fractions;
        let eval = spec.eval(&self.definition);
        let scale = if is_scaled { self.definition.whole_number_scale(eval) } else { 1.0 };
        let searcher = self.searcher(spec, seed)?;
        let agent = Box::new(TypedAgent { searcher, spec: spec.clone(), scale });
        Ok(if spec.agent().is_bundled {
            agent
        } else {
            Box::new(Supervised { agent, spec: spec.clone() })
        })
    }

    fn minimax(&self, spec: &AgentSpec, depth: u32) -> Result<Reference> {
        native_only!();
        let setup = agent::setup(&self.definition, spec, 0)?;
        let mut plain = agent::unpruned(&setup, self.state.has_chance())?;
        Ok(Reference::of(&self.state, &mut *plain, &Limits::none().depth(depth))?)
    }

    fn tree_shape(&self) -> TreeShape {
        TreeShape::of(&self.state)
    }

    fn slowness(&self) -> f64 {
        Pace::of(&self.definition, "tuned").slowness(self.definition.slowness())
    }

    fn levels(&self) -> Levels {
        Levels::of(&self.definition)
    }

    fn final_report(&self) -> Option<Report<String>> {
        Report::finished(&self.state).map(|report| in_words(&report, 1.0))
    }
}

fn offers(searches: Vec<Arc<Agent>>, external: &[ExternalAgent]) -> Vec<Offer> {
    let offer = |agent| Offer { agent, is_external: false, argument: None };
    searches.into_iter().map(offer).chain(external.iter().map(|it| it.offer.clone())).collect()
}

impl<G: Game> Typed<G> {
    /// The searcher that `spec` describes.
    pub(super) fn searcher(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn Searcher<G>>> {
        ensure!(!spec.is_external(), "'{spec}' is no search of this program, so it cannot be used");
        let searcher = agent::searcher(&self.definition, spec, seed)?;
        check_chance(&self.state, &*searcher, spec)?;
        Ok(searcher)
    }
}

fn check_chance<G: Game>(
    state: &Referee<G>,
    searcher: &dyn Searcher<G>,
    spec: &AgentSpec,
) -> Result<()> {
    SearchError::check_chance(state, searcher.handles_chance()).map_err(|it| refusal(it, spec))
}

fn refusal(error: SearchError, spec: &AgentSpec) -> anyhow::Error {
    let advice = "; if it does average, say so with Negamax::averaging or Searcher::handles_chance";
    anyhow!("{}: {error}{}", spec.name(), if spec.agent().is_bundled { "" } else { advice })
}

struct TypedAgent<G: Game> {
    searcher: Box<dyn Searcher<G>>,
    spec: AgentSpec,
    /// What its scores are divided by, to be in its evaluator's units again.
    scale: f64,
}

impl<G: Game> TypedAgent<G> {
    fn task<'a>(&self, game: &'a AnyGame, stop: &Stop) -> Result<(&'a Referee<G>, Limits)> {
        let Typed { definition, state, .. } =
            game.typed::<G>().context("the agent was made for another game")?;
        // One numbered tree may have chance where the last had none.
        check_chance(state, &*self.searcher, &self.spec)?;
        Ok((state, agent::limits(definition, state, &self.spec).stop(stop.clone())))
    }
}

impl<G: Game> AnyAgent for TypedAgent<G> {
    fn analyse(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        on_progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>> {
        let (state, limits) = self.task(game, stop)?;
        let scale = self.scale;
        let mut on_progress = |report: &Report<G::Move>| on_progress(&in_words(report, scale));
        Ok(in_words(&self.searcher.analyse(state, &limits, &mut on_progress)?, scale))
    }

    fn top_moves(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        count: usize,
    ) -> Result<Vec<Report<String>>> {
        native_only!();
        ensure!(self.spec.agent().gives_scores, "'{}' gives no scores", self.spec);
        let (state, limits) = self.task(game, stop)?;
        let reports = top_moves(&mut *self.searcher, state, &limits, count)?;
        Ok(reports.iter().map(|report| in_words(report, self.scale)).collect())
    }

    fn clear(&mut self) {
        self.searcher.clear();
    }
}

fn in_words<M: ToString>(report: &Report<M>, scale: f64) -> Report<String> {
    let mut report = report.map_moves(ToString::to_string);
    // Of the searches that `auto` picks, only the engine scores in whole numbers.
    if let (Score::Value(value), None | Some("engine")) = (&mut report.score, report.picked) {
        *value /= scale;
    }
    report
}
