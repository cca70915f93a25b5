//! The tree search of AlphaZero: a [`Guide`] says which moves to try first, and what a leaf is worth.
//!
//! Start at `simulation.rs`, which has the phases. `tree.rs` has the nodes and the formula.

mod guide;
mod simulation;
mod tree;

pub use self::guide::Guide;
use self::tree::{Node, Proof, Tree};
use crate::hardware::megabytes_to_bytes;
use crate::search::{NodeCounter, Observer, SearchError, contract};
use crate::{Game, Limits, MoveList, Random, Referee, Report, Score, Searcher, Verdict, math};

/// The simulations of a search that has no limit on nodes or time.
const DEFAULT_SIMULATIONS: u64 = 10_000;

/// Monte Carlo tree search with a [`Guide`] in place of playouts.
///
/// [`Limits::nodes`] counts simulations: 10,000 if neither they nor the time are limited. Each asks
/// the guide at most once. It plays the most visited move, and its score is that move's mean value.
/// Finished games are proofs, which it passes up the tree; it stops once the root is proved. Where
/// nature moves, it samples an outcome.
///
/// ```
/// use plywise::search::SearchError;
/// use plywise::search::puct::{Guide, Puct};
/// use plywise::{Game, Limits, Referee, Searcher};
/// use plywise_games::connect4::Connect4;
///
/// /// Likes the first move best, and calls every position even.
/// struct First;
///
/// impl<G: Game> Guide<G> for First {
///     fn guess(&mut self, _: &Referee<G>, _: &[G::Move], priors: &mut [f32]) -> Result<f32, SearchError> {
///         priors.fill(1.0);
///         priors[0] = 10.0;
///         Ok(0.0)
///     }
/// }
///
/// let report = Puct::new(First, 0).search(&Referee::new(Connect4::new()), &Limits::none().nodes(20))?;
/// assert_eq!(report.line[0].to_string(), "1");
/// # Ok::<(), SearchError>(())
/// ```
pub struct Puct<G: Game> {
    guide: Box<dyn Guide<G>>,
    c: f32,
    noise: f32,
    hash_mb: usize,
    seed: u64,
    searches: u64,
    tree: Tree,
    /// The move to each node after the root.
    moves: Vec<G::Move>,
    /// The root's priors before any noise.
    root_priors: Vec<f32>,
}

/// What the last search found of one of the root's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RootMove<M> {
    /// The move.
    pub mv: M,
    /// The guide's prior.
    pub prior: f32,
    /// The simulations that began with it.
    pub visits: u32,
    /// Their mean value for the side to move, from -1 to 1; 0 if there were none.
    pub value: f32,
    /// Whether that value is exact.
    pub is_proved: bool,
}

impl<M> RootMove<M> {
    /// The same figures for another move, such as this one's text.
    #[doc(hidden)]
    pub fn with_move<N>(&self, mv: N) -> RootMove<N> {
        let Self { prior, visits, value, is_proved, .. } = *self;
        RootMove { mv, prior, visits, value, is_proved }
    }
}

impl<G: Game> Puct<G> {
    /// A search with `c` = 2, no noise, and a tree of up to 256 MB.
    pub fn new(guide: impl Guide<G> + 'static, seed: u64) -> Self {
        let (guide, (tree, moves, root_priors)) = (Box::new(guide), Default::default());
        Self {
            guide,
            c: 2.0,
            noise: 0.0,
            hash_mb: 256,
            seed,
            searches: 0,
            tree,
            moves,
            root_priors,
        }
    }

    /// Sets `c`, the weight of the priors against the mean values.
    #[must_use]
    pub fn exploration(self, c: f64) -> Self {
        Self { c: c as f32, ..self }
    }

    /// Gives this share of the root's priors to moves at random, so that self-play also tries what
    /// its guide overlooks.
    #[must_use]
    pub fn noise(self, share: f64) -> Self {
        Self { noise: share.clamp(0.0, 1.0) as f32, ..self }
    }

    /// Stops growing the tree at about this many megabytes. The search goes on from its leaves.
    #[must_use]
    pub fn hash(self, megabytes: usize) -> Self {
        Self { hash_mb: megabytes.max(1), ..self }
    }

    /// The moves of the last search's root, in the game's order.
    pub fn root_moves(&self) -> Vec<RootMove<G::Move>> {
        let children = self.tree.nodes.iter().skip(1).zip(&self.moves).zip(&self.root_priors);
        let summary = |((node, &mv), &prior): ((&Node, _), _)| RootMove {
            mv,
            prior,
            visits: node.visits,
            value: node.mean,
            is_proved: node.proof.is_some(),
        };
        children.map(summary).collect()
    }

    fn run(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.root_priors.clear();
        if let Some(report) = Report::finished(state) {
            return Ok(report);
        }
        let mut counter = NodeCounter::start(&limits.or_nodes(DEFAULT_SIMULATIONS));
        self.moves.clear();
        self.tree.nodes.clear();
        self.tree.nodes.push(Node::new(1.0, state.to_move()));
        self.searches += 1;
        let max_nodes = megabytes_to_bytes(self.hash_mb) / size_of::<(Node, G::Move)>();
        let mut search = Search {
            state: state.clone(),
            root_moves: contract::checked_moves(state.game(), state.position())?,
            random: Random::stream(self.seed, self.searches),
            puct: self,
            observer,
            path: Vec::new(),
            priors: Vec::new(),
            depth: 1,
            max_depth: limits.max_depth() as usize,
            max_nodes: max_nodes.min(u32::MAX as usize),
        };
        // The root has its moves even where a game went on past a draw; below it, draws count.
        search.state.play_past_draws(false);
        // The first simulation gives the root its priors, and runs whatever the limits.
        let _ = counter.visit();
        search.simulate()?;
        search.puct.root_priors = search.puct.tree.add_noise(search.puct.noise, &mut search.random);
        while search.puct.tree.nodes[0].proof.is_none() && counter.visit().is_ok() {
            search.simulate()?;
            if counter.nodes() >= 1024 && counter.nodes().is_power_of_two() {
                on_progress(&search.report(&counter));
            }
        }
        Ok(search.report(&counter))
    }
}

impl<G: Game> Searcher<G> for Puct<G> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(state, limits, &mut (), on_progress)
    }

    fn search_observed(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
    ) -> Option<Result<Report<G::Move>, SearchError>> {
        Some(self.run(state, limits, observer, &mut |_| {}))
    }

    fn handles_chance(&self) -> bool {
        true
    }

    fn clear(&mut self) {
        self.searches = 0;
    }
}

/// What the simulations of one search share.
struct Search<'a, G: Game> {
    puct: &'a mut Puct<G>,
    state: Referee<G>,
    root_moves: MoveList<G::Move>,
    random: Random,
    observer: &'a mut dyn Observer<G>,
    /// The nodes of this simulation, and room for a leaf's priors.
    path: Vec<usize>,
    priors: Vec<f32>,
    /// The plies of the longest path.
    depth: usize,
    max_depth: usize,
    max_nodes: usize,
}

impl<G: Game> Search<'_, G> {
    fn report(&self, counter: &NodeCounter) -> Report<G::Move> {
        let Puct { tree, moves, guide, .. } = &*self.puct;
        let mut report = tree.report(guide.scale()).map_moves(|index| moves[index - 1]);
        (report.nodes, report.leaves) = (counter.nodes().max(1), counter.nodes().max(1));
        (report.depth, report.elapsed) = (self.depth as u32, counter.elapsed());
        report.table_use = Some((tree.nodes.len() as f64 / self.max_nodes as f64).min(1.0));
        report
    }
}

impl Tree {
    /// The best line as nodes, and its score where a value of 1 is a payoff of `scale`.
    fn report(&self, scale: f64) -> Report<usize> {
        let next = |&index: &usize| self.best_child(index).filter(|&it| self.nodes[it].visits > 0);
        let line: Vec<_> = std::iter::successors(self.best_child(0), next).collect();
        let (root, best) = (&self.nodes[0], &self.nodes[line[0]]);
        let judged = if root.is_chance || best.visits == 0 { root } else { best };
        let mut report = match judged.score() {
            Score::Value(mean) => {
                Report::new(line, Score::Value((mean * scale * 1e3).round() / 1e3 + 0.0))
            }
            proved => Report::new(line, proved),
        };
        if root.proof == Some(Proof::Value) && root.mean == 0.0 {
            report.result = Some(Verdict::Draw);
        }
        report
    }

    /// Moves a `share` of the root's priors, mostly to a few moves at random. Returns the old ones.
    fn add_noise(&mut self, share: f32, random: &mut Random) -> Vec<f32> {
        let (is_chance, range) = (self.nodes[0].is_chance, self.nodes[0].children());
        let children = &mut self.nodes[range];
        let priors: Vec<f32> = children.iter().map(|child| child.prior).collect();
        if share > 0.0 && !is_chance {
            // The square of an exponential variate is close to Dirichlet noise with alpha = 0.3.
            let draw = |_| math::ln(1.0 - random.unit()).powi(2) as f32;
            let mut noise: Vec<f32> = priors.iter().map(draw).collect();
            normalise(&mut noise);
            children
                .iter_mut()
                .zip(noise)
                .for_each(|(it, new)| it.prior += share * (new - it.prior));
        }
        priors
    }
}

/// Makes `weights` add up to 1, or all equal if they are all 0. False if one is negative or NaN.
fn normalise(weights: &mut [f32]) -> bool {
    let (sum, count) = (weights.iter().sum::<f32>(), weights.len() as f32);
    let is_valid = sum.is_finite() && weights.iter().all(|&weight| weight >= 0.0);
    weights.iter_mut().for_each(|it| *it = if sum > 0.0 { *it / sum + 0.0 } else { 1.0 / count });
    is_valid
}
