//! Looking one ply ahead for the move that cuts off with the least work.
//!
//! - Enhanced transposition cut-off: a child's entry in the table may show the cut-off already.
//! - Fastest first: of several moves that would cut off, the one with the fewest replies has the
//!   smallest subtree.
//!
//! Both only order moves, and both run only where they [pay](super::costs). The children are kept
//! for the search, so that none is played or hashed twice.

use super::costs::{NodeKind, PLAY, PROBE, Technique};
use super::ordering::NodeMoves;
use super::worker::{NodeParams, Worker};
use crate::hardware::accelerated;
use crate::limits::Stopped;
use crate::{Evaluator, Game, Outcome};

/// Where scores differ, a move with few replies may well fail to cut off. Below this depth that
/// risk is not worth the counting.
const MIN_COUNTED_DEPTH: i32 = 4;
/// Below this depth, a node that is not expected to cut off only prefetches its children's entries.
const MIN_SURPRISE_DEPTH: i32 = 3;

/// The position after a move. Only a look ahead makes one, since that copies the position.
pub struct Child<G: Game> {
    pub position: G::Position,
    /// Its hash, or 0 if that is not known yet.
    pub hash: u64,
}

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// Puts another move first, if the children are worth a look and point to one.
    #[inline(always)]
    pub fn look_ahead(
        &mut self,
        position: &G::Position,
        list: &mut NodeMoves<G>,
        node: NodeParams,
    ) -> Result<(), Stopped> {
        let kind = NodeKind::of(node);
        let probes = self.costs.pays(kind, Technique::ChildProbes)
            && self.costs.pays(kind.below(), Technique::Table)
            && self.techniques.table;
        let counts = node.expects_cutoff
            && self.costs.pays(kind, Technique::ReplyCounts)
            && (node.depth >= MIN_COUNTED_DEPTH || self.has_only_ties());
        if !(probes || counts) || node.is_pv() {
            return Ok(());
        }
        accelerated(
            #[inline(always)]
            move || {
                for &mv in &list.moves {
                    self.node_counter.tick()?;
                    list.children.push(Child { position: self.game.play(position, mv), hash: 0 });
                }
                let mut first = None;
                if probes {
                    let (game, keys, shared) = (self.game, self.keys, self.shared);
                    for child in &mut list.children {
                        self.node_counter.tick()?;
                        child.hash = keys.hash(game, &child.position);
                        shared.table.prefetch(child.hash ^ shared.salt);
                    }
                    first = self.known_cutoff(position, &list.children, node);
                }
                if counts && first.is_none() {
                    first = self.fewest_replies(position, list, kind);
                }
                if let Some(index @ 1..) = first {
                    list.swap(0, index);
                }
                Ok(())
            },
        )
    }

    /// The index of a child whose entry shows a cut-off.
    #[inline(always)]
    fn known_cutoff(
        &mut self,
        position: &G::Position,
        children: &[Child<G>],
        node: NodeParams,
    ) -> Option<usize> {
        let (kind, mover) = (NodeKind::of(node), self.game.to_move(position));
        if !node.expects_cutoff && node.depth < MIN_SURPRISE_DEPTH {
            return None;
        }
        // A node that searches all of its moves needs all of their children anyway.
        let each = if node.expects_cutoff { PROBE + self.keys.hash_work } else { PROBE / 3 };
        self.costs.spend(kind, Technique::ChildProbes, children.len() as u64 * each);
        for (index, child) in children.iter().enumerate() {
            let Some(entry) = self.shared.table.probe(child.hash ^ self.shared.salt) else {
                continue;
            };
            let reaches_beta = if self.game.to_move(&child.position) == mover {
                entry.is_lower_bound && entry.value >= node.beta
            } else {
                entry.is_upper_bound && -entry.value >= node.beta
            };
            if reaches_beta && (entry.depth + 1 >= node.depth as u32 || !entry.heuristic) {
                if index > 0 {
                    // The first move might not even have cut off.
                    let saved = 2 * self.costs.subtree(kind.below());
                    self.costs.save(kind, Technique::ChildProbes, saved);
                }
                return Some(index);
            }
        }
        None
    }

    /// The index of the move with the fewest replies, if it has far fewer than the first and no
    /// lower priority. A small gain would not make up for the transpositions that a changed order
    /// loses.
    #[inline(always)]
    fn fewest_replies(
        &mut self,
        position: &G::Position,
        list: &NodeMoves<G>,
        kind: NodeKind,
    ) -> Option<usize> {
        let (game, mover) = (self.game, self.game.to_move(position));
        let (mut usual, mut fewest, mut best) = (0, u64::MAX, 0);
        let (priority, mut work) = (|index| game.move_priority(position, list.moves[index]), 0);
        for (index, Child { position: child, .. }) in list.children.iter().enumerate() {
            self.node_counter.tick().ok()?;
            let replies = match game.outcome(child) {
                Some(Outcome::Win(winner)) if winner == mover => return Some(index),
                Some(_) if index > 0 => continue,
                Some(_) => list.moves.len() as u64,
                // The mover will need only one of their moves.
                None if game.to_move(child) == mover => 1,
                None => game.count_moves(child) as u64,
            };
            work += 2 * PLAY + self.keys.scan_work + replies;
            usual = if index == 0 { replies } else { usual };
            if replies < fewest && (index == 0 || priority(index) >= priority(0)) {
                (fewest, best) = (replies, index);
            }
        }
        self.costs.spend(kind, Technique::ReplyCounts, work);
        // While all scores are equal, any move is likely to cut off.
        let percent = if self.has_only_ties() { 80 } else { 60 };
        (100 * fewest <= percent * usual).then(|| {
            let saved = self.costs.subtree(kind) * (usual - fewest) / fewest.max(1);
            self.costs.save(kind, Technique::ReplyCounts, saved);
            best
        })
    }
}
