//! The decisions of the search: which move to try, what is proven, and which move to play.

use std::ops::Range;

use super::tree::{Node, NodeId, Tree};
use crate::{Random, Score};

/// Above the priority of any move that was tried.
const UNTRIED: f64 = 1e18;

/// The child with the highest upper confidence bound: `mean + c * sqrt(ln N / n)`. Moves that were
/// never tried come first, in a random order, and proven losses last.
#[inline(always)]
pub fn select(
    tree: &Tree,
    parent: Node,
    children: Range<NodeId>,
    exploration: f64,
    random: &mut Random,
) -> usize {
    let curiosity = exploration * f64::from((parent.visits().max(1) as f32).ln().sqrt());
    let (mut best, mut highest) = (0, f64::NEG_INFINITY);
    for (index, child) in tree.nodes(children).enumerate() {
        let priority = match (child.proof(), child.visits()) {
            (None, 0) => UNTRIED * (1.0 + random.unit()),
            (None, visits) => child.mean() + curiosity / (visits as i64 as f64).sqrt(),
            (Some(Score::Value(exact)), _) => exact,
            (Some(Score::Win(_)), _) => f64::INFINITY,
            (Some(Score::Loss(_)), _) => f64::NEG_INFINITY,
        };
        if priority > highest {
            (best, highest) = (index, priority);
        }
    }
    best
}

/// The score of `parent` for its side to move, once one move wins or all are proven.
pub fn proof_from_children(tree: &Tree, parent: Node) -> Option<Score> {
    let proofs = tree.nodes(parent.children()).map(Node::proof);
    let best = proofs.clone().flatten().reduce(|a, b| if b > a { b } else { a })?;
    let is_settled = matches!(best, Score::Win(_)) || proofs.clone().all(|proof| proof.is_some());
    is_settled.then(|| best.map_plies(|plies| plies + 1))
}

/// What a simulation that ends in `score` pays.
#[inline]
pub fn reward(score: Score) -> f64 {
    match score {
        Score::Loss(_) => -1.0,
        Score::Value(value) => value,
        Score::Win(_) => 1.0,
    }
}

/// The move to play, as its index and its node: the most visited of the open ones, unless a
/// proven one is better. Wins hurry and losses stall.
pub fn best_child<'a>(tree: &'a Tree, parent: Node) -> Option<(usize, Node<'a>)> {
    let children = tree.nodes(parent.children()).enumerate();
    let worth = |child: Node| child.proof().unwrap_or(Score::Value(estimate(child)));
    let trust = |child: Node| (child.visits(), estimate(child));
    let open = children.clone().filter(|(_, child)| child.proof().is_none());
    let open = open.reduce(|a, b| if trust(b.1) > trust(a.1) { b } else { a });
    let proven = children.filter(|(_, child)| child.proof().is_some());
    proven.chain(open).reduce(|a, b| if worth(b.1) > worth(a.1) { b } else { a })
}

/// The exact reward of a proven node, or else the mean so far.
pub fn estimate(node: Node) -> f64 {
    match node.proof() {
        Some(score) => reward(score),
        None if node.visits() == 0 => 0.0,
        None => node.mean(),
    }
}
