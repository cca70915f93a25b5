use crate::search::{SearchError, contract};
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
    /// The key of the position in which they were listed.
    key: u64,
}

impl<G: Game, S: Default> Node<G, S> {
    pub(super) fn new() -> Self {
        let (children, stats) = (Vec::new(), S::default());
        Self { visits: 0, total: 0.0, children, stats, untried: None, key: 0 }
    }

    /// The mean reward, from -1 to 1, for the player who chose the move to here.
    pub fn mean(&self) -> f64 {
        self.total / self.visits.max(1) as f64
    }

    /// Lists the moves on the first call. `state` is at this node, and must be in the same position
    /// each time, or the moves might not be legal.
    pub(super) fn list_moves(
        &mut self,
        state: &Referee<G>,
        random: &mut Random,
    ) -> Result<(), SearchError> {
        let (game, position) = (state.game(), state.position());
        let key = game.key(position);
        if self.untried.is_none() {
            let mut moves = state.legal_moves().to_vec();
            if !moves.is_empty() {
                contract::check_chance(game, position, moves.len())?;
            }
            random.shuffle(&mut moves);
            (self.untried, self.key) = (Some(moves), key);
        }
        if key == self.key { Ok(()) } else { Err(contract::not_deterministic(position)) }
    }

    /// Whether a listed move has no node yet.
    pub(super) fn has_untried(&self) -> bool {
        self.untried.as_ref().is_some_and(|moves| !moves.is_empty())
    }

    /// Takes one of the moves that have no node yet.
    pub(super) fn take_untried(&mut self) -> Option<G::Move> {
        self.untried.as_mut()?.pop()
    }

    /// The children, from the most visited, whose mean is the most certain.
    pub(super) fn ranked_children(&self) -> Vec<&(G::Move, Self)> {
        let counts = self.children.iter().map(|(_, child)| (child.visits, child.total));
        ranking(counts.collect()).into_iter().map(|index| &self.children[index]).collect()
    }

    /// Multiplies all rewards from here down by `factor`.
    pub(super) fn rescale(&mut self, factor: f64) {
        self.total *= factor;
        self.children.iter_mut().for_each(|(_, child)| child.rescale(factor));
    }
}

/// The indices of visits and totals, from the highest. Not generic, so that the sort is compiled once.
fn ranking(counts: Vec<(u64, f64)>) -> Vec<usize> {
    let mut indices: Vec<_> = (0..counts.len()).collect();
    indices
        .sort_by(|&a, &b| counts[b].0.cmp(&counts[a].0).then(counts[b].1.total_cmp(&counts[a].1)));
    indices
}
