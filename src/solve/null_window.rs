//! Negamax alpha-beta with a null window, which tests whether a position is worth at least beta.
//!
//! The search is fail-soft, and what it returns is a bound. If it fails high, that is a lower bound
//! of at least beta. If it fails low, that is an upper bound below beta.

use std::ops::ControlFlow::{self, Break, Continue};

use super::SolveError;
use super::bounds::{Bounds, Turn, terminal_worth};
use super::oracles::probe_oracle;
use super::table::{DoesNotFit, ThreadTables, TranspositionTable};
use super::threads::SharedState;
use crate::eval::Oracle;
use crate::game::{Candidate, Worth};
use crate::hardware::accelerated;
use crate::{Chance, Game};

/// Nodes between two looks at the limits and at what other threads have proved.
const POLL_INTERVAL: u64 = 48;
/// The priority of a move that another thread is searching.
const DEFERRED: i32 = i32::MIN;

/// Is the unfinished `position` worth at least `beta`?
pub(super) struct SearchParams<'a, G: Game> {
    pub game: &'a G,
    pub oracle: Option<&'a dyn Oracle<G>>,
    pub position: &'a G::Position,
    pub beta: Worth,
    /// The longest line that the stack has room for.
    pub max_ply: u32,
}

/// A bound, with a move if it reaches beta.
pub(super) type SearchResult<M> = Result<(Worth, Option<M>), AbortReason>;

/// Why a search ended with no result.
pub(super) enum AbortReason {
    /// A limit was reached, or another thread has finished.
    Limit,
    /// The table cannot hold this game's keys or worths.
    DoesNotFit,
    /// A line was longer than the stack allows.
    TooDeep,
    /// A line came back to a position on it.
    Cycle,
    /// Another thread has proved a cut-off for the node at this index of the path.
    SolvedByOtherThread(usize, Worth),
    Error(SolveError),
}

/// The search is unwinding. The reason is kept in a field, so that results stay small enough for
/// registers.
struct Aborted;

/// A move whose worth only a search can tell.
struct Child<G: Game, K> {
    mv: G::Move,
    priority: i32,
    turn: Turn,
    position: G::Position,
    key: K,
}

/// Part of the work on a position, which breaks off at a move that reaches beta, or on an abort.
type Step<M, T> = ControlFlow<Result<(Worth, M), Aborted>, T>;

#[inline(always)]
fn or_break<M, T>(result: Result<T, Aborted>) -> Step<M, T> {
    result.map_or(Break(Err(Aborted)), Continue)
}

/// The best of the moves that have fallen short of beta.
struct BestValue {
    beta: Worth,
    value: Worth,
}

impl BestValue {
    #[inline(always)]
    fn add<M>(&mut self, mv: M, bound: Worth) -> Step<M, ()> {
        self.value = self.value.max(bound);
        if bound >= self.beta { Break(Ok((bound, mv))) } else { Continue(()) }
    }
}

/// One thread's search.
struct NullWindowSearch<'a, G: Game, T: TranspositionTable<G>> {
    game: &'a G,
    oracle: Option<&'a dyn Oracle<G>>,
    table: ThreadTables<'a, T>,
    shared: &'a SharedState<'a>,
    on_poll: &'a mut dyn FnMut(),
    max_ply: u32,
    nodes: u64,
    reported_nodes: u64,
    next_poll: u64,
    candidates: Vec<Candidate<G::Move>>,
    /// The children still to be searched, for all the positions on the path.
    children: Vec<Child<G, T::Key>>,
    /// In a parallel search, the key and beta of each node on the current line. The first `marked`
    /// of them are marked as busy.
    path: Vec<(T::Key, Worth)>,
    marked: usize,
    /// The last move that caused a cut-off.
    cutoff_move: Option<G::Move>,
    abort_reason: AbortReason,
    deepest: Option<G::Position>,
}

/// Runs one thread's search.
#[inline(never)]
pub(super) fn null_window_search<G: Game, T: TranspositionTable<G>>(
    &SearchParams { game, oracle, position, beta, max_ply }: &SearchParams<G>,
    table: ThreadTables<T>,
    shared: &SharedState,
    on_poll: &mut dyn FnMut(),
) -> SearchResult<G::Move> {
    let mut search = NullWindowSearch {
        game,
        oracle,
        table,
        shared,
        on_poll,
        max_ply,
        nodes: 0,
        reported_nodes: 0,
        next_poll: 0,
        candidates: Vec::with_capacity(16),
        children: Vec::with_capacity(64),
        path: Vec::new(),
        marked: 0,
        cutoff_move: None,
        abort_reason: AbortReason::Limit,
        deepest: None,
    };
    let bound = search.search(position, beta, 0);
    shared.add_nodes(search.nodes - search.reported_nodes);
    let bound = bound.map_err(|Aborted| search.abort_reason)?;
    Ok((bound, search.cutoff_move.filter(|_| bound >= beta)))
}

impl<G: Game, T: TranspositionTable<G>> NullWindowSearch<'_, G, T> {
    /// The bound for an unfinished position. If it reaches beta, `cutoff_move` is the reason.
    fn search(&mut self, position: &G::Position, beta: Worth, ply: u32) -> Result<Worth, Aborted> {
        accelerated(
            #[inline(always)]
            move || {
                if self.nodes >= self.next_poll || ply > self.max_ply {
                    self.poll(position, ply)?;
                }
                self.nodes += 1;
                let first = self.children.len();
                let searched = self.search_moves(position, beta, ply);
                self.children.truncate(first);
                match searched {
                    Continue(value) => Ok(value),
                    Break(Ok((bound, mv))) => {
                        self.cutoff_move = Some(mv);
                        Ok(bound)
                    }
                    Break(Err(Aborted)) if self.deepest.as_ref() == Some(position) => {
                        Err(self.abort(AbortReason::Cycle))
                    }
                    Break(Err(Aborted)) => Err(Aborted),
                }
            },
        )
    }

    /// Tries the cheapest proofs first: the game's bounds, then the table, then search. Breaks at
    /// a move that reaches beta, or else ends with the best upper bound.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G::Position,
        beta: Worth,
        ply: u32,
    ) -> Step<G::Move, Worth> {
        let (game, first) = (self.game, self.children.len());
        let mut best = BestValue { beta, value: Worth::loss_in(1) };

        if game.chance(position).is_here() {
            return Break(Err(self.fail(SolveError::Unsuitable(Chance::unannounced(position)))));
        }
        self.candidates.clear();
        game.candidates(position, &mut self.candidates);
        if self.candidates.is_empty() {
            return Break(Err(self.fail(SolveError::no_moves(position))));
        }
        if let Some(sure) = self.candidates.iter().find(|candidate| candidate.lower >= beta) {
            return Break(Ok((sure.lower, sure.mv)));
        }
        for index in 0..self.candidates.len() {
            let Candidate { mv, priority, upper, .. } = self.candidates[index];
            if upper < beta {
                best.add(mv, upper)?;
                continue;
            }
            let child = game.play(position, mv);
            let turn = Turn::between(game, position, &child);
            let worth = or_break(terminal_worth(game, &child).map_err(|error| self.fail(error)))?;
            if let Some(worth) = worth.or_else(|| probe_oracle(self.oracle?, game, &child)) {
                best.add(mv, turn.to_parent(worth))?;
            } else {
                let key = self.table.key(game, &child).map_err(|DoesNotFit| self.does_not_fit());
                let key = or_break(key)?;
                self.children.push(Child { mv, priority, turn, position: child, key });
            }
        }

        let listed = self.children.len();
        for index in (first..listed).rev() {
            let child = &self.children[index];
            if let Some(bound) = self.probe_child(child, beta) {
                best.add(child.mv, bound)?;
                self.children.swap_remove(index);
            }
        }

        // "Young brothers wait": until one move has failed low, the first will probably cut off, so
        // all threads search that one.
        let mut may_split = self.children.len() < listed;
        while self.children.len() > first {
            let index = self.next_child(first, may_split);
            let child = self.children.swap_remove(index);
            let may_be_known = may_split && self.shared.is_parallel();
            let known = if may_be_known { self.probe_child(&child, beta) } else { None };
            let bound = match known {
                Some(bound) => bound,
                None => or_break(self.search_child(&child, beta, ply))?,
            };
            best.add(child.mv, bound)?;
            may_split = true;
        }
        Continue(best.value)
    }

    #[inline(always)]
    fn probe_child(&self, child: &Child<G, T::Key>, beta: Worth) -> Option<Worth> {
        let bound = self.table.probe(&child.key).cutoff(child.turn.child_beta(beta))?;
        Some(child.turn.to_parent(bound))
    }

    /// The child of the highest priority, after deferring those that other threads are searching.
    #[inline(always)]
    fn next_child(&mut self, first: usize, may_split: bool) -> usize {
        loop {
            let ranks = self.children[first..].iter().zip(0_u32..);
            let ranks = ranks.map(|(child, at)| i64::from(child.priority) << 32 | i64::from(!at));
            let index = first + ranks.max().map_or(0, |rank| !(rank as u32) as usize);
            let child = &mut self.children[index];
            let may_wait = may_split && child.priority != DEFERRED;
            let busy_moves = self.shared.busy_moves.as_ref().filter(|_| may_wait);
            if !busy_moves.is_some_and(|busy| busy.contains(T::hash(&child.key))) {
                return index;
            }
            child.priority = DEFERRED;
        }
    }

    /// Searches a child and stores what that proves.
    #[inline(always)]
    fn search_child(
        &mut self,
        child: &Child<G, T::Key>,
        beta: Worth,
        ply: u32,
    ) -> Result<Worth, Aborted> {
        let (beta, nodes) = (child.turn.child_beta(beta), self.nodes);
        let bound = if self.shared.is_parallel() {
            self.search_in_parallel(child, beta, ply + 1)?
        } else {
            self.search(&child.position, beta, ply + 1)?
        };
        let bounds = Bounds::from_null_window(bound, beta);
        self.table
            .store(&child.key, bounds, self.nodes - nodes)
            .map_err(|DoesNotFit| self.does_not_fit())?;
        Ok(child.turn.to_parent(bound))
    }

    /// Searches with the child on `path`, so that a poll can mark it as busy, and can abort it if
    /// another thread solves it first.
    #[inline(always)]
    fn search_in_parallel(
        &mut self,
        child: &Child<G, T::Key>,
        beta: Worth,
        ply: u32,
    ) -> Result<Worth, Aborted> {
        let index = self.path.len();
        self.path.push((child.key.clone(), beta));
        let bound = self.search(&child.position, beta, ply);
        self.path.truncate(index);
        if self.marked > index {
            self.marked = index;
            self.shared.busy_moves.iter().for_each(|busy| busy.unmark(T::hash(&child.key)));
        }
        match (bound, &self.abort_reason) {
            (Err(Aborted), &AbortReason::SolvedByOtherThread(at, bound)) if at == index => {
                Ok(bound)
            }
            (bound, _) => bound,
        }
    }

    #[cold]
    fn poll(&mut self, position: &G::Position, ply: u32) -> Result<(), Aborted> {
        if ply > self.max_ply {
            // A search that goes round in a circle meets this position again as it unwinds.
            self.deepest = Some(position.clone());
            return Err(self.abort(AbortReason::TooDeep));
        }
        (self.on_poll)();
        let allowed = self.shared.add_nodes(self.nodes - self.reported_nodes);
        self.reported_nodes = self.nodes;
        self.next_poll = self.nodes + allowed.min(POLL_INTERVAL);
        if allowed == 0 {
            return Err(self.abort(AbortReason::Limit));
        }
        for (index, (key, beta)) in self.path.iter().enumerate() {
            if let Some(bound) = self.table.shared.probe(key).cutoff(*beta) {
                return Err(self.abort(AbortReason::SolvedByOtherThread(index, bound)));
            }
        }
        if let Some(busy) = &self.shared.busy_moves {
            self.path[self.marked..].iter().for_each(|(key, _)| busy.mark(T::hash(key)));
        }
        self.marked = self.path.len();
        Ok(())
    }

    #[cold]
    fn abort(&mut self, abort_reason: AbortReason) -> Aborted {
        self.abort_reason = abort_reason;
        Aborted
    }

    #[cold]
    fn fail(&mut self, error: SolveError) -> Aborted {
        self.abort(AbortReason::Error(error))
    }

    #[cold]
    fn does_not_fit(&mut self) -> Aborted {
        self.abort(AbortReason::DoesNotFit)
    }
}
