//! Probing and storing: when a score in the transposition table may be used, and when a score may
//! be put there.

use super::ordering::MoveHash;
use super::score::{DependsOn, NodeScore, add_plies, is_win, plies_to_end};
use super::table::TableEntry;
use super::worker::{NodeParams, Worker};
use crate::{Evaluator, Game};

const FEW_MOVES: usize = 10;

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// Whether a node is worth a look in the table. One at the horizon with few moves is cheaper to
    /// search than a cache miss.
    #[inline(always)]
    pub fn uses_table(&self, depth: i32, moves: usize) -> bool {
        self.techniques.table && (depth > 1 || (depth == 1 && moves > FEW_MOVES))
    }

    /// The position's entry, with wins counted from the root. If the move limit could end the game
    /// sooner than the stored score assumes, only the entry's move may be used.
    #[inline(always)]
    pub fn probe(&self, key: u64, node: NodeParams) -> Option<TableEntry> {
        let mut entry = self.shared.table.probe(key)?;
        let plies_needed = plies_to_end(entry.value).unwrap_or(node.depth as u32 + 1);
        if plies_needed > self.plies_left() || node.ply == 0 {
            (entry.is_lower_bound, entry.is_upper_bound) = (false, false);
        }
        Some(TableEntry { value: add_plies(entry.value, node.ply as i32), ..entry })
    }

    /// The score that `entry` gives the node, if it makes a search needless.
    #[inline(always)]
    pub fn table_cutoff(&self, entry: TableEntry, node: NodeParams) -> Option<NodeScore> {
        let TableEntry { value, is_lower_bound, is_upper_bound, heuristic, .. } = entry;
        let (fails_high, fails_low) =
            (is_lower_bound && value >= node.beta, is_upper_bound && value <= node.alpha);
        // A stored win or loss is always proven, though a deeper search may find a quicker one.
        let heuristic =
            heuristic && !(fails_high && is_win(value)) && !(fails_low && is_win(-value));
        let is_deep_enough =
            entry.depth >= node.depth as u32 && (self.techniques.selective || !entry.selective);
        let is_enough = (is_lower_bound && is_upper_bound) || fails_high || fails_low;
        (is_enough && (is_deep_enough || !heuristic)).then_some(NodeScore {
            value,
            depends_on: DependsOn { heuristic, ..DependsOn::NOTHING },
        })
    }

    /// Enhanced transposition cut-off: a move whose child's entry already shows a cut-off, to be
    /// tried first. Looking costs little, since the search of each move needs those entries anyway.
    #[inline(always)]
    pub fn enhanced_cutoff_move(
        &self,
        position: &G::Position,
        moves: &[G::Move],
        node: NodeParams,
    ) -> Option<MoveHash> {
        if moves.len() < 2 || !self.uses_table(node.depth - 1, moves.len()) {
            return None;
        }
        let game = self.game;
        for &mv in moves {
            self.shared.table.prefetch(self.table_key(&game.play(position, mv)));
        }
        for &mv in moves {
            let child = game.play(position, mv);
            if let Some(entry) = self.shared.table.probe(self.table_key(&child))
                && entry.is_upper_bound
                && -entry.value >= node.beta
                && entry.depth + 1 >= node.depth as u32
                && game.to_move(&child) != game.to_move(position)
            {
                return Some(MoveHash::of(mv));
            }
        }
        None
    }

    /// Stores what the search of a node found, and returns the node's score.
    #[inline(always)]
    pub fn store(
        &self,
        key: u64,
        stored: Option<TableEntry>,
        found: NodeScore,
        best_move: MoveHash,
        node: NodeParams,
    ) -> NodeScore {
        // A proof from a deeper search stands, even if this one was too shallow to see it.
        if let Some(TableEntry { value, is_lower_bound, is_upper_bound, .. }) = stored
            && ((is_lower_bound && is_win(value) && found.value < value)
                || (is_upper_bound && is_win(-value) && found.value > value))
        {
            return NodeScore::heuristic(value);
        }
        let is_path_independent = i32::from(found.depends_on.earliest_ply) >= node.ply as i32;
        // A draw by history can only pull a score towards zero. So even a score that depends on the
        // path is a sound lower bound if it is positive, and a sound upper bound if it is negative.
        let entry = TableEntry {
            value: add_plies(found.value, -(node.ply as i32)),
            best_move,
            depth: node.depth as u32,
            is_lower_bound: found.value > node.alpha && (is_path_independent || found.value > 0),
            is_upper_bound: found.value < node.beta && (is_path_independent || found.value < 0),
            heuristic: found.depends_on.heuristic,
            selective: self.techniques.selective,
        };
        self.shared.table.store(key, entry);
        found
    }
}
