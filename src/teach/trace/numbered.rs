//! What only the trace of a numbered tree has: letters, and the shape of what was skipped.

use std::any::Any;
use std::collections::VecDeque;

use ahash::AHashMap;

use super::{Cap, Kind, Node, Trace};
use crate::teach::tree::{Place, TreeGame};
use crate::{Game, Player, Referee};

/// The position of `state`, if its game is a numbered tree.
pub fn place<G: Game>(state: &Referee<G>) -> Option<&Place> {
    (state.position() as &dyn Any).downcast_ref()
}

/// Gives inner nodes their letters, row by row, and unfolds skipped subtrees while `cap` has room.
pub fn complete(trace: &mut Trace, root: &Place, cap: Cap) {
    let most = trace.nodes.len().saturating_add(cap.nodes);
    let mut letters = AHashMap::new();
    // The last iteration goes first, so that letters follow the rows of the deepest picture.
    for top in trace.roots.clone().into_iter().rev() {
        let plies = trace.nodes[top].depth.min(cap.plies);
        let mut queue = VecDeque::from([(top, root.clone(), 0)]);
        while let Some((id, place, ply)) = queue.pop_front() {
            let width = TreeGame.count_moves(&place);
            if width == 0 {
                continue;
            }
            // A node that was skipped does not know whether it states its kind.
            trace.nodes[id].maximises = TreeGame.to_move(&place) == Player::First;
            let next = letters.len();
            trace.nodes[id].letter = Some(letter(*letters.entry(place.clone()).or_insert(next)));
            if ply < plies {
                unfold(trace, id, width, most);
            }
            let mut children = std::mem::take(&mut trace.nodes[id].children);
            let index = |child: usize| trace.nodes[child].mv.as_ref()?.parse::<usize>().ok();
            if matches!(trace.nodes[id].kind, Kind::Sampled { .. }) {
                children.sort_by_key(|&child| index(child));
            }
            for &child in &children {
                queue.extend(index(child).map(|at| (child, TreeGame.play(&place, at), ply + 1)));
            }
            trace.nodes[id].children = children;
        }
    }
}

/// Gives each skipped move of a node with `width` moves a node of its own.
fn unfold(trace: &mut Trace, id: usize, width: usize, most: usize) {
    if trace.nodes.len() + width > most {
        return;
    }
    let moves = match trace.nodes[id].children.last().copied() {
        Some(last) => {
            let Node { kind: Kind::Skipped(moves), mv, .. } = &mut trace.nodes[last] else {
                return;
            };
            *mv = moves.first().cloned();
            moves.split_off(1)
        }
        None if trace.nodes[id].is_skipped() => (0..width).map(|at| at.to_string()).collect(),
        None => return,
    };
    for mv in moves {
        let node = Node::new(Kind::Skipped(vec![mv.clone()]), !trace.nodes[id].maximises);
        trace.add(Node { parent: Some(id), mv: Some(mv), ..node });
    }
}

/// `A` to `Z`, then `AA`.
fn letter(index: usize) -> String {
    let front = if index < 26 { String::new() } else { letter(index / 26 - 1) };
    format!("{front}{}", char::from(b'A' + (index % 26) as u8))
}
