//! What only the trace of a numbered tree has: labels, letters, and the shape of what was skipped.

use std::any::Any;
use std::collections::VecDeque;

use foldhash::HashMap;

use super::node::score_text;
use super::{Cap, Kind, Node, Simulation, Trace, chance};
use crate::teach::tree::{Place, TreeGame};
use crate::{Game, Player, Referee, Score};

/// What a numbered tree states at a node, whether or not the search looks at it.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Written {
    pub label: Option<String>,
    pub move_label: Option<String>,
    /// What a search reads if it ends here: a leaf's number, or at the horizon the estimate.
    pub number: Option<f64>,
    pub estimate: Option<f64>,
}

impl Written {
    pub fn number_text(&self) -> Option<String> {
        Some(score_text(Score::Value(self.number?)).replace("inf", "∞"))
    }

    pub fn estimate_text(&self) -> Option<String> {
        Some(score_text(Score::Value(self.estimate?)))
    }
}

/// The position of `state`, if its game is a numbered tree.
pub fn place<G: Game>(state: &Referee<G>) -> Option<&Place> {
    (state.position() as &dyn Any).downcast_ref()
}

/// Gives inner nodes their labels or letters, row by row, and unfolds skipped subtrees while `cap` has room.
pub fn complete(trace: &mut Trace, root: &Place, cap: Cap) {
    let most = trace.nodes.len().saturating_add(cap.nodes);
    let (mut letters, taken) = (HashMap::default(), root.tree().labels());
    let mut free_letters = (0..).map(letter).filter(|letter| !taken.contains(&letter[..]));
    // The last iteration goes first, so that letters follow the rows of the deepest picture.
    for top in trace.roots.clone().into_iter().rev() {
        let plies = trace.nodes[top].depth.min(cap.plies);
        let mut queue = VecDeque::from([(top, root.clone(), 0)]);
        while let Some((id, place, ply)) = queue.pop_front() {
            let (width, stated) = (TreeGame.count_moves(&place), place.annotation());
            let is_horizon = ply > 0 && ply == trace.nodes[top].depth;
            let node = &mut trace.nodes[id];
            let guess = is_horizon.then(|| stated.estimate.unwrap_or_default());
            node.written.label = stated.label().map(str::to_owned);
            (node.written.number, node.written.estimate) =
                (place.number().or(guess), stated.estimate);
            if width == 0 {
                continue;
            }
            // A node that was skipped does not know its kind.
            node.maximises = TreeGame.to_move(&place) == Player::First;
            if node.is_skipped() {
                node.set_outcomes(chance::outcomes(&TreeGame, &place));
            }
            let name = || node.written.label.clone().or_else(|| free_letters.next());
            node.letter = letters.entry(place.clone()).or_insert_with(name).clone();
            if ply < plies {
                unfold(trace, id, width, most);
            }
            let mut children = std::mem::take(&mut trace.nodes[id].children);
            let index = |child: usize| trace.nodes[child].mv.as_ref()?.parse::<usize>().ok();
            if matches!(trace.nodes[id].kind, Kind::Sampled { .. }) {
                children.sort_by_key(|&child| index(child));
            }
            let moves: Vec<_> = children.iter().filter_map(|&it| Some((it, index(it)?))).collect();
            for (child, at) in moves {
                trace.nodes[child].written.move_label = stated.move_label(at).map(str::to_owned);
                queue.push_back((child, TreeGame.play(&place, at), ply + 1));
            }
            trace.nodes[id].children = children;
        }
    }
    trace.simulations.iter_mut().for_each(|simulation| label_moves(simulation, root.clone()));
}

fn label_moves(simulation: &mut Simulation, mut place: Place) {
    for name in &mut simulation.names {
        let is_legal = |&index: &usize| index < TreeGame.count_moves(&place);
        let Some(index) = name.parse().ok().filter(is_legal) else { return };
        if let Some(label) = place.annotation().move_label(index) {
            label.clone_into(name);
        }
        place = TreeGame.play(&place, index);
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
