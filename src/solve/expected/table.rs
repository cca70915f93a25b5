//! The positions of one game and their values. Work that a limit cuts off is taken up again.

use std::collections::hash_map::Entry;
use std::fmt::Debug;

use foldhash::HashMap;

use super::components::Components;
use super::graph::{Graph, Kind};
use super::{Expected, iteration};
use crate::eval::MAX_VALUE;
use crate::game::out_of_line;
use crate::hardware::Instant;
use crate::limits::{NodeCounter, Stopped};
use crate::solve::{Bounds, Solution, SolveError};
use crate::{Game, Limits, Outcome, Player, Referee};

/// Positions and moves are numbered in 32 bits, which this many bytes cannot outrun.
const MOST_MEGABYTES: usize = 16_000;
/// What finding the components takes for each position.
const ORDERING_BYTES: usize = 12;
const NODES_BETWEEN_REPORTS: u64 = 1 << 16;

type OnProgress<'a, G> = &'a mut dyn FnMut(&Solution<<G as Game>::Move>);
type Solved<G> = Result<Solution<<G as Game>::Move>, SolveError>;

/// A position to solve, and what that may cost.
pub struct Request<'a, G: Game> {
    pub state: &'a Referee<G>,
    pub megabytes: usize,
    pub limits: Limits,
    pub began: Instant,
}

impl<G: Game> Request<'_, G> {
    fn with_nodes(&self, nodes: Option<u64>) -> Self {
        Self { limits: Limits { nodes, ..self.limits.clone() }, ..*self }
    }
}

pub struct ValueTable<G: Game> {
    ids: HashMap<G::Position, u32>,
    /// The positions whose moves are not listed yet.
    frontier: Vec<(u32, G::Position)>,
    /// The position from which the frontier set out.
    origin: u32,
    values: Values,
}

/// All that needs no game.
#[derive(Default)]
struct Values {
    graph: Graph,
    /// Those of the nodes below `ordered`, and how many of them are solved.
    components: Components,
    solved_components: usize,
    ordered: u32,
    has_payoffs: bool,
    has_wins: bool,
}

impl<G: Game> ValueTable<G> {
    pub fn new() -> Self {
        Self { ids: HashMap::default(), frontier: Vec::new(), origin: 0, values: Values::default() }
    }

    /// Solves a position, and on the way all that can be reached from it.
    pub fn solve(&mut self, request: &Request<G>, on_progress: OnProgress<G>) -> Solved<G> {
        let Limits { nodes, time, .. } = request.limits;
        let mut spent = 0;
        // An ending may be small, while what was begun in the opening will never be done.
        if request.limits.has_budget() && self.has_other_work(request.state.position()) {
            let mut half = request.with_nodes(nodes.map(|nodes| nodes / 2));
            half.limits.time = time.map(|time| time / 2);
            half.megabytes = request.megabytes.saturating_sub(self.bytes() >> 20);
            match Self::new().work(&half, on_progress) {
                Ok(alone) if alone.value().is_none() => spent = alone.nodes,
                Err(SolveError::TooManyPositions { .. }) => *self = Self::new(),
                answer => return answer,
            }
        }
        let rest = request.with_nodes(nodes.map(|nodes| nodes.saturating_sub(spent)));
        let was_empty = self.ids.is_empty();
        let solution = match self.work(&rest, on_progress) {
            Err(SolveError::TooManyPositions { .. }) if !was_empty => {
                *self = Self::new();
                self.work(&rest, on_progress)
            }
            answer => answer,
        }?;
        Ok(Solution { nodes: solution.nodes + spent, ..solution })
    }

    /// Whether `position` would have to wait for a listing that began elsewhere.
    fn has_other_work(&self, position: &G::Position) -> bool {
        let need_not_wait = |&id: &u32| id == self.origin || self.values.graph.node(id).is_solved;
        !self.frontier.is_empty() && !self.ids.get(position).is_some_and(need_not_wait)
    }

    fn work(&mut self, request: &Request<G>, on_progress: OnProgress<G>) -> Solved<G> {
        let &Request { state, megabytes, ref limits, began } = request;
        let (was_idle, mut counter) = (self.frontier.is_empty(), NodeCounter::new(limits, began));
        let root = self.id_of(state.game(), state.position().clone())?;
        if was_idle {
            self.origin = root;
        }
        if !self.values.graph.node(root).is_solved
            && self.explore(
                state.game(),
                megabytes.min(MOST_MEGABYTES),
                &mut counter,
                on_progress,
            )?
        {
            // What is stopped leaves true bounds.
            let mut clock = NodeCounter::new(&request.with_nodes(None).limits, began);
            let _ = self.values.solve(&mut clock);
        }
        let (best_move, expected) = self.answer(state, root);
        Ok(solution(best_move, expected, &counter))
    }

    fn answer(&self, state: &Referee<G>, root: u32) -> (Option<G::Move>, Expected) {
        let (game, position, node) = (state.game(), state.position(), self.values.graph.node(root));
        let [lower, upper] = node.bounds;
        let expected = Expected { lower, upper, is_payoff: self.values.has_payoffs };
        let has_choice =
            out_of_line::outcome(game, position).is_none() && !game.chance(position).is_here();
        let choice = if matches!(node.kind, Kind::Choice(_)) { node.detail as usize } else { 0 };
        let best_move = has_choice.then(|| out_of_line::moves(game, position).get(choice).copied());
        (best_move.flatten(), [expected, -expected][state.to_move().index()])
    }

    /// Lists the moves of every position, and tells whether the limits allowed that.
    fn explore(
        &mut self,
        game: &G,
        megabytes: usize,
        counter: &mut NodeCounter,
        on_progress: OnProgress<G>,
    ) -> Result<bool, SolveError> {
        let mut children = Vec::new();
        while let Some((id, position)) = self.frontier.pop() {
            if counter.visit().is_err() {
                self.frontier.push((id, position));
                return Ok(false);
            } else if self.bytes() >> 20 >= megabytes {
                return Err(SolveError::TooManyPositions { positions: self.ids.len(), megabytes });
            } else if counter.nodes().is_multiple_of(NODES_BETWEEN_REPORTS) {
                on_progress(&solution(None, Expected::UNKNOWN, counter));
            }
            let (moves, chance) = (out_of_line::moves(game, &position), game.chance(&position));
            if moves.is_empty() {
                return Err(SolveError::no_moves(&position));
            }
            chance.check(moves.len()).map_err(|fault| unsuitable(&fault, &position))?;
            children.clear();
            for (index, &mv) in moves.iter().enumerate() {
                if chance.probability(index, moves.len()) > 0.0 {
                    children.push(self.id_of(game, out_of_line::play(game, &position, mv))?);
                }
            }
            self.values.graph.add_moves(id, game.to_move(&position), &chance, &children);
        }
        Ok(true)
    }

    fn id_of(&mut self, game: &G, position: G::Position) -> Result<u32, SolveError> {
        let vacancy = match self.ids.entry(position) {
            Entry::Occupied(entry) => return Ok(*entry.get()),
            Entry::Vacant(vacancy) => vacancy,
        };
        let position = vacancy.key();
        let value = out_of_line::outcome(game, position)
            .map(|outcome| self.values.final_value(outcome, game.payoff(position), position))
            .transpose()?;
        let id = self.values.graph.add_position(value);
        if value.is_none() {
            self.frontier.push((id, position.clone()));
        }
        Ok(*vacancy.insert(id))
    }

    fn bytes(&self) -> usize {
        // The map holds its old and its new room while it grows.
        let entries = 2 * self.ids.capacity() + self.frontier.len();
        let ordering = ORDERING_BYTES * self.ids.len();
        entries * size_of::<(G::Position, u32)>() + ordering + self.values.graph.bytes()
    }
}

impl Values {
    /// What a finished position is worth to the first player.
    fn final_value(
        &mut self,
        outcome: Outcome,
        payoff: Option<f64>,
        position: &dyn Debug,
    ) -> Result<f64, SolveError> {
        self.has_payoffs |= payoff.is_some();
        self.has_wins |= payoff.is_none() && outcome != Outcome::Draw;
        match (payoff, outcome) {
            _ if self.has_payoffs && self.has_wins => {
                Err(unsuitable("a win with no payoff cannot be averaged with payoffs", position))
            }
            (Some(payoff), _) if payoff.is_nan() => Err(SolveError::not_a_number(position)),
            (Some(payoff), _) => Ok(payoff.clamp(-f64::from(MAX_VALUE), f64::from(MAX_VALUE))),
            (None, Outcome::Win(Player::First)) => Ok(1.0),
            (None, Outcome::Win(Player::Second)) => Ok(-1.0),
            (None, Outcome::Draw) => Ok(0.0),
        }
    }

    fn solve(&mut self, clock: &mut NodeCounter) -> Result<(), Stopped> {
        loop {
            while let Some(members) = self.components.get(self.solved_components) {
                iteration::solve(&mut self.graph, members, clock)?;
                self.solved_components += 1;
            }
            let new = self.ordered..self.graph.nodes.len() as u32;
            (self.ordered, self.solved_components) = (new.end, 0);
            self.components = Components::of(new.clone(), |id| self.graph.children(id));
            if new.is_empty() {
                self.graph.forget_moves();
                return Ok(());
            }
        }
    }
}

fn solution<M>(best_move: Option<M>, expected: Expected, counter: &NodeCounter) -> Solution<M> {
    let (nodes, elapsed) = (counter.nodes().max(1), counter.elapsed());
    Solution { best_move, nodes, elapsed, bounds: Bounds::OPEN, expected: Some(expected) }
}

#[cold]
fn unsuitable(fault: &str, position: &dyn Debug) -> SolveError {
    SolveError::Unsuitable(format!("{fault}, at {position:?}"))
}
