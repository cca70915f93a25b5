//! The solver's public face.

use std::sync::Arc;

use super::bounds::Turn;
use super::expected::SharedTable;
use super::opening::{DrawingMove, OpeningSolver};
use super::oracles::Oracles;
use super::retrograde::Prover;
use super::root_search::{Options, RootSearch};
use super::table::AnyTable;
use super::{Solution, SolveError};
use crate::eval::Oracle;
use crate::game::{LastRules, out_of_line};
use crate::hardware::{Instant, usable_threads};
use crate::{Game, Limits, MAX_HASH_MB, Random, Referee, Verdict};

/// The nodes that a player without limits spends in an opening, once it has a move that does not
/// lose.
const PATIENCE: u64 = 2_000_000;

/// Proves what positions are worth with best play.
///
/// It keeps its table from one position to the next as long as they come from one [`Referee`], its
/// clones or its [restarts](Referee::restarted_at). Of the [`Limits`] it heeds nodes, time and the
/// stop handle, and then returns the bounds proved so far.
///
/// In a game with chance it finds the expected [`value`](Solution::value), on one thread. For that
/// it lists every position that can be reached, which must fit in its [table](Self::hash).
///
/// ```
/// # use plywise::{Game, MoveList, Outcome, Player};
/// # struct Nim;
/// # impl Game for Nim {
/// #     type Position = (u8, Player);
/// #     type Move = u8;
/// #     fn start(&self) -> (u8, Player) { (10, Player::First) }
/// #     fn to_move(&self, p: &(u8, Player)) -> Player { p.1 }
/// #     fn moves(&self, p: &(u8, Player), out: &mut MoveList<u8>) { out.extend(1..=p.0.min(3)) }
/// #     fn play(&self, p: &(u8, Player), n: u8) -> (u8, Player) { (p.0 - n, p.1.opponent()) }
/// #     fn outcome(&self, p: &(u8, Player)) -> Option<Outcome> {
/// #         (p.0 == 0).then_some(Outcome::Win(p.1.opponent()))
/// #     }
/// # }
/// use plywise::{Limits, Referee, Score, Solver};
///
/// // Ten stones; take one to three; the last one wins.
/// let solution = Solver::new().solve(&Referee::new(Nim), &Limits::none())?;
/// assert_eq!((solution.score(), solution.best_move()), (Some(Score::Win(5)), Some(2)));
/// # Ok::<(), plywise::solve::SolveError>(())
/// ```
#[doc(alias("MTD", "null-window search"))]
pub struct Solver<G: Game> {
    options: Options,
    table: Option<AnyTable<G>>,
    oracles: Oracles<G>,
    values: Option<SharedTable<G>>,
    shares_values: bool,
    prover: Option<Prover>,
    drawing_move: (DrawingMove, u64),
    rules: LastRules<G>,
}

/// A player may rely on the opening book, and is in a hurry.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Proof,
    Player,
}

impl<G: Game> Default for Solver<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Solver<G> {
    /// A solver for exact distances, with one thread and a table of up to 256 MB.
    pub fn new() -> Self {
        let options = Options { hash_mb: 256, threads: 1, is_weak: false };
        Self {
            options,
            table: None,
            oracles: Oracles { oracle: None, space: None },
            values: None,
            shares_values: false,
            prover: None,
            drawing_move: (DrawingMove::First, 0),
            rules: LastRules::NONE,
        }
    }

    /// Sets the size to which the table may grow, from 1 to [`MAX_HASH_MB`] megabytes.
    #[must_use]
    pub fn hash(mut self, megabytes: usize) -> Self {
        (self.options.hash_mb, self.table) = (megabytes.clamp(1, MAX_HASH_MB), None);
        self.prover = None;
        self
    }

    /// Sets the threads that share the work, from 1 to [`MAX_THREADS`](crate::MAX_THREADS).
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = usable_threads(threads);
        self
    }

    /// Sets whether the result is enough, with no distance. That is quicker.
    #[must_use]
    pub fn weak(mut self, is_weak: bool) -> Self {
        self.options.is_weak = is_weak;
        self
    }

    /// Takes the scores that `oracle` knows, such as those of endgame tables, in place of
    /// searching.
    #[must_use]
    pub fn oracle(mut self, oracle: Arc<dyn Oracle<G>>) -> Self {
        (self.oracles.oracle, self.prover) = (Some(oracle), None);
        self
    }

    /// Sets which of several drawing moves it plays as a [`Searcher`](crate::Searcher) with endgame
    /// tables. The `seed` decides among equals.
    #[must_use]
    pub fn drawing_move(mut self, choice: DrawingMove, seed: u64) -> Self {
        self.drawing_move = (choice, seed);
        self
    }

    /// In a game with chance, shares the values with every solver of this process that does the
    /// same, so that a match solves its game once. They outlast the solver, until another game is
    /// solved so. A search with a limit on nodes keeps to itself, so that it can be repeated.
    #[doc(hidden)]
    #[must_use]
    pub fn shared(mut self) -> Self {
        self.shares_values = true;
        self
    }

    /// Forgets all earlier positions, so that the next is solved as the first was.
    #[inline(never)]
    pub fn clear(&mut self) {
        self.oracles.space = None;
        (self.values, self.prover) = (None, None);
        if let Some(table) = &mut self.table {
            table.clear();
        }
    }

    /// Solves the current position of `state`.
    pub fn solve(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
    ) -> Result<Solution<G::Move>, SolveError> {
        self.solve_with_progress(state, limits, &mut |_| {})
    }

    /// Like [`solve`](Self::solve), and tells `on_progress` of each new bound, and in a long search
    /// of the nodes about ten times a second.
    pub fn solve_with_progress(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Solution<G::Move>),
    ) -> Result<Solution<G::Move>, SolveError> {
        self.run(state, state.has_chance(), Role::Proof, limits, on_progress)
    }

    /// Solves the position as far as a player needs to, and chooses among drawing moves.
    #[inline(never)]
    pub(crate) fn play(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Solution<G::Move>),
    ) -> Result<Solution<G::Move>, SolveError> {
        let mut solution =
            self.run(state, state.has_chance(), Role::Player, limits, on_progress)?;
        let (game, position, (choice, seed)) = (state.game(), state.position(), self.drawing_move);
        let has_choice = choice != DrawingMove::First && solution.result() == Some(Verdict::Draw);
        if let Some(endgames) = self.oracles.endgames().filter(|_| has_choice)
            && let Some(prover) = Prover::fitted(
                &mut self.prover,
                (endgames, game, position),
                self.options.hash_mb,
                true,
            )
        {
            prover.start(&limits.after(solution.nodes, solution.elapsed).or_nodes(PATIENCE));
            let mut random = Random::stream(seed, game.key(position));
            let chosen =
                OpeningSolver { prover, endgames, game }.choose(position, choice, &mut random);
            let (nodes, elapsed) = prover.cost();
            solution.best_move = chosen.or(solution.best_move);
            (solution.nodes, solution.elapsed) =
                (solution.nodes + nodes, solution.elapsed + elapsed);
        }
        Ok(solution)
    }

    #[inline(never)]
    fn run(
        &mut self,
        state: &Referee<G>,
        has_chance: bool,
        role: Role,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Solution<G::Move>),
    ) -> Result<Solution<G::Move>, SolveError> {
        if self.rules.change_to(state) {
            self.clear();
        }
        if has_chance {
            let is_shared = self.shares_values && limits.nodes.is_none();
            let new =
                || if is_shared { SharedTable::for_rules_of(state) } else { SharedTable::empty() };
            let table = self.values.get_or_insert_with(new);
            return table.solve(state, self.options.hash_mb, limits, on_progress);
        }
        let (game, position, table) = (state.game(), state.position(), &mut self.table);
        let (oracles, options, mut partial) = (&mut self.oracles, self.options, None);
        if let Some(endgames) = oracles.endgames().filter(|it| it.reaches_opening(game, position))
            && out_of_line::outcome(game, position).is_none()
        {
            let (root, plays) = ((endgames, game, position), role == Role::Player);
            let prover = Prover::fitted(&mut self.prover, root, options.hash_mb, plays);
            let prover = prover.ok_or(SolveError::OutOfMemory(options.hash_mb))?;
            prover.start(limits);
            let goal = (options.is_weak, (plays && !limits.has_budget()).then_some(PATIENCE));
            let (solution, lacks_table) =
                OpeningSolver { prover, endgames, game }.solve(position, goal, on_progress);
            if !lacks_table {
                return Ok(solution);
            }
            partial = Some(solution);
        }
        // Beyond the tables a search may still find a forced win.
        let limits = &partial
            .as_ref()
            .map_or_else(|| limits.clone(), |it| limits.after(it.nodes, it.elapsed));
        match (
            RootSearch { game, position, table, oracles, options, limits, on_progress }.run(),
            partial,
        ) {
            (Err(SolveError::Cycle { .. }), Some(partial)) => Ok(partial),
            (Ok(found), Some(partial)) => Ok(partial.and(found)),
            (found, _) => found,
        }
    }

    /// Solves each move of the current position, in the game's order. Each solution has that move
    /// as its `best_move`, and is for the player who makes it, with plies counted from before it.
    /// The limits hold for all moves together. Where nature moves, they are its outcomes.
    pub fn solve_each(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Solution<G::Move>),
    ) -> Result<Vec<Solution<G::Move>>, SolveError> {
        let (game, position, began) = (state.game(), state.position(), Instant::now());
        if out_of_line::outcome(game, position).is_some() {
            return Ok(Vec::new());
        }
        let (mut solutions, mut nodes) = (Vec::new(), 0);
        for &mv in &out_of_line::moves(game, position) {
            let child = state.restarted_at(out_of_line::play(game, position, mv));
            let turn = Turn::between(game, position, child.position());
            let of_move = |after: &Solution<G::Move>| after.before_move(mv, turn);
            let left = limits.after(nodes, began.elapsed());
            let after = self.run(&child, state.has_chance(), Role::Proof, &left, &mut |it| {
                on_progress(&of_move(it))
            })?;
            nodes += after.nodes;
            solutions.push(of_move(&after));
        }
        Ok(solutions)
    }
}
