use super::playout::reward_for;
use super::{Node, Search, Selection};
use crate::Game;
use crate::search::SearchError;

impl<G: Game, S: Selection<G>> Search<'_, G, S> {
    /// One simulation. It plays its moves on `state`, and takes them back at the end.
    pub(super) fn simulate(&mut self, root: &mut Node<G, S::Stats>) -> Result<(), SearchError> {
        let (mut node, mut path) = (&mut *root, Vec::new());

        // 1. Select: while every move has a node, follow the one with the highest priority.
        while node.untried(&self.state, &mut self.random).is_empty()
            && let Some((index, priority)) = self.highest_priority(node)
        {
            let (mv, child) = &mut node.children[index];
            self.observer.select(*mv, priority);
            self.state.play_unchecked(*mv);
            path.push(index);
            node = child;
        }

        // 2. Expand: give one untried move a node.
        if self.has_room(path.len())
            && let Some(mv) = node.untried(&self.state, &mut self.random).pop()
        {
            self.observer.add_child(mv);
            self.state.play_unchecked(mv);
            path.push(node.children.len());
            node.children.push((mv, Node::new()));
            self.size += 1;
        }

        // 3. Play out: finish the game outside the tree.
        let reward = (self.playout)(&mut self.state, &mut self.random);
        let moves = self.take_back(path.len(), reward)?;
        self.observer.back_up(reward);

        // 4. Back up: each node on the path gets the reward of the player who chose it.
        let (reward, mut node) = (self.normalised(reward, root), root);
        node.visits += 1;
        for (ply, &index) in path.iter().enumerate() {
            let reward = reward_for(moves[ply].0, reward);
            self.selection.update(&mut node.stats, &moves[ply..], reward);
            node = &mut node.children[index].1;
            node.visits += 1;
            node.total += reward;
        }
        Ok(())
    }

    /// The index of the child to follow, and its priority; `None` at the end of the game.
    fn highest_priority(&self, node: &Node<G, S::Stats>) -> Option<(usize, f64)> {
        let priority = |(mv, child): &(_, _)| self.selection.priority(node, *mv, child);
        node.children.iter().map(priority).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
