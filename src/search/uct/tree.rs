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

    /// The mean reward, for the player who chose the move to here.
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

    /// The move to play: the most visited, whose mean is the most certain.
    pub(super) fn best_child(&self) -> Option<&(G::Move, Self)> {
        let rank = |(_, child): &(G::Move, Self)| (child.visits, child.total);
        self.children.iter().reduce(|best, next| if rank(next) > rank(best) { next } else { best })
    }
}
