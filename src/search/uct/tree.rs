use crate::{Game, Random, Referee};

/// A position in the search tree. `S` is what the [`Selection`](super::Selection) keeps there.
pub struct Node<G: Game, S> {
    /// The simulations that came through here.
    pub visits: u64,
    /// The sum of their rewards, for the player who chose the move to here.
    pub total: f64,
    /// The moves that were tried, each with its node.
    pub children: Vec<(G::Move, Node<G, S>)>,
    /// The selection's own statistics.
    pub stats: S,
    /// The other moves, in a random order. Most nodes stay leaves, and never list theirs.
    untried: Option<Vec<G::Move>>,
}

impl<G: Game, S: Default> Node<G, S> {
    pub(super) fn new() -> Self {
        Self { visits: 0, total: 0.0, children: Vec::new(), stats: S::default(), untried: None }
    }

    /// The mean reward, from -1 to 1, for the player who chose the move to here.
    pub fn mean(&self) -> f64 {
        self.total / self.visits.max(1) as f64
    }

    /// The moves that have no node yet. `state` is at this node.
    pub(super) fn untried(&mut self, state: &Referee<G>, random: &mut Random) -> &mut Vec<G::Move> {
        self.untried.get_or_insert_with(|| {
            let mut moves = state.legal_moves().to_vec();
            random.shuffle(&mut moves);
            moves
        })
    }

    /// The children, from the most visited, whose mean is the most certain.
    pub(super) fn ranked_children(&self) -> Vec<&(G::Move, Self)> {
        let mut ranked: Vec<_> = self.children.iter().collect();
        ranked.sort_by(|(_, a), (_, b)| b.visits.cmp(&a.visits).then(b.total.total_cmp(&a.total)));
        ranked
    }

    /// Multiplies all rewards from here down by `factor`.
    pub(super) fn rescale(&mut self, factor: f64) {
        self.total *= factor;
        self.children.iter_mut().for_each(|(_, child)| child.rescale(factor));
    }
}
