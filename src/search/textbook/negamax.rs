//! What makes a [`Searcher`] of one recursive function.

use super::bounds::ScoreBounds;
use super::context::{ChanceModel, RootSearch, SearchContext, SearchSetup};
use super::deepening::deepen;
use super::transpositions::TranspositionTable;
use crate::game::LastRules;
use crate::search::{Observer, Report, SearchError, Searcher, Stopped};
use crate::{Evaluator, Game, Limits, MAX_HASH_MB, Player, Random, Referee, Score};

/// Runs a search at growing depths, up to a greatest one.
type Deepening<G, E> =
    fn(&mut SearchContext<G, E>, u32, &mut RootSearch<G, E>) -> Result<(), Stopped>;

/// A [`Searcher`] that runs a recursive search of your own, written with a [`SearchContext`].
///
/// It keeps to limits, deepens under a limit on nodes or time, knows draws by history, reports the
/// best line, and can be drawn. Any file of [`textbook`](super) is a start: copy it, and write
/// `plywise` for `crate` in its `use` lines. It refuses a game with chance unless it is
/// [`averaging`](Self::averaging).
///
/// ```
/// use plywise::search::{Negamax, SearchContext, Stopped, Window};
/// use plywise::{Game, Limits, Referee, Score, Searcher};
/// use plywise_games::connect4::{Connect4, Position, Tuned};
///
/// /// Minimax that looks at only three moves.
/// fn narrow(
///     search: &mut SearchContext<Connect4, Tuned>,
///     position: &Position,
///     depth: u32,
/// ) -> Result<Score<i32>, Stopped> {
///     search.enter(position, depth, Window::FULL)?;
///     if let Some(score) = search.leaf_score(position, depth)? {
///         return search.leave(score);
///     }
///     let mut best = Score::MIN;
///     for mv in search.moves(position, depth)?.into_iter().take(3) {
///         search.note_move(mv);
///         let child = search.game().play(position, mv);
///         let score = -narrow(search, &child, depth - 1)?;
///         if score > best {
///             best = score;
///             search.note_best(mv, score);
///         }
///     }
///     search.leave(best)
/// }
///
/// let mut mine = Negamax::new(Tuned, narrow);
/// let report = mine.search(&Referee::new(Connect4::new()), &Limits::none().depth(4))?;
/// assert_eq!((report.line.len(), report.leaves), (4, 81));
/// # Ok::<(), plywise::search::SearchError>(())
/// ```
pub struct Negamax<G: Game, E: Evaluator<G>, F> {
    evaluator: E,
    search_root: F,
    deepening: Option<Deepening<G, E>>,
    table: TranspositionTable<G, E::Value>,
    rules: LastRules<G>,
    ties: Option<(u64, Random)>,
    cuts_ties: bool,
    averages: bool,
    pub(super) bounds: ScoreBounds,
    pub(super) has_random_opponent: bool,
    /// The player for whom it searches, if that need not be the side to move.
    side: Option<Player>,
}

impl<G: Game, E: Evaluator<G>, F> Negamax<G, E, F>
where
    F: Fn(&mut SearchContext<G, E>, &G::Position, u32) -> Result<Score<E::Value>, Stopped>,
{
    /// A searcher that calls `search_root` with the root position and a depth, for the exact score.
    /// It takes the first of equal moves, and has a table of up to 256 MB.
    pub fn new(evaluator: E, search_root: F) -> Self {
        Self {
            evaluator,
            search_root,
            deepening: None,
            table: TranspositionTable::new(256),
            rules: LastRules::NONE,
            ties: None,
            cuts_ties: true,
            averages: false,
            bounds: ScoreBounds::default(),
            has_random_opponent: false,
            side: None,
        }
    }

    /// Says that the search averages at each [chance node](SearchContext::chance_node), as
    /// `expectimax.rs` does, so that it may play games with chance.
    #[must_use]
    pub fn averaging(self) -> Self
    where
        E: Evaluator<G, Value = f64>,
    {
        Self { averages: true, ..self }
    }

    /// Sets whether the search should [cut](SearchContext::cuts_ties) only when alpha is above beta.
    #[must_use]
    pub fn strict_cuts(self, is_strict: bool) -> Self {
        Self { cuts_ties: !is_strict, ..self }
    }

    /// Chooses among equally good moves at random.
    #[must_use]
    pub fn random_ties(self, seed: u64) -> Self {
        Self { ties: Some((seed, Random::new(seed))), ..self }
    }

    /// Stops adding to the table at about this many megabytes.
    #[must_use]
    pub fn hash(self, megabytes: usize) -> Self {
        Self { table: TranspositionTable::new(megabytes.min(MAX_HASH_MB)), ..self }
    }

    /// Searches at growing depths under any limit, with a loop such as `deepen` in `deepening.rs`.
    #[must_use]
    pub fn deepen_by(self, deepening: Deepening<G, E>) -> Self {
        Self { deepening: Some(deepening), ..self }
    }

    pub(super) fn run(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: Option<&mut dyn Observer<G>>,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        if let Some(report) = Report::finished(state) {
            return Ok(report);
        }
        if state.has_chance() && !self.averages {
            return Err(SearchError::CannotAverage);
        }
        let has_other_rules = self.rules.change_to(state);
        self.bounds.sampled.take_if(|_| has_other_rules);
        let chance = self.chance_model(state, limits)?;
        if has_other_rules
            || self.table.share_used() > 0.5
            || state.positions().near_repetition(state.game().draw_rules())
        {
            self.table.clear();
        }
        // Only a strictly better move replaces the best, so a shuffle picks fairly among equals
        // and never mistakes a bound for a tie.
        let mut root_moves = state.legal_moves();
        if let Some((_, random)) = self.ties.as_mut().filter(|_| !state.is_chance()) {
            random.shuffle(&mut root_moves);
        }
        let cuts_ties = self.cuts_ties;
        let Self { evaluator, search_root, deepening, table, .. } = self;
        // The cast shortens the observer's lifetime to that of the other borrows.
        let mut observer = observer.map(|observer| observer as &mut dyn Observer<G>);
        if let Some(observer) = observer.as_mut().filter(|_| !cuts_ties) {
            observer.expect_strict_cuts();
        }
        let setup = SearchSetup {
            state,
            root_moves,
            evaluator,
            table,
            chance,
            cuts_ties,
            observer,
            on_progress,
        };
        let mut search = SearchContext::new(setup, limits);
        // A search that was stopped still has an answer, or an error, in its context.
        let _ = match deepening.or(limits.has_budget().then_some(deepen)) {
            Some(deepen) => deepen(&mut search, limits.max_depth(), search_root),
            None => search.iteration(limits.max_depth(), search_root).map(drop),
        };
        Ok(Report { score_bounds: chance.map(|model| model.bounds), ..search.finish()? })
    }

    fn chance_model(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
    ) -> Result<Option<ChanceModel>, SearchError> {
        if !state.has_chance() && !self.has_random_opponent {
            return Ok(None);
        }
        let evaluate = |at: &_| Score::Value(self.evaluator.evaluate(state.game(), at)).to_number();
        let opponent = self.side.unwrap_or(state.to_move()).opponent();
        Ok(Some(ChanceModel {
            bounds: self.bounds.of(state, limits, &evaluate)?,
            random_player: self.has_random_opponent.then_some(opponent),
        }))
    }
}

impl<G: Game, E: Evaluator<G>, F> Searcher<G> for Negamax<G, E, F>
where
    F: Fn(&mut SearchContext<G, E>, &G::Position, u32) -> Result<Score<E::Value>, Stopped> + Send,
{
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(state, limits, None, on_progress)
    }

    fn search_observed(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
    ) -> Option<Result<Report<G::Move>, SearchError>> {
        Some(self.run(state, limits, Some(observer), &mut |_| {}))
    }

    fn handles_chance(&self) -> bool {
        self.averages
    }

    fn take_side(&mut self, side: Option<Player>) {
        self.side = side;
    }

    fn clear(&mut self) {
        self.table.clear();
        if let Some((seed, random)) = &mut self.ties {
            *random = Random::new(*seed);
        }
    }
}
