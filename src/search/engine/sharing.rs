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
pub const MIN_SHARED_DEPTH: i32 = 4;

/// Brings the first move that no other thread is searching to `next`, and marks it. So a move that
/// was put off comes up as soon as its score is in the table, and may raise alpha or cut off. If all
/// are busy, the next is searched unmarked, which helps the thread that is there already.
#[inline(never)]
pub fn claim_move<'a, G: Game>(
    busy_moves: &'a BusyMoves,
    key: TableKey,
    list: &mut NodeMoves<G>,
    next: usize,
    node: NodeParams,
) -> Option<BusyGuard<'a>> {
    let may_split = if node.is_pv() { next > 0 } else { !node.expects_cutoff };
    if !may_split {
        return None;
    }
    for index in next..list.moves.len() {
        let mark = busy_moves.try_mark(portable_hash(&(key, MoveHash::of(list.moves[index]).0)));
        if mark.is_some() {
            (next..index).rev().for_each(|place| list.swap(place, place + 1));
            return mark;
        }
    }
    None
}
