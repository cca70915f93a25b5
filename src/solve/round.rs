//! One stretch of work on a question, until it is answered or something must change, such as the
//! table's size. Little is lost by that: the next round finds the finished subtrees in the table.

use super::SolveError;
use super::prover::{Answer, Task, prove};
use super::table::{AnyTable, Table, Tiers};
use super::team::Team;
use crate::hardware::Instant;
use crate::{Game, Stop};

/// Where no thread can be started, the caller's stack is trusted with lines of this many plies.
const MAX_PLY_WITHOUT_THREAD: u32 = 1_000;

pub(super) struct Round<'a, G: Game> {
    pub task: Task<'a, G>,
    /// The threads to start, or `None` to work on the caller's.
    pub threads: Option<usize>,
    pub max_nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

impl<G: Game> Round<'_, G> {
    /// Tells `on_nodes` how many nodes it has searched, now and then and at the end.
    pub fn run(
        &self,
        table: &mut AnyTable<G>,
        on_nodes: &mut dyn FnMut(u64),
    ) -> Result<Answer<G::Move>, SolveError> {
        match table {
            AnyTable::Packed(tiers) => self.run_with(tiers, on_nodes),
            AnyTable::Roomy(tiers) => {
                tiers.shared.folds_symmetries = self.is_symmetric();
                self.run_with(tiers, on_nodes)
            }
        }
    }

    fn run_with<T: Table<G>>(
        &self,
        tiers: &mut Tiers<T>,
        on_nodes: &mut dyn FnMut(u64),
    ) -> Result<Answer<G::Move>, SolveError> {
        let threads = self.threads.unwrap_or(1);
        let max_nodes = self.max_nodes.min(tiers.nodes_left(threads));
        let team = Team::new(threads, self.stop, self.deadline, max_nodes);
        let work = |on_poll: &mut dyn FnMut()| {
            tiers.lend(threads, |tables| prove(&self.task, tables, &team, on_poll))
        };
        let unwatched = || work(&mut || {});
        let answer = match self.threads {
            None => unwatched(),
            Some(threads) => match team.run(threads, self.stack_bytes(), &unwatched, on_nodes) {
                Some(answer) => answer,
                None if self.task.max_ply <= MAX_PLY_WITHOUT_THREAD => {
                    work(&mut team.progress_timer(on_nodes))
                }
                None => return Err(SolveError::no_thread(MAX_PLY_WITHOUT_THREAD)),
            },
        };
        tiers.grow(threads, team.nodes());
        on_nodes(team.nodes());
        Ok(answer)
    }

    /// Images of one position seldom meet in a search unless it starts from a symmetric one.
    fn is_symmetric(&self) -> bool {
        let mut images = Vec::new();
        self.task.game.symmetries(self.task.position, &mut images);
        images.contains(self.task.position)
    }

    /// A stack that is ample even without optimisation. Only the part in use takes memory.
    fn stack_bytes(&self) -> usize {
        let frame = 8192 + 32 * size_of::<G::Position>() + 256 * size_of::<G::Move>();
        (2 << 20) + frame.saturating_mul(self.task.max_ply as usize)
    }
}
