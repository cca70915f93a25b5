//! The search that suits the game.
//!
//! This file picks it. `sampling.rs` is the search of a game without an evaluator, and `survey.rs`
//! finds out whether RAVE will pay there.

mod sampling;
mod survey;

use std::sync::Arc;
use std::time::Duration;

use super::{Engine, Expectimax, Mcts, Report, SearchError, Searcher, contract};
use crate::eval::{SharedEvaluator, Zero};
use crate::game::LastRules;
use crate::hardware::Instant;
use crate::{Definition, Evaluator, Game, Limits, Referee};

/// A [`Searcher`] that picks the search and the settings that suit the game.
/// [`Report::picked`] names its choice.
///
/// | The game has | No chance | Chance |
/// | --- | --- | --- |
/// | An [evaluator](Self::evaluator) | [`Engine`] | [Star2](Expectimax::star2) |
/// | None | [`Engine`] for what it can prove, and else [`Mcts`] | [`Mcts`] |
///
/// A limit means about the same work whatever it picks. [`Limits::nodes`] counts positions, those
/// of playouts too. A [depth](Limits::depth) of 1 allows 20 simulations, and each further ply five
/// times as many. With no limit at all, it thinks for a second.
///
/// ```
/// use plywise::search::Auto;
/// use plywise::{Limits, Referee, Searcher};
/// use plywise_games::connect4::{Connect4, Tuned};
///
/// let (state, limits) = (Referee::new(Connect4::new()), Limits::none().nodes(10_000));
/// assert_eq!(Auto::new(0).search(&state, &limits)?.picked, Some("mcts"));
/// assert_eq!(Auto::new(0).evaluator(Tuned).search(&state, &limits)?.picked, Some("engine"));
/// # Ok::<(), plywise::search::SearchError>(())
/// ```
pub struct Auto<G: Game> {
    engine: Engine<G, SharedEvaluator<G>>,
    /// Only with an evaluator.
    star: Option<Expectimax<G>>,
    mcts: Mcts<G>,
    rules: LastRules<G>,
    /// Whether RAVE suits these rules, once they have been surveyed.
    rave: Option<bool>,
    /// Whether the engine has met a payoff with a fraction, which it cannot score.
    has_fractions: bool,
    keeps_fractions: bool,
}

impl<G: Game> Auto<G> {
    /// A search that needs only the rules. `seed` is for its playouts.
    pub fn new(seed: u64) -> Self {
        Self::from_searches(Engine::new(Arc::new(Zero)), None, Mcts::new(seed))
    }

    /// Lets it judge unfinished positions with `evaluator`.
    #[must_use]
    pub fn evaluator(self, evaluator: impl Evaluator<G, Value = i32> + 'static) -> Self {
        let evaluator: SharedEvaluator<G> = Arc::new(evaluator);
        let star = Expectimax::star2(evaluator.clone());
        Self::from_searches(Engine::new(evaluator), Some(star), self.mcts)
    }

    /// Picks among searches with settings of your own, such as threads. Give `star` only if it and
    /// `engine` have an evaluator that tells positions apart.
    #[doc(hidden)]
    pub fn from_searches(
        engine: Engine<G, SharedEvaluator<G>>,
        star: Option<Expectimax<G>>,
        mcts: Mcts<G>,
    ) -> Self {
        Self {
            engine,
            star,
            mcts,
            rules: LastRules::NONE,
            rave: None,
            has_fractions: false,
            keeps_fractions: false,
        }
    }

    /// Picks `star` over the engine, for an evaluator whose fractions matter.
    #[doc(hidden)]
    #[must_use]
    pub fn keeping_fractions(self) -> Self {
        Self { keeps_fractions: self.star.is_some(), ..self }
    }

    /// The engine's report, unless the game has chance or fractions.
    fn ask_engine(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Option<Report<G::Move>>, SearchError> {
        if state.has_chance() || self.has_fractions || self.keeps_fractions {
            return Ok(None);
        }
        let found = run(("engine", &mut self.engine), state, limits, on_progress);
        self.has_fractions = matches!(found, Err(SearchError::FractionalPayoff(_)));
        if self.has_fractions { Ok(None) } else { found.map(Some) }
    }
}

/// Runs a search, and puts its name in each report.
fn run<G: Game>(
    (name, searcher): (&'static str, &mut dyn Searcher<G>),
    state: &Referee<G>,
    limits: &Limits,
    on_progress: &mut dyn FnMut(&Report<G::Move>),
) -> Result<Report<G::Move>, SearchError> {
    let named = |report| Report { picked: Some(name), ..report };
    searcher.analyse(state, limits, &mut |so_far| on_progress(&named(so_far.clone()))).map(named)
}

/// A search's limits, and what has been spent of them.
struct Budget {
    limits: Limits,
    began: Instant,
    nodes: u64,
    leaves: u64,
}

impl Budget {
    /// The limits of a step that may go on until `percent` of the nodes and the time are spent.
    fn until(&self, percent: u32) -> Limits {
        let nodes =
            self.limits.nodes.map(|all| (u128::from(all) * u128::from(percent) / 100) as u64);
        let time = self.limits.time.map(|all| all / 100 * percent);
        Limits { nodes, time, ..self.limits.clone() }.after(self.nodes, self.began.elapsed())
    }

    fn spend<M>(&mut self, report: &Report<M>) {
        (self.nodes, self.leaves) = (self.nodes + report.nodes, self.leaves + report.leaves);
    }
}

impl<G: Game> Searcher<G> for Auto<G> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        if let Some(report) = Report::finished(state) {
            return Ok(report);
        }
        if self.rules.change_to(state) {
            (self.rave, self.has_fractions) = (None, false);
        }
        let mut budget =
            Budget { limits: limits.clone(), began: Instant::now(), nodes: 0, leaves: 0 };
        if limits.depth.is_none() && !limits.has_budget() {
            budget.limits.time = Some(Duration::from_secs(1));
        }
        contract::check_determinism(state.game(), state.position())?;
        if self.star.is_some()
            && let Some(report) = self.ask_engine(state, &budget.limits, on_progress)?
        {
            return Ok(report);
        }
        if let Some(star) = &mut self.star {
            return run(("star", star), state, &budget.until(100), on_progress);
        }
        let report = self.prove_or_sample(state, &mut budget, on_progress)?;
        let Budget { nodes, leaves, began, .. } = budget;
        Ok(Report { nodes, leaves, elapsed: began.elapsed(), ..report })
    }

    fn handles_chance(&self) -> bool {
        true
    }

    fn clear(&mut self) {
        self.engine.clear();
        self.star.iter_mut().for_each(Searcher::clear);
        self.mcts.clear();
        self.has_fractions = false;
    }
}

impl<G: Game> Definition<G> {
    /// Searches `state` with [`Auto`], and with the game's evaluator if it has one. To play a whole
    /// game, keep one searcher, which remembers what it has learnt.
    ///
    /// ```
    /// use plywise::Limits;
    /// use plywise_games::connect4::Connect4;
    ///
    /// let game = Connect4::new().definition();
    /// let report = game.search(&game.read_position("17171")?, &Limits::none().depth(4))?;
    /// assert_eq!(report.line[0].to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(
        &self,
        state: &Referee<G>,
        limits: &Limits,
    ) -> Result<Report<G::Move>, SearchError> {
        let mut auto = Auto::new(0);
        let strongest = self.evaluator(self.strongest_evaluator());
        if let Some(evaluator) = strongest.ok().filter(|_| self.has_evaluator()) {
            auto = auto.evaluator(evaluator);
        }
        auto.search(state, limits)
    }
}
