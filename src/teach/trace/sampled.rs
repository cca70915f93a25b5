//! The tree that Monte Carlo tree search leaves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cap, Kind, Node, Trace, Value, numbered};
use crate::search::{Mcts, MctsNode, SearchError};
use crate::{Definition, Game, Limits, Referee, Score, Searcher};

impl Trace {
    /// Runs `search` on `state` and records the tree that it has built, most visited moves first.
    pub fn record_mcts<G: Game>(
        definition: &Definition<G>,
        state: &Referee<G>,
        search: &mut Mcts<G>,
        limits: &Limits,
        cap: Cap,
    ) -> Result<Self, SearchError> {
        let report = search.search(state, limits)?;
        let mut trace = Trace::new(state, &report);
        let max = trace.max;
        let maximises = |position: &G::Position| state.game().to_move(position) == max;
        let Some(root) = search.tree() else {
            let (look, is_max) =
                (trace.add_look(definition, state.position()), state.to_move() == max);
            trace.add(Node { look, ..sampled(0, 0.0, Some(report.score), is_max, is_max) });
            return Ok(trace);
        };
        // Nodes wait with their parent, their ply, and whether they are on the best line.
        let mut waiting = vec![(root, None::<usize>, 0, true)];
        let mut queue = BinaryHeap::from([(0, Reverse(0))]);
        while let Some((_, Reverse(next))) = queue.pop() {
            let (ref seen, parent, ply, on_best_line) = waiting[next];
            if let Some(parent) =
                parent.filter(|_| trace.nodes.len() >= cap.nodes || ply > cap.plies)
            {
                trace.nodes[parent].hidden += size(seen);
                continue;
            }
            let is_max = maximises(seen.position());
            let max_chose = parent.map_or(is_max, |parent| trace.nodes[parent].maximises);
            let proof = seen.proof().map(|proof| proof.map_plies(|plies| plies + ply));
            let node = sampled(seen.visits(), seen.value(), proof, max_chose, is_max);
            let look = trace.add_look(definition, seen.position());
            let mv = seen.mv().map(|mv| mv.to_string());
            let id = trace.add(Node { parent, mv, look, on_best_line, ..node });
            let best = seen.best_child().and_then(|child| child.mv()).filter(|_| on_best_line);
            for child in seen.children().into_iter().filter(is_known) {
                let is_best = child.mv() == best;
                let rank = if is_best && ply == 0 { u64::MAX } else { child.visits() };
                queue.push((rank, Reverse(waiting.len())));
                waiting.push((child, Some(id), ply + 1, is_best));
            }
        }
        if let Some(place) = numbered::place(state) {
            numbered::complete(&mut trace, place, cap);
        }
        Ok(trace)
    }
}

/// `mean` and `proof` are for whoever chose the node.
fn sampled(visits: u64, mean: f64, proof: Option<Score>, max_chose: bool, maximises: bool) -> Node {
    let value = Value::exact(proof.unwrap_or(Score::Value((mean * 100.0).round() / 100.0)));
    let node = Node::new(Kind::Sampled { visits, proven: proof.is_some() }, maximises);
    Node { value: Some(if max_chose { value } else { value.flipped() }), ..node }
}

fn is_known<G: Game>(node: &MctsNode<G>) -> bool {
    node.visits() > 0 || node.proof().is_some()
}

fn size<G: Game>(node: &MctsNode<G>) -> u64 {
    1 + node.children().iter().filter(|child| is_known(child)).map(size).sum::<u64>()
}
