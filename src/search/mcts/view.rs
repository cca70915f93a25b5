//! The tree as others may read it.

use super::tree::{Node, ROOT, Tree};
use super::uct;
use crate::game::out_of_line;
use crate::{Game, MoveList, Referee, Score};

/// A node of the tree that an [`Mcts`](super::Mcts) search left. Values and proofs are for the
/// player who chose the node's move; at the root, for the side to move.
pub struct MctsNode<'a, G: Game> {
    game: &'a G,
    tree: &'a Tree,
    node: Node<'a>,
    mv: Option<G::Move>,
    position: G::Position,
}

impl<'a, G: Game> MctsNode<'a, G> {
    pub(super) fn root(state: &'a Referee<G>, tree: &'a Tree) -> Self {
        let position = state.position().clone();
        Self { game: state.game(), tree, node: tree.node(ROOT), mv: None, position }
    }

    /// The move that leads here; `None` at the root.
    pub fn mv(&self) -> Option<G::Move> {
        self.mv
    }

    /// The position after that move.
    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// The simulations that came through here, those of earlier searches included.
    pub fn visits(&self) -> u64 {
        self.node.visits()
    }

    /// The mean reward, from -1 for a loss to 1 for a win, or the mean payoff in a game played for
    /// points. It is exact at a proven node. The root has the value of its best move.
    pub fn value(&self) -> f64 {
        let best = self.mv.is_none().then(|| uct::best_child(self.tree, self.node)).flatten();
        uct::value(best.map_or(self.node, |(_, child)| child)) + 0.0
    }

    /// The score with best play, if it is proven; `Value(0)` is a draw. Plies count from this
    /// node, and are those of the proof: there may be a quicker win.
    pub fn proof(&self) -> Option<Score> {
        self.node.proof()
    }

    /// A node for each legal move, in the game's order; none at a leaf.
    pub fn children(&self) -> Vec<Self> {
        let nodes = self.tree.nodes(self.node.children());
        self.moves().into_iter().zip(nodes).map(|(mv, node)| self.child(mv, node)).collect()
    }

    /// The child that the search would play from here; `None` at a leaf.
    pub fn best_child(&self) -> Option<Self> {
        let (index, node) = uct::best_child(self.tree, self.node)?;
        Some(self.child(self.moves()[index], node))
    }

    /// The moves of the best children from here down.
    pub(super) fn line(&self) -> Vec<G::Move> {
        let is_known = |child: &Self| child.visits() > 0 || child.proof().is_some();
        let next = |node: &Self| node.best_child().filter(is_known);
        std::iter::successors(self.best_child(), next).filter_map(|node| node.mv).collect()
    }

    fn moves(&self) -> MoveList<G::Move> {
        if self.node.children().is_empty() {
            return MoveList::new();
        }
        out_of_line::moves(self.game, &self.position)
    }

    fn child(&self, mv: G::Move, node: Node<'a>) -> Self {
        Self {
            node,
            mv: Some(mv),
            position: out_of_line::play(self.game, &self.position, mv),
            ..*self
        }
    }
}
