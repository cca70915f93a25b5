//! Move ordering. Alpha-beta cuts most when the best move comes first.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::costs::{NodeKind, PLAY, RANK, Technique};
use super::keys::MoveHash;
use super::look_ahead::Child;
use super::table::TableEntry;
use super::worker::{NodeParams, Worker};
use crate::hardware::accelerated;
use crate::{Evaluator, Game, MAX_DEPTH, MoveList, Player};

const HISTORY_SLOTS: usize = 1 << 13;
const MAX_HISTORY: i32 = 1 << 13;
/// The rank of one point of [`Game::move_priority`], which outweighs all that a search learns.
const PRIORITY: i32 = 8 * MAX_HISTORY;

/// The best move of an earlier search of a node.
#[derive(Clone, Copy)]
pub struct TableMove {
    pub hash: MoveHash,
    /// Whether that search saw so little that a move with a higher priority is the better guess.
    is_shallow: bool,
}

impl TableMove {
    #[inline(always)]
    pub fn of(entry: Option<TableEntry>) -> Self {
        Self {
            hash: entry.map_or(MoveHash::NONE, |entry| entry.best_move),
            is_shallow: entry.is_some_and(|entry| entry.depth <= 2),
        }
    }
}

/// One thread's record of the moves that caused cut-offs.
pub struct MoveHistory {
    /// Killer moves: the last two that caused a cut-off at each ply.
    killers: [[MoveHash; 2]; MAX_DEPTH as usize + 1],
    /// The history heuristic: how each player's moves have done anywhere in the tree.
    history: [[i16; HISTORY_SLOTS]; 2],
}

impl MoveHistory {
    pub fn new() -> Box<Self> {
        let killers = [[MoveHash::NONE; 2]; MAX_DEPTH as usize + 1];
        Box::new(Self { killers, history: [[0; HISTORY_SLOTS]; 2] })
    }

    /// Gives each of `moves` its rank. The highest is the most promising.
    #[inline(always)]
    fn rank<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
        ply: u32,
        moves: &[G::Move],
        ranks: &mut [i32],
    ) {
        let [newest, older] = self.killers[ply as usize];
        let history = &self.history[game.to_move(position).index()];
        for (&mv, rank) in moves.iter().zip(ranks) {
            let priority = game.move_priority(position, mv).clamp(-1000, 1000);
            let hash = MoveHash::of(mv);
            let killer = if hash == older { MAX_HISTORY / 2 } else { 0 };
            let killer = select_unpredictable(hash == newest, MAX_HISTORY, killer);
            let history = i32::from(history[hash.slot_among(HISTORY_SLOTS)]);
            *rank = priority * PRIORITY + killer + history;
        }
    }

    /// Learns from a node where the last of the `tried` moves cut off and the others failed to.
    #[inline(always)]
    fn record_cutoff(&mut self, mover: Player, ply: u32, depth: u32, tried: &[impl Hash]) {
        let [failed @ .., best] = tried else { return };
        let best = MoveHash::of(best);
        let killers = &mut self.killers[ply as usize];
        if killers[0] != best {
            *killers = [best, killers[0]];
        }
        let bonus = (8 * depth * depth).min(MAX_HISTORY as u32 / 4) as i32;
        self.update_history(mover, best, bonus);
        // A penalty as large as the bonus makes the trees larger.
        for mv in failed {
            self.update_history(mover, MoveHash::of(mv), -bonus / 4);
        }
    }

    /// Moves a history score towards its limit, which it never passes.
    #[inline(always)]
    fn update_history(&mut self, mover: Player, move_hash: MoveHash, bonus: i32) {
        let score = &mut self.history[mover.index()][move_hash.slot_among(HISTORY_SLOTS)];
        *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
    }
}

/// The moves of a node, in the order in which they are tried. Lists are used again, since a long
/// one would otherwise be allocated at every node.
pub struct NodeMoves<G: Game> {
    pub moves: MoveList<G::Move>,
    /// Empty, or one for each move.
    pub children: Vec<Child<G>>,
}

impl<G: Game> NodeMoves<G> {
    #[cold]
    pub fn new() -> Box<Self> {
        Box::new(Self { moves: MoveList::new(), children: Vec::new() })
    }

    /// Brings the move with this hash to the front, if there is one.
    #[inline(always)]
    fn promote(&mut self, wanted: MoveHash) -> bool {
        if wanted == MoveHash::NONE {
            return false;
        }
        let moves = &mut self.moves[..];
        let Some(index) = moves.iter().position(|mv| MoveHash::of(mv) == wanted) else {
            return false;
        };
        moves.swap(0, index);
        true
    }

    #[inline(always)]
    pub fn swap(&mut self, one: usize, two: usize) {
        self.moves.swap(one, two);
        if !self.children.is_empty() {
            self.children.swap(one, two);
        }
    }
}

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// Orders a node's moves before the first is tried. Where that one is expected to cut off, the
    /// others can wait until it has failed to.
    #[inline(always)]
    pub fn order_first<const LEAVES: bool>(
        &mut self,
        position: &G::Position,
        list: &mut NodeMoves<G>,
        table_move: TableMove,
        node: NodeParams,
    ) {
        let (has_table_move, kind) = (list.promote(table_move.hash), NodeKind::of(node));
        // All leaves of such a node are likely to be needed, in whatever order.
        let needs_all = LEAVES && !node.expects_cutoff;
        if needs_all || !self.costs.pays(kind, Technique::Ordering) {
            return;
        }
        if !node.expects_cutoff {
            self.order_others(position, list, usize::from(has_table_move), node);
        } else if !has_table_move {
            // At the horizon, ranking all moves costs more than a wrong guess.
            let [killer, _] = self.move_history.killers[node.ply as usize];
            if LEAVES && list.promote(killer) {
                self.costs.spend(kind, Technique::Ordering, list.moves.len() as u64);
            } else {
                self.order(position, list, 0..1, node);
            }
        } else if !LEAVES && table_move.is_shallow && !node.is_pv() {
            self.costs.spend(kind, Technique::Ordering, list.moves.len() as u64);
            let priorities = list.moves.iter().map(|&mv| self.game.move_priority(position, mv));
            let best = index_of_highest(priorities);
            list.moves.swap(0, best);
        }
    }

    /// Orders the moves from index `first` on. Once several have failed near the horizon, the rest
    /// are not worth ordering.
    #[inline(always)]
    pub fn order_others(
        &mut self,
        position: &G::Position,
        list: &mut NodeMoves<G>,
        first: usize,
        node: NodeParams,
    ) {
        self.order(position, list, first..3 * node.depth as usize, node);
    }

    /// Fills `places` with the most promising of the moves from there on.
    #[inline(always)]
    fn order(
        &mut self,
        position: &G::Position,
        list: &mut NodeMoves<G>,
        places: Range<usize>,
        node: NodeParams,
    ) {
        let (kind, ply) = (NodeKind::of(node), node.ply);
        accelerated(
            #[inline(always)]
            move || {
                list.children.clear();
                let moves = &mut list.moves[places.start..];
                self.costs.spend(kind, Technique::Ordering, RANK * (moves.len() as u64 + 2));
                if self.ranks.len() < moves.len() {
                    self.ranks.resize(2 * moves.len(), 0);
                }
                let ranks = &mut self.ranks[..moves.len()];
                self.move_history.rank(self.game, position, ply, moves, ranks);
                for place in 0..places.len().min(moves.len() - 1) {
                    let best = place + index_of_highest_rank(&ranks[place..]);
                    ranks.swap(place, best);
                    moves.swap(place, best);
                }
            },
        );
    }

    /// Learns from a node where the last of the `tried` moves cut off and the others failed to.
    #[inline(never)]
    pub fn learn_from_cutoff(
        &mut self,
        position: &G::Position,
        tried: &[G::Move],
        node: NodeParams,
    ) {
        let mover = self.game.to_move(position);
        self.move_history.record_cutoff(mover, node.ply, node.depth as u32, tried);
        // What a good order saves cannot be seen. It is taken to be a multiple of what is still
        // wasted on moves that fail.
        let child = NodeParams { depth: node.depth - 1, expects_cutoff: true, ..node };
        let wasted = tried.len() as u64 * self.costs.subtree(NodeKind::of(child)).max(PLAY);
        self.costs.save(NodeKind::of(node), Technique::Ordering, 3 * wasted);
    }
}

/// The root's moves from the middle of the list outwards. Games list their moves by going over the
/// board, so where nothing tells them apart, the engine plays in the centre and not in a corner.
pub fn from_the_middle<M: Copy>(moves: &[M]) -> MoveList<M> {
    let middle = (moves.len() - 1) / 2;
    let index = |at: usize| if at % 2 == 1 { middle + at.div_ceil(2) } else { middle - at / 2 };
    (0..moves.len()).map(|at| moves[index(at)]).collect()
}

/// The first of the highest.
#[inline(always)]
fn index_of_highest(numbers: impl Iterator<Item = i32>) -> usize {
    let (mut best, mut highest) = (0, i32::MIN);
    for (index, number) in numbers.enumerate() {
        (best, highest) = select_unpredictable(number > highest, (index, number), (best, highest));
    }
    best
}

/// The same for a slice. A long one gets two passes, since those are vectorised.
#[inline(always)]
fn index_of_highest_rank(ranks: &[i32]) -> usize {
    if ranks.len() < 24 {
        return index_of_highest(ranks.iter().copied());
    }
    let highest = ranks.iter().fold(i32::MIN, |highest, &rank| highest.max(rank));
    let index = |(&rank, index)| if rank == highest { index } else { u32::MAX };
    ranks.iter().zip(0..).map(index).fold(u32::MAX, u32::min) as usize
}
