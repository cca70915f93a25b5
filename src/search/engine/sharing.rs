//! How the engine's threads share a node. Where one move is likely to settle it, they all search that
//! move. Elsewhere each claims a move that no other is searching, as in
//! [ABDADA](crate::hardware::BusyMoves).

use super::keys::{MoveHash, TableKey};
use super::ordering::NodeMoves;
use super::worker::NodeParams;
use crate::Game;
use crate::game::portable_hash;
use crate::hardware::{BusyGuard, BusyMoves};

/// Shallower subtrees are cheaper to search twice than to mark as busy.
const MIN_SHARED_DEPTH: i32 = 4;
/// From this depth on, threads make sure that they try the same move for a cut-off. Each has a move
/// order of its own, so they might otherwise prove the cut-off twice.
const MIN_JOINED_DEPTH: i32 = 6;

/// Whether a node's moves are worth marking. Few nodes lie on the best line, and in a wide game
/// even the shallow ones hold much of the work.
#[inline(always)]
pub fn is_shared(node: NodeParams) -> bool {
    node.depth >= MIN_SHARED_DEPTH || node.is_pv()
}

/// Brings the move that this thread should search to `next`, and marks it unless another thread has.
///
/// To split a node, that is the first move that is not busy. So a move that was put off comes up as
/// soon as its score is in the table, and may raise alpha or cut off. If all are busy, the next is
/// searched unmarked, which helps the thread that is there already.
#[inline(never)]
pub fn claim_move<'a, G: Game>(
    busy_moves: &'a BusyMoves,
    key: TableKey,
    list: &mut NodeMoves<G>,
    next: usize,
    node: NodeParams,
) -> Option<BusyGuard<'a>> {
    let hash = |index: usize| portable_hash(&(key, MoveHash::of(list.moves[index]).0));
    let mut untried = next..list.moves.len();
    let may_split = if node.is_pv() { next > 0 } else { !node.expects_cutoff };
    let (index, mark) = if may_split {
        untried.find_map(|index| Some((index, Some(busy_moves.try_mark(hash(index))?))))?
    } else if node.is_pv() || node.depth < MIN_JOINED_DEPTH {
        return None;
    } else {
        match untried.find(|&index| busy_moves.contains(hash(index))) {
            Some(busy) => (busy, None),
            None => (next, busy_moves.try_mark(hash(next))),
        }
    };
    (next..index).rev().for_each(|place| list.swap(place, place + 1));
    mark
}
