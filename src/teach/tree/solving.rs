//! What worksheets and the grader ask of a tree.

use super::{Node, Tree, TreeGame};
use crate::Limits;
use crate::eval::Zero;
use crate::search::{Algorithm, Textbook};
use crate::teach::trace::{Cap, Trace};

impl Tree {
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(crate) fn children(&self, id: usize) -> &[usize] {
        self.nodes[id].children()
    }

    /// The node at the end of `path`, if there is one.
    pub(crate) fn follow(&self, path: &[usize]) -> Option<usize> {
        path.iter().try_fold(Self::ROOT, |id, &index| self.children(id).get(index).copied())
    }

    /// The minimax value of each node, for MAX.
    pub(crate) fn values(&self) -> Vec<f64> {
        fn fill(tree: &Tree, id: usize, sign: f64, values: &mut [f64]) -> f64 {
            values[id] = match &tree.nodes[id] {
                Node::Leaf(number) => *number,
                Node::Branch(children) => {
                    let scores =
                        children.iter().map(|&child| sign * fill(tree, child, -sign, values));
                    sign * scores.fold(f64::NEG_INFINITY, f64::max)
                }
            };
            values[id]
        }
        let mut values = vec![0.0; self.nodes.len()];
        fill(self, Self::ROOT, 1.0, &mut values);
        values
    }

    /// What the real `algorithm` does here.
    pub(crate) fn trace(&self, algorithm: Algorithm) -> Trace {
        let (mut search, all) = (Textbook::new(algorithm, Zero), Cap::nodes(usize::MAX));
        Trace::record(&TreeGame::definition(), &self.start(), &mut search, &Limits::none(), all)
            .expect("worksheets and the grader use whole numbers")
    }
}
