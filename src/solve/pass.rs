//! One pass of a null-window search. It runs until it has a result or something must change, such
//! as the table's size. Stopping loses little: the next pass finds the finished subtrees in the
//! table.

use super::SolveError;
use super::null_window::{SearchParams, SearchResult, null_window_search};
use super::table::{AnyTable, TranspositionTable, TwoLevelTable};
use super::threads::SharedState;
use crate::hardware::Instant;
use crate::{Game, Stop};

/// Where no thread can be started, the caller's stack is trusted with lines of this many plies.
const MAX_PLY_WITHOUT_THREAD: u32 = 1_000;

pub(super) struct SearchPass<'a, G: Game> {
    pub params: SearchParams<'a, G>,
    /// The threads to start, or `None` to work on the caller's.
    pub threads: Option<usize>,
    pub max_nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

impl<G: Game> SearchPass<'_, G> {
    /// Tells `on_nodes` how many nodes it has searched, now and then and at the end.
    pub fn run(
        &self,
        table: &mut AnyTable<G>,
        on_nodes: &mut dyn FnMut(u64),
    ) -> Result<SearchResult<G::Move>, SolveError> {
        match table {
            AnyTable::Packed(tables) => self.run_with(tables, on_nodes),
            AnyTable::General(tables) => {
                tables.shared.folds_symmetries = self.is_symmetric();
                self.run_with(tables, on_nodes)
            }
        }
    }

    fn run_with<T: TranspositionTable<G>>(
        &self,
        tables: &mut TwoLevelTable<T>,
        on_nodes: &mut dyn FnMut(u64),
    ) -> Result<SearchResult<G::Move>, SolveError> {
        let threads = self.threads.unwrap_or(1);
        let max_nodes = self.max_nodes.min(tables.nodes_left(threads));
        let shared = SharedState::new(threads, self.stop, self.deadline, max_nodes);
        let work = |on_poll: &mut dyn FnMut()| {
            tables.with_thread_tables(threads, |thread_tables| {
                null_window_search(&self.params, thread_tables, &shared, on_poll)
            })
        };
        let unwatched = || work(&mut || {});
        let result = match self.threads {
            None => unwatched(),
            Some(threads) => match shared.run(threads, self.stack_bytes(), &unwatched, on_nodes) {
                Some(result) => result,
                None if self.params.max_ply <= MAX_PLY_WITHOUT_THREAD => {
                    work(&mut shared.progress_timer(on_nodes))
                }
                None => return Err(SolveError::no_thread(MAX_PLY_WITHOUT_THREAD)),
            },
        };
        tables.grow(threads, shared.nodes());
        on_nodes(shared.nodes());
        Ok(result)
    }

    /// Images of one position seldom meet in a search unless it starts from a symmetric one.
    fn is_symmetric(&self) -> bool {
        let mut images = Vec::new();
        self.params.game.symmetries(self.params.position, &mut images);
        images.contains(self.params.position)
    }

    /// A stack that is ample even without optimisation. Only the part in use takes memory.
    fn stack_bytes(&self) -> usize {
        let frame = 8192 + 32 * size_of::<G::Position>() + 256 * size_of::<G::Move>();
        (2 << 20) + frame.saturating_mul(self.params.max_ply as usize)
    }
}
