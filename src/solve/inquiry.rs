//! Solving one position: asking questions until its bounds meet.

use super::backwards::Knowledge;
use super::bounds::{Bounds, final_worth};
use super::prover::{Answer, Halt, Task};
use super::questions::{Question, Standing};
use super::round::Round;
use super::table::{AnyTable, Tiers};
use super::{Solution, SolveError};
use crate::hardware::{Instant, megabytes_to_bytes};
use crate::{Game, Limits};

/// The longest lines to allow for, in turn. Only the first fits on the caller's stack.
const MAX_PLIES: [u32; 4] = [64, 1_000, 10_000, 100_000];
/// A search this small stays on the caller's thread, with one thread and with several.
const SMALL_SEARCH: [u64; 2] = [500_000, 5_000];
/// What a first try at solving a game with cycles outright may take.
const SMALL_GAME_MB: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Options {
    pub hash_mb: usize,
    pub threads: usize,
    pub is_weak: bool,
}

pub(super) struct Inquiry<'a, G: Game> {
    pub game: &'a G,
    pub position: &'a G::Position,
    pub table: &'a mut Option<AnyTable<G>>,
    pub knowledge: &'a mut Knowledge<G>,
    pub options: Options,
    pub limits: &'a Limits,
    pub on_progress: &'a mut dyn FnMut(&Solution<G::Move>),
}

impl<G: Game> Inquiry<'_, G> {
    pub fn run(mut self) -> Result<Solution<G::Move>, SolveError> {
        let began = Instant::now();
        let mut solution =
            Solution { best_move: None, nodes: 0, elapsed: began.elapsed(), bounds: Bounds::OPEN };
        if let Some(worth) = final_worth(self.game, self.position)? {
            return Ok(Solution { nodes: 1, bounds: Bounds::exactly(worth), ..solution });
        }
        if let Some(known) = self.knowledge.look_up(self.game, self.position) {
            return Ok(known);
        }
        solution.best_move = Some(self.likely_move()?);

        let (is_weak, mut has_cycle, mut depth_step) = (self.options.is_weak, false, 0);
        loop {
            let Solution { bounds, nodes, .. } = solution;
            let question = Standing { bounds, nodes, has_cycle, is_weak }.next_question();
            if let Err(SolveError::Cycle { .. }) = question {
                *self.table = None;
                if self.solve_outright(&mut solution, self.options.hash_mb)? {
                    return Ok(solution);
                }
            }
            let Some(question) = question?.filter(|_| !is_out_of_limits(self.limits, &solution))
            else {
                return Ok(solution);
            };
            match self.ask(&question, MAX_PLIES[depth_step], &mut solution, began)? {
                Ok((answer, good_move)) => {
                    solution.bounds = bounds.and(Bounds::from_answer(answer, question.goal));
                    solution.best_move = good_move.or(solution.best_move);
                    (self.on_progress)(&solution);
                }
                Err(Halt::Limit | Halt::Overtaken(..)) => {}
                Err(Halt::DoesNotFit) => self.new_table(false)?,
                Err(Halt::Cycle) if question.goal.plies().is_none() => {
                    // A small game is solved outright sooner than a search would give up on it.
                    let megabytes = SMALL_GAME_MB.min(self.options.hash_mb / 8);
                    if let Ok(true) = self.solve_outright(&mut solution, megabytes) {
                        return Ok(solution);
                    }
                    has_cycle = true;
                }
                Err(Halt::TooDeep | Halt::Cycle) if depth_step + 1 < MAX_PLIES.len() => {
                    depth_step += 1;
                }
                Err(Halt::TooDeep | Halt::Cycle) => {
                    return Err(SolveError::TooLong(MAX_PLIES[depth_step]));
                }
                Err(Halt::Fault(error)) => return Err(error),
            }
        }
    }

    /// The move to play while nothing is proved.
    fn likely_move(&self) -> Result<G::Move, SolveError> {
        let mut candidates = Vec::new();
        self.game.candidates(self.position, &mut candidates);
        let likeliest = candidates.iter().min_by_key(|candidate| !candidate.priority);
        likeliest.map(|candidate| candidate.mv).ok_or_else(|| SolveError::no_moves(self.position))
    }

    fn new_table(&mut self, is_packed: bool) -> Result<(), SolveError> {
        let bytes = megabytes_to_bytes(self.options.hash_mb);
        *self.table = None;
        let table = if is_packed {
            Tiers::new(bytes).map(AnyTable::Packed)
        } else {
            Tiers::new(bytes).map(AnyTable::Roomy)
        };
        *self.table = Some(table.ok_or(SolveError::OutOfMemory(self.options.hash_mb))?);
        Ok(())
    }

    /// Works on `question` for one round.
    fn ask(
        &mut self,
        question: &Question,
        max_ply: u32,
        solution: &mut Solution<G::Move>,
        began: Instant,
    ) -> Result<Answer<G::Move>, SolveError> {
        let (game, position, limits, nodes) =
            (self.game, self.position, self.limits, solution.nodes);
        let Some(table) = self.table else {
            self.new_table(game.exact_key(position).is_some())?;
            return self.ask(question, max_ply, solution, began);
        };
        let small_search = SMALL_SEARCH[usize::from(self.options.threads > 1)];
        let is_small = nodes < small_search && max_ply == MAX_PLIES[0];
        let until_nodes = [is_small.then_some(small_search), limits.nodes].into_iter().flatten();
        let oracle = self.knowledge.oracle.as_deref();
        let round = Round {
            task: Task { game, oracle, position, goal: question.goal, max_ply },
            threads: (!is_small).then_some(self.options.threads),
            max_nodes: until_nodes.fold(question.until_nodes, u64::min) - nodes,
            deadline: limits.time.and_then(|time| began.checked_add(time)),
            stop: &limits.stop,
        };
        round.run(table, &mut |more| {
            (solution.nodes, solution.elapsed) = (nodes + more, began.elapsed());
            (self.on_progress)(solution);
        })
    }
}

pub(super) fn is_out_of_limits<M>(limits: &Limits, solution: &Solution<M>) -> bool {
    limits.stop.is_raised()
        || limits.nodes.is_some_and(|nodes| solution.nodes >= nodes)
        || limits.time.is_some_and(|time| solution.elapsed >= time)
}
