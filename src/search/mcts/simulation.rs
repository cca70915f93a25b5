//! One simulation, in the usual four steps: selection, expansion, playout and backpropagation.
//!
//! Rewards are passed around as the first player's. Each node adds them up for the player who chose
//! its move. Proven wins, losses and draws are backed up too, as in MCTS-Solver.

use super::playout::{self, LeafEvaluator};
use super::tree::{NodeId, ROOT, Tree};
use super::uct;
use crate::game::PositionHistory;
use crate::hardware::accelerated;
use crate::search::SearchError;
use crate::{Game, MoveList, Player, Random, Referee, Score};

const RECENT_MOVES: usize = 1 << 12;

/// What the threads of a search have in common.
pub struct SharedState<'a, G: Game> {
    pub state: &'a Referee<G>,
    pub tree: &'a Tree,
    pub leaf_evaluator: Option<&'a LeafEvaluator<G>>,
    pub exploration: f64,
    pub max_depth: usize,
}

/// One thread's simulations.
pub struct Simulator<'a, G: Game> {
    shared: &'a SharedState<'a, G>,
    random: Random,
    positions: PositionHistory<G::Position>,
    /// The nodes from the root down, each with the player who chose it.
    path: Vec<(NodeId, Player)>,
    /// The moves of nodes that were visited lately, which saves listing their siblings again.
    recent_moves: Vec<Option<(u32, G::Move)>>,
    /// The largest reward seen, so that exploration keeps up with a game played for points.
    scale: f64,
}

impl<'a, G: Game> Simulator<'a, G> {
    pub fn new(shared: &'a SharedState<'a, G>, random: Random) -> Self {
        let positions = shared.state.positions().recent(Clone::clone);
        let recent_moves = vec![None; RECENT_MOVES];
        Self { shared, random, positions, path: Vec::new(), recent_moves, scale: 1.0 }
    }

    /// Runs one simulation, and returns how many plies deep it left the tree.
    pub fn simulate(&mut self) -> Result<u32, SearchError> {
        accelerated(
            #[inline(always)]
            || {
                let leaf = self.select_and_expand()?;
                let reward = self.evaluate_leaf(leaf)?;
                self.scale = self.scale.max(reward.abs());
                backpropagate(self.shared.tree, &self.path, reward);
                if self.shared.state.game().draw_rules().any() {
                    (1..self.path.len()).for_each(|_| self.positions.pop());
                }
                Ok(self.path.len() as u32 - 1)
            },
        )
    }

    /// Follows the UCT rule down to a node that is new or proven, and returns its position. A leaf
    /// gets its children on its second visit.
    #[inline(always)]
    fn select_and_expand(&mut self) -> Result<G::Position, SearchError> {
        let SharedState { state, tree, exploration, max_depth, .. } = *self.shared;
        let (game, mut position, mut id) = (state.game(), state.position().clone(), ROOT);
        self.path.clear();
        self.path.push((ROOT, state.to_move()));
        loop {
            let node = tree.node(id);
            let mut children = node.children();
            let is_new = node.visits() == 0 && id != ROOT;
            tree.add_visit(id);
            if is_new || node.proof().is_some() || self.path.len() > max_depth {
                return Ok(position);
            }
            if children.is_empty() {
                // Another thread may be on its first visit, and yet to find that the game is over.
                if self.game_over_score(&position)?.is_some() {
                    return Ok(position);
                }
                children = tree.expand(id, game.count_moves(&position));
                if children.is_empty() {
                    return Ok(position);
                }
            }
            let exploration = exploration * self.scale;
            let index = uct::select(tree, node, children.clone(), exploration, &mut self.random);
            id = children.start + index;
            self.path.push((id, game.to_move(&position)));
            let mv = self.nth_move(&position, index, id);
            position = self.play(&position, mv);
        }
    }

    /// The move at `index` among those of `position`, which leads to `child`.
    #[inline(always)]
    fn nth_move(&mut self, position: &G::Position, index: usize, child: NodeId) -> G::Move {
        match &mut self.recent_moves[child % RECENT_MOVES] {
            Some((id, mv)) if *id == child as u32 => *mv,
            slot => {
                let mut moves = MoveList::new();
                self.shared.state.game().moves(position, &mut moves);
                slot.insert((child as u32, moves[index])).1
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, position: &G::Position, mv: G::Move) -> G::Position {
        let game = self.shared.state.game();
        let next = game.play(position, mv);
        if game.draw_rules().any() {
            self.positions.push(next.clone(), game.progress(position, mv));
        }
        next
    }

    /// The first player's reward at the end of the path: exact if it is proven, or else a
    /// playout's.
    #[inline(always)]
    fn evaluate_leaf(&mut self, leaf: G::Position) -> Result<f64, SearchError> {
        let SharedState { state, tree, leaf_evaluator, .. } = *self.shared;
        let (game, (id, chooser)) = (state.game(), self.path[self.path.len() - 1]);
        if let Some(score) = tree.node(id).proof() {
            return Ok(uct::reward(seen_by(chooser, score)));
        }
        let wins_at_once = || {
            let wins = game.winning_move(&leaf).map(|mv| game.play(&leaf, mv));
            let is_for_points = wins.as_ref().is_some_and(|won| game.payoff(won).is_some());
            wins.filter(|_| !is_for_points).map(|_| seen_by(game.to_move(&leaf), Score::Win(1)))
        };
        if let Some(score) = self.game_over_score(&leaf)?.or_else(wins_at_once) {
            tree.node(id).prove(seen_by(chooser, score));
            return Ok(uct::reward(score));
        }
        playout::play_out(
            game,
            leaf,
            self.positions.halfmove_clock(),
            leaf_evaluator,
            &mut self.random,
        )
    }

    /// The first player's score if the game is over. A node is reached by one line only, so the
    /// draws by history are exactly the referee's, and proofs hold in later searches too.
    #[inline(always)]
    fn game_over_score(&self, position: &G::Position) -> Result<Option<Score>, SearchError> {
        let game = self.shared.state.game();
        let rules = game.draw_rules();
        let is_drawn = || rules.any() && self.positions.draw_in_search(rules, 0).is_some();
        Ok(playout::first_players_terminal_score(game, position)?
            .or_else(|| is_drawn().then_some(Score::Value(0.0))))
    }

    /// Proves each move of the root that ends the game, so that no win at once is ever missed.
    pub fn prove_terminal_children(&mut self, moves: &[G::Move]) -> Result<(), SearchError> {
        let SharedState { state, tree, .. } = *self.shared;
        let root = tree.node(ROOT);
        for (&mv, child) in moves.iter().zip(tree.nodes(root.children())) {
            let next = self.play(state.position(), mv);
            if let Some(score) = self.game_over_score(&next)? {
                child.prove(seen_by(state.to_move(), score));
            }
            if state.game().draw_rules().any() {
                self.positions.pop();
            }
        }
        Ok(())
    }
}

/// Adds the first player's `reward` to each node of `path`. Then, from the leaf up, proves each
/// parent whose children now decide it.
fn backpropagate(tree: &Tree, path: &[(NodeId, Player)], reward: f64) {
    for &(id, chooser) in path {
        tree.add_reward(id, [reward, -reward][chooser.index()]);
    }
    for pair in path.windows(2).rev() {
        let [(parent, chooser), (child, mover)] = [pair[0], pair[1]];
        let parent = tree.node(parent);
        let proof = tree.node(child).proof().and_then(|_| uct::proof_from_children(tree, parent));
        let Some(score) = proof else { return };
        // After an extra turn the same player chose both moves.
        parent.prove(if chooser == mover { score } else { -score });
    }
}

/// Turns the first player's score into that of `player`, or back.
#[inline(always)]
pub fn seen_by(player: Player, score: Score) -> Score {
    if player == Player::First { score } else { -score }
}
