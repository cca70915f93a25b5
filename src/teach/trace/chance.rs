//! Chance nodes: the probabilities of their moves, and their sums worked out.

use super::node::score_text;
use super::{Kind, Node, Trace};
use crate::game::out_of_line;
use crate::search::Bound;
use crate::teach::probability;
use crate::{Game, Score};

/// Nature's moves, each with its probability.
pub(super) type Outcomes = Vec<(String, f64)>;

/// The outcomes of `position`; none if a player chooses there, or the game is over.
#[inline(never)]
pub(super) fn outcomes<G: Game>(game: &G, position: &G::Position) -> Outcomes {
    let chance = game.chance(position);
    if !chance.is_here() || out_of_line::outcome(game, position).is_some() {
        return Vec::new();
    }
    let moves = out_of_line::moves(game, position);
    let outcome = |index: usize| (moves[index].to_string(), chance.probability(index, moves.len()));
    (0..moves.len()).map(outcome).collect()
}

/// `1/6`, `0.25` or `0.137`, in one style for all `probabilities`.
pub(super) fn probability_texts(probabilities: &[f64]) -> Vec<String> {
    let rounded = |text: String| text.parse().map_or(text, |it| score_text(Score::Value(it)));
    probability::texts(probabilities, 1e-12).into_iter().map(rounded).collect()
}

/// `1/2 × (−3)`.
pub(super) fn term(weight: &str, value: f64) -> String {
    match score_text(Score::Value(value)) {
        text if value < 0.0 => format!("{weight} × ({text})"),
        text => format!("{weight} × {text}"),
    }
}

impl Node {
    pub(super) fn set_outcomes(&mut self, outcomes: Outcomes) {
        (self.is_chance, self.outcomes) = (!outcomes.is_empty(), outcomes);
    }
}

impl Trace {
    /// Gives the children of each chance node their probabilities, and works out its sum.
    pub(super) fn weigh_outcomes(&mut self) {
        for id in 0..self.nodes.len() {
            let outcomes = std::mem::take(&mut self.nodes[id].outcomes);
            if outcomes.is_empty() {
                continue;
            }
            let mut probabilities: Vec<_> = outcomes.iter().map(|(_, it)| *it).collect();
            let texts = probability_texts(&probabilities);
            let indices: foldhash::HashMap<_, _> =
                outcomes.iter().enumerate().map(|(index, (mv, _))| (mv, index)).collect();
            let mut children = self.nodes[id].children.clone();
            if matches!(self.nodes[id].kind, Kind::Sampled { .. }) {
                // In the order of the terms of its sum.
                children.sort_by_key(|&it| indices.get(self.nodes[it].mv.as_ref()?));
                self.nodes[id].children.clone_from(&children);
            }
            for child in children {
                let child = &mut self.nodes[child];
                if let Some(&index) = child.mv.as_ref().and_then(|mv| indices.get(mv)) {
                    child.probability = Some(outcomes[index].1);
                    child.probability_text = Some(texts[index].clone());
                }
            }
            let skipped = self.nodes[id].skipped.min(outcomes.len());
            probabilities.push(probabilities[outcomes.len() - skipped..].iter().sum());
            let rest = probability_texts(&probabilities).pop().unwrap_or_default();
            if let Some(sum) = self.sum(&self.nodes[id], &rest) {
                self.nodes[id].sum = sum;
            }
        }
    }

    /// A term for each outcome that was searched, and one for the `rest` together.
    fn sum(&self, node: &Node, rest: &str) -> Option<Vec<String>> {
        let is_averaged = matches!(node.value?.score, Score::Value(_));
        if node.kind != Kind::Inner || node.hidden > 0 || !is_averaged {
            return None;
        }
        let searched =
            node.children.iter().map(|&it| &self.nodes[it]).filter(|it| !it.is_skipped());
        let mut terms = Vec::new();
        for child in searched {
            terms.push(term(child.probability_text.as_ref()?, self.averaged(child.value?.score)));
        }
        terms.extend(self.luck(node).map(|score| term(rest, score)));
        Some(terms)
    }

    /// What `score` counts for in an average.
    pub(super) fn averaged(&self, score: Score) -> f64 {
        let [lowest, highest] = self.bounds.unwrap_or([f64::MIN, f64::MAX]);
        score.to_number().max(lowest).min(highest)
    }

    /// What each skipped outcome of a chance node was taken to be worth.
    pub(super) fn luck(&self, node: &Node) -> Option<f64> {
        let is_high = node.value?.bound == Bound::Upper;
        Some(self.bounds.filter(|_| node.is_chance && node.skipped > 0)?[usize::from(is_high)])
    }
}
