//! Numbered trees, as in the textbooks, and the game of walking down one.
//!
//! ```
//! use plywise::search::{Algorithm, Textbook};
//! use plywise::teach::tree::Tree;
//! use plywise::{Limits, Score, Searcher, eval::Zero};
//!
//! let tree: Tree = "[[3,12,8],[2,4,6],[14,5,2]]".parse()?;
//! let report = Textbook::new(Algorithm::AlphaBeta, Zero).search(&tree.start(), &Limits::none())?;
//! assert_eq!((report.score, report.leaves), (Score::Value(3.0), 7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod reading;
mod solving;
mod writing;

use std::sync::Arc;

pub use game::{Place, TreeGame};

use crate::game::portable_hash;
use crate::{Player, Referee};

/// No leaf lies more plies below the root than this.
pub const MAX_NESTING: usize = 200;
/// No tree has more nodes than this, with a shared one counted wherever it stands.
const MAX_NODES: usize = 1_000_000;

/// A tree with numbers at its leaves, written `[[3,12,8],[2,4,6]]`.
///
/// The root maximises and levels alternate. Equal subtrees are different positions unless they are
/// shared by name, at one depth: in `[[a=[1,2],3],[a,4]]` two move orders lead to `a`. A node may
/// state who chooses there, as in `max[max[1,2],3]`, and an estimate for searches that end at it,
/// as in `[[1,2]~4,3]`.
#[derive(Clone)]
pub struct Tree {
    /// In the order in which they are first written, so equal trees have equal lists.
    nodes: Arc<[Node]>,
    /// One for each node.
    annotations: Arc<[Annotation]>,
    fingerprint: u64,
}

/// What an inner node may state beside its children.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Annotation {
    /// Who chooses here. Unless it is stated, the opponent of whoever chose last.
    pub mover: Option<Player>,
    /// A guess at its value, for MAX.
    pub estimate: Option<f64>,
}

/// A node, which refers to others by their index.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Leaf(f64),
    Branch(Vec<usize>),
}

impl Node {
    pub fn children(&self) -> &[usize] {
        match self {
            Node::Leaf(_) => &[],
            Node::Branch(children) => children,
        }
    }
}

impl Tree {
    pub(crate) const ROOT: usize = 0;

    /// The tree of the `nodes` that `root` leads to, in whatever order they stand. Each parent of a
    /// leaf gets its own, since only subtrees can be written as shared.
    pub(crate) fn new(nodes: &[Node], root: usize) -> Self {
        Self::annotated(nodes, &[], root)
    }

    /// The same, with the annotation of each of `nodes`, as far as there are any.
    pub(crate) fn annotated(nodes: &[Node], stated: &[Annotation], root: usize) -> Self {
        fn copy(from: &[Node], old: usize, to: &mut Vec<Node>, ids: &mut [Option<usize>]) -> usize {
            if let Some(id) = ids[old] {
                return id;
            }
            let id = to.len();
            ids[old] = matches!(from[old], Node::Branch(_)).then_some(id);
            to.push(Node::Leaf(0.0));
            to[id] = match &from[old] {
                // Adding zero turns -0 into 0.
                Node::Leaf(number) => Node::Leaf(number + 0.0),
                Node::Branch(children) => {
                    Node::Branch(children.iter().map(|&child| copy(from, child, to, ids)).collect())
                }
            };
            id
        }
        let (mut ordered, mut ids) = (Vec::new(), vec![None; nodes.len()]);
        copy(nodes, root, &mut ordered, &mut ids);
        let mut annotations = vec![Annotation::default(); ordered.len()];
        for (id, annotation) in ids.iter().zip(stated) {
            id.inspect(|&id| annotations[id] = *annotation);
        }
        let fingerprint = ordered.iter().fold(0, |hash, node| match node {
            Node::Leaf(number) => portable_hash(&(hash, 0, number.to_bits())),
            Node::Branch(children) => children
                .iter()
                .fold(portable_hash(&(hash, 1)), |hash, child| portable_hash(&(hash, child))),
        });
        let stated = annotations.iter().enumerate().filter(|(_, it)| **it != Annotation::default());
        let fingerprint = stated.fold(fingerprint, |hash, (id, it)| {
            portable_hash(&(hash, id, it.mover, it.estimate.map(|guess| (guess + 0.0).to_bits())))
        });
        Self { nodes: ordered.into(), annotations: annotations.into(), fingerprint }
    }

    pub(crate) fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }

    /// A game at the root, with MAX to move unless the root states otherwise.
    pub fn start(&self) -> Referee<TreeGame> {
        Referee::at(TreeGame, Place::new(self, Self::ROOT, Player::First))
    }

    /// The leftmost way from the root to `target`, as child indices.
    fn path_to(&self, target: usize) -> Vec<usize> {
        let mut parents = vec![None; self.nodes.len()];
        for (parent, node) in self.nodes.iter().enumerate() {
            for (index, &child) in node.children().iter().enumerate() {
                parents[child].get_or_insert((parent, index));
            }
        }
        let upwards = std::iter::successors(parents[target], |&(parent, _)| parents[parent]);
        let mut path: Vec<_> = upwards.map(|(_, index)| index).collect();
        path.reverse();
        path
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.nodes, &other.nodes)
            || self.fingerprint == other.fingerprint
                && self.nodes == other.nodes
                && self.annotations == other.annotations
    }
}

/// No leaf is NaN.
impl Eq for Tree {}

impl std::hash::Hash for Tree {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}
