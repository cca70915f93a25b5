//! UCT, the decisions of the search: which move to try, what is proven, and which move to play.

use std::ops::Range;
use std::sync::LazyLock;

use super::tree::{Node, NodeId, Tree};
use crate::{Random, Score, math};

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
    let c_sqrt_ln = exploration as f32 * sqrt_ln(parent.visits());
    let shuffle = random.bits() as u32;
    // The bound goes in the high half of a word and the index in the low half, so that one integer
    // maximum finds the best child with no branch. Xoring the index breaks ties at random.
    let ucb_and_index = |(child, index): (Node, u32)| {
        let (mean, inverse_sqrt_visits) = child.ucb_terms();
        u64::from(ordered_bits(mean + c_sqrt_ln * inverse_sqrt_visits)) << 32
            | u64::from(index ^ shuffle)
    };
    let best = tree.nodes(children).zip(0..).map(ucb_and_index).fold(0, u64::max);
    (best as u32 ^ shuffle) as usize
}

/// `sqrt(ln count)`, with `count` rounded down by at most 6%. Each step down the tree waits for it,
/// so it is looked up, by the leading bits of `count` as a float.
#[inline(always)]
fn sqrt_ln(count: u64) -> f32 {
    const DROPPED: u32 = 19;
    const ONE: u32 = 1_f32.to_bits();
    static TABLE: LazyLock<[f32; 1024]> = LazyLock::new(|| {
        let count = |row: usize| f32::from_bits(ONE + ((row as u32) << DROPPED));
        std::array::from_fn(|row| (math::ln(count(row).into()) as f32).sqrt())
    });
    TABLE[((count.max(1) as i64 as f32).to_bits() - ONE) as usize >> DROPPED & 1023]
}

/// An integer that is ordered as `number` is.
#[inline(always)]
fn ordered_bits(number: f32) -> u32 {
    let bits = number.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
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

/// The move to play, as its index and its node: the most visited unproven child (the "robust
/// child"), unless a proven one is better. A quick win and a slow loss are preferred.
pub fn best_child<'a>(tree: &'a Tree, parent: Node) -> Option<(usize, Node<'a>)> {
    let children = tree.nodes(parent.children()).enumerate();
    let score = |child: Node| child.proof().unwrap_or(Score::Value(value(child)));
    let robustness = |child: Node| (child.visits(), value(child));
    let open = children.clone().filter(|(_, child)| child.proof().is_none());
    let open = open.reduce(|a, b| if robustness(b.1) > robustness(a.1) { b } else { a });
    let proven = children.filter(|(_, child)| child.proof().is_some());
    proven.chain(open).reduce(|a, b| if score(b.1) > score(a.1) { b } else { a })
}

/// The exact reward of a proven node, or else the mean so far.
pub fn value(node: Node) -> f64 {
    match node.proof() {
        Some(score) => reward(score),
        None if node.visits() == 0 => 0.0,
        None => node.mean(),
    }
}
