//! The tree that Monte Carlo tree search leaves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cap, Kind, Look, Node, Trace, Value, look_of};
use crate::search::MctsNode;
use crate::{Definition, Game, Player, Referee, Score};

impl Trace {
    /// Adds the tree below `root`, or a lone node if the game is over.
    pub(super) fn add_mcts_tree<G: Game>(
        &mut self,
        definition: &Definition<G>,
        state: &Referee<G>,
        root: Option<MctsNode<G>>,
        cap: Cap,
    ) {
        if let Some(node) = root {
            return self.add_sampled_tree(Box::new(TypedNode { definition, node }), cap);
        }
        let look = self.add_look(&|| look_of(definition, state.position()));
        let is_max = state.to_move() == self.max;
        self.add(Node { look, ..sampled(0, 0.0, Some(self.report.score), is_max, is_max) });
    }

    /// Adds the most visited nodes, and the best move.
    pub(super) fn add_sampled_tree<'a>(&mut self, root: Box<dyn SampledNode<'a> + 'a>, cap: Cap) {
        // Nodes wait with their parent, their ply, and whether they are on the best line.
        let mut waiting = vec![(root, None::<usize>, 0, true)];
        let mut queue = BinaryHeap::from([(0, Reverse(0))]);
        while let Some((_, Reverse(next))) = queue.pop() {
            let (ref seen, parent, ply, on_best_line) = waiting[next];
            if let Some(parent) =
                parent.filter(|_| self.nodes.len() >= cap.nodes || ply > cap.plies)
            {
                self.nodes[parent].hidden += size(&**seen);
                continue;
            }
            let is_max = seen.to_move() == self.max;
            let max_chose = parent.map_or(is_max, |parent| self.nodes[parent].maximises);
            let proof = seen.proof().map(|proof| proof.map_plies(|plies| plies + ply));
            let node = sampled(seen.visits(), seen.value(), proof, max_chose, is_max);
            let look = self.add_look(&|| seen.look());
            let mv = seen.mv();
            let id = self.add(Node { parent, mv, look, on_best_line, ..node });
            let best = seen.best_move().filter(|_| on_best_line);
            for child in seen.known_children() {
                let is_best = child.mv() == best;
                let rank = if is_best && ply == 0 { u64::MAX } else { child.visits() };
                queue.push((rank, Reverse(waiting.len())));
                waiting.push((child, Some(id), ply + 1, is_best));
            }
        }
    }
}

/// A node like an [`MctsNode`], of any game, so that the work above is compiled once.
pub(super) trait SampledNode<'a> {
    fn mv(&self) -> Option<String>;
    fn to_move(&self) -> Player;
    fn look(&self) -> Look;
    fn visits(&self) -> u64;
    fn value(&self) -> f64;
    fn proof(&self) -> Option<Score>;
    fn best_move(&self) -> Option<String>;
    /// The children that were visited or proved.
    fn known_children(&self) -> Vec<Box<dyn SampledNode<'a> + 'a>>;
}

struct TypedNode<'a, G: Game> {
    definition: &'a Definition<G>,
    node: MctsNode<'a, G>,
}

impl<'a, G: Game> SampledNode<'a> for TypedNode<'a, G> {
    fn mv(&self) -> Option<String> {
        Some(self.node.mv()?.to_string())
    }

    fn to_move(&self) -> Player {
        self.definition.game().to_move(self.node.position())
    }

    fn look(&self) -> Look {
        look_of(self.definition, self.node.position())
    }

    fn visits(&self) -> u64 {
        self.node.visits()
    }

    fn value(&self) -> f64 {
        self.node.value()
    }

    fn proof(&self) -> Option<Score> {
        self.node.proof()
    }

    fn best_move(&self) -> Option<String> {
        Some(self.node.best_child()?.mv()?.to_string())
    }

    fn known_children(&self) -> Vec<Box<dyn SampledNode<'a> + 'a>> {
        let mut known: Vec<Box<dyn SampledNode>> = Vec::new();
        for child in self.node.children() {
            if child.visits() > 0 || child.proof().is_some() {
                known.push(Box::new(TypedNode { definition: self.definition, node: child }));
            }
        }
        known
    }
}

/// `mean` and `proof` are for whoever chose the node.
fn sampled(visits: u64, mean: f64, proof: Option<Score>, max_chose: bool, maximises: bool) -> Node {
    let value = Value::exact(proof.unwrap_or(Score::Value((mean * 100.0).round() / 100.0)));
    let node = Node::new(Kind::Sampled { visits, proven: proof.is_some() }, maximises);
    Node { value: Some(if max_chose { value } else { value.flipped() }), ..node }
}

fn size(node: &dyn SampledNode) -> u64 {
    1 + node.known_children().iter().map(|child| size(&**child)).sum::<u64>()
}
