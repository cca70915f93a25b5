//! The search that answers one question: is this position worth at least the goal?
//!
//! This is alpha-beta with a null window. An answer is a bound: either a lower bound that reaches
//! the goal, or an upper bound that falls short of it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::SolveError;
use super::backwards::known_worth;
use super::bounds::{Bounds, Turn, final_worth};
use super::table::{Access, DoesNotFit, Table};
use super::team::Team;
use crate::Game;
use crate::eval::Oracle;
use crate::game::{Candidate, Worth};
use crate::hardware::accelerated;

/// Nodes between two looks at the limits and at what other threads have proved.
const POLL_INTERVAL: u64 = 48;
/// The priority of a move that another thread is searching.
const PUT_OFF: i32 = i32::MIN;

/// Is the unfinished `position` worth at least `goal`?
pub(super) struct Task<'a, G: Game> {
    pub game: &'a G,
    pub oracle: Option<&'a dyn Oracle<G>>,
    pub position: &'a G::Position,
    pub goal: Worth,
    /// The longest line that the stack has room for.
    pub max_ply: u32,
}

/// A bound, with a move if it reaches the goal.
pub(super) type Answer<M> = Result<(Worth, Option<M>), Halt>;

/// Why a question has no answer yet.
pub(super) enum Halt {
    /// The team's limits were reached.
    Limit,
    /// The table cannot hold this game's keys or worths.
    DoesNotFit,
    /// A line was longer than the stack allows.
    TooDeep,
    /// A line came back to a position on it.
    Cycle,
    /// Another thread has answered the question at this place on the path.
    Overtaken(usize, Worth),
    Fault(SolveError),
}

/// The search unwinds. The cause stands in the prover, which keeps results in registers.
struct Halted;

/// A move whose worth only a search can tell.
struct Child<G: Game, K> {
    mv: G::Move,
    priority: i32,
    turn: Turn,
    position: G::Position,
    key: K,
}

/// Part of the work on a position, which breaks off at a move that reaches the goal, or a halt.
type Step<M, T> = ControlFlow<Result<(Worth, M), Halted>, T>;

#[inline(always)]
fn go_on<M, T>(result: Result<T, Halted>) -> Step<M, T> {
    result.map_or(Break(Err(Halted)), Continue)
}

/// The best of the moves that have fallen short of the goal.
struct Tally {
    goal: Worth,
    best: Worth,
}

impl Tally {
    #[inline(always)]
    fn add<M>(&mut self, mv: M, answer: Worth) -> Step<M, ()> {
        self.best = self.best.max(answer);
        if answer >= self.goal { Break(Ok((answer, mv))) } else { Continue(()) }
    }
}

/// One thread's search.
struct Prover<'a, G: Game, T: Table<G>> {
    game: &'a G,
    oracle: Option<&'a dyn Oracle<G>>,
    table: Access<'a, T>,
    team: &'a Team<'a>,
    on_poll: &'a mut dyn FnMut(),
    max_ply: u32,
    nodes: u64,
    reported_nodes: u64,
    next_poll: u64,
    candidates: Vec<Candidate<G::Move>>,
    /// The children still to be searched, for all the positions on the path.
    children: Vec<Child<G, T::Key>>,
    /// In a shared search, the questions under way. The first `marked` are known to the team.
    path: Vec<(T::Key, Worth)>,
    marked: usize,
    /// The last move that reached its goal.
    good_move: Option<G::Move>,
    halt: Halt,
    deepest: Option<G::Position>,
}

/// One thread's answer to a task.
pub(super) fn prove<G: Game, T: Table<G>>(
    &Task { game, oracle, position, goal, max_ply }: &Task<G>,
    table: Access<T>,
    team: &Team,
    on_poll: &mut dyn FnMut(),
) -> Answer<G::Move> {
    let mut prover = Prover {
        game,
        oracle,
        table,
        team,
        on_poll,
        max_ply,
        nodes: 0,
        reported_nodes: 0,
        next_poll: 0,
        candidates: Vec::with_capacity(16),
        children: Vec::with_capacity(64),
        path: Vec::new(),
        marked: 0,
        good_move: None,
        halt: Halt::Limit,
        deepest: None,
    };
    let answer = prover.search(position, goal, 0);
    team.report(prover.nodes - prover.reported_nodes);
    let answer = answer.map_err(|Halted| prover.halt)?;
    Ok((answer, prover.good_move.filter(|_| answer >= goal)))
}

impl<G: Game, T: Table<G>> Prover<'_, G, T> {
    /// The answer for an unfinished position. If it reaches the goal, `good_move` is the reason.
    fn search(&mut self, position: &G::Position, goal: Worth, ply: u32) -> Result<Worth, Halted> {
        accelerated(
            #[inline(always)]
            move || {
                if self.nodes >= self.next_poll || ply > self.max_ply {
                    self.poll(position, ply)?;
                }
                self.nodes += 1;
                let first = self.children.len();
                let decided = self.decide(position, goal, ply);
                self.children.truncate(first);
                match decided {
                    Continue(best) => Ok(best),
                    Break(Ok((answer, mv))) => {
                        self.good_move = Some(mv);
                        Ok(answer)
                    }
                    Break(Err(Halted)) if self.deepest.as_ref() == Some(position) => {
                        Err(self.stop(Halt::Cycle))
                    }
                    Break(Err(Halted)) => Err(Halted),
                }
            },
        )
    }

    /// Tries the cheapest proofs first: the game's bounds, then the table, then search. Breaks at
    /// a move that reaches the goal, or else ends with the best upper bound.
    #[inline(always)]
    fn decide(&mut self, position: &G::Position, goal: Worth, ply: u32) -> Step<G::Move, Worth> {
        let (game, first) = (self.game, self.children.len());
        let mut tally = Tally { goal, best: Worth::loss_in(1) };

        self.candidates.clear();
        game.candidates(position, &mut self.candidates);
        if self.candidates.is_empty() {
            return Break(Err(self.stop(Halt::Fault(SolveError::no_moves(position)))));
        }
        if let Some(sure) = self.candidates.iter().find(|candidate| candidate.lower >= goal) {
            return Break(Ok((sure.lower, sure.mv)));
        }
        for index in 0..self.candidates.len() {
            let Candidate { mv, priority, upper, .. } = self.candidates[index];
            if upper < goal {
                tally.add(mv, upper)?;
                continue;
            }
            let child = game.play(position, mv);
            let turn = Turn::between(game, position, &child);
            let worth = final_worth(game, &child).map_err(|error| self.stop(Halt::Fault(error)));
            if let Some(worth) = go_on(worth)?.or_else(|| known_worth(self.oracle?, game, &child)) {
                tally.add(mv, turn.back(worth))?;
            } else {
                let key = go_on(self.table.key(game, &child).map_err(|DoesNotFit| self.misfit()))?;
                self.children.push(Child { mv, priority, turn, position: child, key });
            }
        }

        let listed = self.children.len();
        for index in (first..listed).rev() {
            let child = &self.children[index];
            if let Some(answer) = self.look_up(child, goal) {
                tally.add(child.mv, answer)?;
                self.children.swap_remove(index);
            }
        }

        // Until one move has failed, the first will probably succeed, so threads stay together.
        let mut may_split = self.children.len() < listed;
        while self.children.len() > first {
            let index = self.next_child(first, may_split);
            let child = self.children.swap_remove(index);
            let may_be_known = may_split && self.team.is_shared();
            let known = if may_be_known { self.look_up(&child, goal) } else { None };
            let answer = match known {
                Some(answer) => answer,
                None => go_on(self.descend(&child, goal, ply))?,
            };
            tally.add(child.mv, answer)?;
            may_split = true;
        }
        Continue(tally.best)
    }

    #[inline(always)]
    fn look_up(&self, child: &Child<G, T::Key>, goal: Worth) -> Option<Worth> {
        let answer = self.table.get(&child.key).answer(child.turn.forward(goal))?;
        Some(child.turn.back(answer))
    }

    /// The child of the highest priority, after putting off those that other threads have taken.
    #[inline(always)]
    fn next_child(&mut self, first: usize, may_split: bool) -> usize {
        loop {
            let ranks = self.children[first..].iter().zip(0_u32..);
            let ranks = ranks.map(|(child, at)| i64::from(child.priority) << 32 | i64::from(!at));
            let index = first + ranks.max().map_or(0, |rank| !(rank as u32) as usize);
            let child = &mut self.children[index];
            let may_wait = may_split && child.priority != PUT_OFF;
            let busy_moves = self.team.busy_moves.as_ref().filter(|_| may_wait);
            if !busy_moves.is_some_and(|busy| busy.contains(T::hash(&child.key))) {
                return index;
            }
            child.priority = PUT_OFF;
        }
    }

    /// Searches a child and stores what that proves.
    #[inline(always)]
    fn descend(
        &mut self,
        child: &Child<G, T::Key>,
        goal: Worth,
        ply: u32,
    ) -> Result<Worth, Halted> {
        let (goal, nodes) = (child.turn.forward(goal), self.nodes);
        let answer = if self.team.is_shared() {
            self.search_in_team(child, goal, ply + 1)?
        } else {
            self.search(&child.position, goal, ply + 1)?
        };
        let bounds = Bounds::from_answer(answer, goal);
        self.table
            .put(&child.key, bounds, self.nodes - nodes)
            .map_err(|DoesNotFit| self.misfit())?;
        Ok(child.turn.back(answer))
    }

    /// Searches with the question on the path, where polls can see it.
    #[inline(always)]
    fn search_in_team(
        &mut self,
        child: &Child<G, T::Key>,
        goal: Worth,
        ply: u32,
    ) -> Result<Worth, Halted> {
        let place = self.path.len();
        self.path.push((child.key.clone(), goal));
        let answer = self.search(&child.position, goal, ply);
        self.path.truncate(place);
        if self.marked > place {
            self.marked = place;
            self.team.busy_moves.iter().for_each(|busy| busy.unmark(T::hash(&child.key)));
        }
        match (answer, &self.halt) {
            (Err(Halted), &Halt::Overtaken(at, answer)) if at == place => Ok(answer),
            (answer, _) => answer,
        }
    }

    #[cold]
    fn poll(&mut self, position: &G::Position, ply: u32) -> Result<(), Halted> {
        if ply > self.max_ply {
            // A search that goes round in a circle meets this position again as it unwinds.
            self.deepest = Some(position.clone());
            return Err(self.stop(Halt::TooDeep));
        }
        (self.on_poll)();
        let allowed = self.team.report(self.nodes - self.reported_nodes);
        self.reported_nodes = self.nodes;
        self.next_poll = self.nodes + allowed.min(POLL_INTERVAL);
        if allowed == 0 {
            return Err(self.stop(Halt::Limit));
        }
        for (place, (key, goal)) in self.path.iter().enumerate() {
            if let Some(answer) = self.table.shared.get(key).answer(*goal) {
                return Err(self.stop(Halt::Overtaken(place, answer)));
            }
        }
        if let Some(busy) = &self.team.busy_moves {
            self.path[self.marked..].iter().for_each(|(key, _)| busy.mark(T::hash(key)));
        }
        self.marked = self.path.len();
        Ok(())
    }

    #[cold]
    fn stop(&mut self, halt: Halt) -> Halted {
        self.halt = halt;
        Halted
    }

    #[cold]
    fn misfit(&mut self) -> Halted {
        self.stop(Halt::DoesNotFit)
    }
}
