//! What worksheets and the grader ask of a tree.

use super::{Node, Tree, TreeGame};
use crate::eval::Zero;
use crate::search::{Algorithm, Expectimax, Textbook};
use crate::teach::trace::{Cap, Trace};
use crate::{Limits, Searcher};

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

    pub(crate) fn has_chance(&self) -> bool {
        self.has_chance
    }

    pub(crate) fn begins_with_max(&self) -> bool {
        self.sign(Self::ROOT) > 0.0 && !self.annotations[Self::ROOT].is_chance()
    }

    /// 1 where MAX chooses, and -1 where MIN does.
    pub(crate) fn sign(&self, id: usize) -> f64 {
        [1.0, -1.0][self.movers[id].index()]
    }

    /// The value of the inner node `id` for MAX, given those of its children.
    pub(crate) fn combine(&self, id: usize, values: &[f64]) -> f64 {
        let sign = self.sign(id);
        match &self.annotations[id].probabilities[..] {
            [] => sign * values.iter().map(|it| sign * it).fold(f64::NEG_INFINITY, f64::max),
            listed => listed.iter().zip(values).map(|(share, value)| share * value).sum(),
        }
    }

    /// The value of each node, for MAX.
    pub(crate) fn values(&self) -> Vec<f64> {
        fn fill(tree: &Tree, id: usize, values: &mut [f64]) -> f64 {
            values[id] = match &tree.nodes[id] {
                Node::Leaf(number) => *number,
                Node::Branch(children) => {
                    let below: Vec<_> = children.iter().map(|&it| fill(tree, it, values)).collect();
                    tree.combine(id, &below)
                }
            };
            values[id]
        }
        let mut values = vec![0.0; self.nodes.len()];
        fill(self, Self::ROOT, &mut values);
        values
    }

    /// What the real `algorithm` does here, or expectimax if there is chance.
    pub(crate) fn trace(&self, algorithm: Algorithm, is_strict: bool) -> Trace {
        let search: &mut dyn Searcher<TreeGame> = match self.has_chance {
            true => &mut Expectimax::new(Zero),
            false => &mut Textbook::new(algorithm, Zero).strict_cuts(is_strict),
        };
        let (trees, all) = (TreeGame::definition(), Cap::nodes(usize::MAX));
        let trace = Trace::record_any(&trees, &self.start(), search, &Limits::none(), all);
        trace.ok().flatten().expect("every tree can be searched and watched")
    }
}
