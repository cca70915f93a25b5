//! Move ordering. Alpha-beta cuts most when the best move comes first.

use smallvec::SmallVec;

use crate::hash::quick_hash;
use crate::{Game, MAX_DEPTH, Player};

/// A short hash of a move. The table stores this and never a move, so whatever it holds, only
/// generated moves are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveHash(pub u16);

impl MoveHash {
    pub const NONE: MoveHash = MoveHash(0);

    #[inline(always)]
    pub fn of(mv: impl std::hash::Hash) -> Self {
        Self((quick_hash(&mv) >> 48) as u16)
    }
}

const HISTORY_SLOTS: usize = 1 << 13;
const MAX_HISTORY: i32 = 1 << 13;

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

    #[inline(always)]
    fn rank(&self, mover: Player, ply: u32, move_hash: MoveHash) -> i32 {
        let [newest, older] = self.killers[ply as usize];
        let killer = 2 * i32::from(move_hash == newest) + i32::from(move_hash == older);
        let history = self.history[mover.index()][usize::from(move_hash.0) % HISTORY_SLOTS];
        killer * MAX_HISTORY + i32::from(history)
    }

    /// Learns from a node where the last of the `tried` moves cut off and the others failed to.
    #[inline(always)]
    pub fn record_cutoff(
        &mut self,
        mover: Player,
        ply: u32,
        depth: u32,
        tried: &[impl std::hash::Hash],
    ) {
        // If the first move cut off, the order was right. Leaving it unchanged also makes the
        // search meet more transpositions.
        let [failed @ .., best] = tried else { return };
        if failed.is_empty() {
            return;
        }
        let best = MoveHash::of(best);
        let killers = &mut self.killers[ply as usize];
        if killers[0] != best {
            *killers = [best, killers[0]];
        }
        let bonus = (8 * depth * depth).min(MAX_HISTORY as u32 / 4) as i32;
        self.update_history(mover, best, bonus);
        for mv in failed {
            self.update_history(mover, MoveHash::of(mv), -bonus);
        }
    }

    /// Moves a history score towards its limit, which it never passes.
    #[inline(always)]
    fn update_history(&mut self, mover: Player, move_hash: MoveHash, bonus: i32) {
        let score = &mut self.history[mover.index()][usize::from(move_hash.0) % HISTORY_SLOTS];
        *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
    }
}

/// Brings a node's moves to the front one at a time, best guess first. Most nodes cut off early,
/// so nothing is ranked until the table's move has failed, and nothing is sorted.
pub struct MovePicker {
    table_move: MoveHash,
    ranks: SmallVec<[i32; 64]>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(table_move: MoveHash) -> Self {
        Self { table_move, ranks: SmallVec::new() }
    }

    /// Swaps the most promising of `moves[next..]` to `moves[next]`.
    #[inline(always)]
    pub fn pick<G: Game>(
        &mut self,
        (game, position, ply): (&G, &G::Position, u32),
        move_history: &MoveHistory,
        moves: &mut [G::Move],
        next: usize,
    ) {
        if next + 1 >= moves.len() {
            return;
        }
        if next == 0
            && self.table_move != MoveHash::NONE
            && let Some(index) = moves.iter().position(|mv| MoveHash::of(mv) == self.table_move)
        {
            return moves.swap(0, index);
        }
        if self.ranks.is_empty() {
            let mover = game.to_move(position);
            for &mv in &*moves {
                let priority = game.move_priority(position, mv).clamp(-1000, 1000);
                self.ranks.push(
                    priority * 8 * MAX_HISTORY + move_history.rank(mover, ply, MoveHash::of(mv)),
                );
            }
        }
        let ranks = &mut self.ranks[..moves.len()];
        let (mut best, mut best_rank) = (next, ranks[next]);
        for (index, &rank) in ranks.iter().enumerate().skip(next + 1) {
            (best, best_rank) = if rank > best_rank { (index, rank) } else { (best, best_rank) };
        }
        ranks.swap(next, best);
        moves.swap(next, best);
    }

    /// Swaps `moves[next]` to `moves[last]`, out of the way of later picks.
    pub fn defer<M>(&mut self, moves: &mut [M], next: usize, last: usize) {
        moves.swap(next, last);
        if last < self.ranks.len() {
            self.ranks.swap(next, last);
        }
    }
}
