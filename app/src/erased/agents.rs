use std::sync::Arc;

use anyhow::{Context, Result, bail};
use plywise::eval::SharedEvaluator;
use plywise::search::{Algorithm, Engine, Mcts, RandomMover, Textbook};
use plywise::{Game, Limits, MAX_DEPTH, MoveList, Random, Report, Searcher, Stop};

use super::endgames::Relieved;
use super::{AnyGame, SolverOptions, Typed};
use crate::agent::{AgentSpec, AnyAgent, Bot, Kind, TreeShape};

/// Making agents for a game.
pub trait Agents {
    /// The agent that `spec` describes. It plays any position under the same rules.
    fn agent(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn AnyAgent>>;

    /// An estimate of the tree below the current position.
    fn tree_shape(&self) -> TreeShape;
}

impl<G: Game> Agents for Typed<G> {
    fn agent(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn AnyAgent>> {
        if let Kind::Command(program) = &spec.kind {
            program.check()?;
            return Ok(Box::new(Bot::new(program.clone(), spec.time)));
        }
        Ok(Box::new(Seated { searcher: self.searcher(spec, seed)?, spec: spec.clone() }))
    }

    fn tree_shape(&self) -> TreeShape {
        let game = self.state.game();
        TreeShape::from_playouts(&mut |random: &mut Random, widths: &mut Vec<usize>| {
            let mut position = self.state.position().clone();
            while game.outcome(&position).is_none() && widths.len() < TreeShape::DEEPEST {
                let mut moves = MoveList::new();
                game.moves(&position, &mut moves);
                let Some(&mv) = random.choose(&moves) else { break };
                widths.push(moves.len());
                position = game.play(&position, mv);
            }
        })
    }
}

impl<G: Game> Typed<G> {
    /// The searcher that `spec` describes.
    pub fn searcher(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn Searcher<G>>> {
        let searcher = self.plain_searcher(spec, seed)?;
        Ok(match &spec.endgames {
            Some(folder) if !matches!(spec.kind, Kind::Engine | Kind::Perfect) => {
                let finisher = Box::new(self.engine(spec, seed)?);
                Box::new(Relieved { searcher, finisher, endgames: self.endgames(folder)? })
            }
            _ => searcher,
        })
    }

    fn plain_searcher(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn Searcher<G>>> {
        Ok(match spec.kind {
            Kind::Textbook(algorithm) => Box::new(self.textbook(algorithm, spec, seed)?),
            Kind::Engine => Box::new(self.engine(spec, seed)?),
            Kind::Perfect => {
                let options = SolverOptions {
                    weak: false,
                    threads: spec.threads,
                    hash: spec.hash,
                    endgames: spec.endgames.clone(),
                };
                Box::new(self.typed_solver(&options)?)
            }
            Kind::Mcts => Box::new(self.mcts(spec, seed)?),
            Kind::Net => {
                let file =
                    spec.file.as_ref().context("net needs a network; expected net:file=F")?;
                Box::new(self.network(file)?)
            }
            Kind::Random => Box::new(RandomMover::new(seed)),
            Kind::Command(_) => bail!("'{spec}' is another program, so its search cannot be seen"),
            Kind::Human => bail!("'human' can only take a seat in the play command"),
        })
    }

    /// The evaluator that an agent's `eval=` option names.
    pub fn evaluator(&self, name: &str) -> Result<SharedEvaluator<G>> {
        match self.network_path(name) {
            Some(path) => Ok(Arc::new(self.network(path)?)),
            None => Ok(self.definition.evaluator(name)?),
        }
    }

    /// Textbook searches score in floats here, so that payoffs may have fractions.
    pub fn textbook(
        &self,
        algorithm: Algorithm,
        spec: &AgentSpec,
        seed: u64,
    ) -> Result<Textbook<G, SharedEvaluator<G, f64>>> {
        let whole = self.evaluator(&spec.eval)?;
        let evaluator = self.definition.fractional_evaluator(&spec.eval).unwrap_or_else(|| {
            Arc::new(move |game: &G, position: &G::Position| {
                f64::from(whole.evaluate(game, position))
            })
        });
        let once = algorithm == Algorithm::Deepening && self.searches_whole(spec);
        let mut textbook =
            Textbook::new(if once { Algorithm::Table } else { algorithm }, evaluator);
        if let Some(megabytes) = spec.hash {
            textbook = textbook.hash(megabytes);
        }
        Ok(if spec.random_ties { textbook.random_ties(seed) } else { textbook })
    }

    fn engine(&self, spec: &AgentSpec, seed: u64) -> Result<Engine<G, SharedEvaluator<G>>> {
        let mut engine = Engine::new(self.evaluator(&spec.eval)?)
            .threads(spec.threads)
            .deepening(!self.searches_whole(spec))
            .ordering(spec.switch("ordering").unwrap_or(true))
            .table(spec.switch("table").unwrap_or(true))
            .quiescence(spec.switch("quiescence").unwrap_or(true));
        if let Some(on) = spec.switch("selective") {
            engine = engine.selective(on);
        }
        if let Some(megabytes) = spec.hash {
            engine = engine.hash(megabytes);
        }
        if let Some(folder) = &spec.endgames {
            engine = engine.oracle(self.endgames(folder)?);
        }
        Ok(if spec.random_ties { engine.random_ties(seed) } else { engine })
    }

    /// Monte Carlo tree search, with playouts unless an evaluator is named.
    pub fn mcts(&self, spec: &AgentSpec, seed: u64) -> Result<Mcts<G>> {
        let mut mcts = Mcts::new(seed).threads(spec.threads).reuse(spec.mcts.reuse);
        if let Some(c) = spec.mcts.exploration {
            mcts = mcts.exploration(c);
        }
        if let Some(scale) = spec.mcts.scale {
            mcts = mcts.evaluator(self.evaluator(&spec.eval)?, scale);
        }
        Ok(if let Some(megabytes) = spec.hash { mcts.hash(megabytes) } else { mcts })
    }

    fn searches_whole(&self, spec: &AgentSpec) -> bool {
        self.definition.has_whole_searches() && !spec.has_limit()
    }

    /// The limits of `spec`, or where it has none, ones that answer within about a second here.
    pub fn limits(&self, spec: &AgentSpec) -> Limits {
        if self.searches_whole(spec) && !matches!(spec.kind, Kind::Random) {
            return Limits::none().depth(MAX_DEPTH);
        }
        let slowness = if spec.has_limit() { 1.0 } else { self.slowness(&spec.eval) };
        spec.limits_or_default(&|| self.tree_shape(), slowness)
    }
}

struct Seated<G: Game> {
    searcher: Box<dyn Searcher<G>>,
    spec: AgentSpec,
}

impl<G: Game> AnyAgent for Seated<G> {
    fn analyse(
        &mut self,
        game: &AnyGame,
        stop: &Stop,
        on_progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>> {
        let typed = game.typed::<G>().context("the agent was made for another game")?;
        let limits = typed.limits(&self.spec).stop(stop.clone());
        let in_words = |report: &Report<G::Move>| report.map_moves(ToString::to_string);
        let mut on_progress = |report: &Report<G::Move>| on_progress(&in_words(report));
        Ok(in_words(&self.searcher.analyse(&typed.state, &limits, &mut on_progress)?))
    }

    fn clear(&mut self) {
        self.searcher.clear();
    }
}
