//! One thread of the engine, and the step from a position to the next.

use super::Techniques;
use super::ordering::MoveHistory;
use super::score::{DependsOn, NodeScore, win_at};
use super::table::TranspositionTable;
use crate::eval::{MAX_VALUE, Oracle, terminal_score};
use crate::game::PositionHistory;
use crate::hardware::{BusyMoves, Instant};
use crate::limits::{NodeCounter, Stopped};
use crate::search::SearchError;
use crate::{Evaluator, Game, Limits, MAX_DEPTH, MoveList, Referee, Score};

pub type SearchResult = Result<NodeScore, Stopped>;

/// What all threads of one search have in common.
pub struct SharedState<'a, G: Game, E> {
    pub state: &'a Referee<G>,
    pub root_moves: MoveList<G::Move>,
    pub evaluator: &'a E,
    /// The evaluator's scale, or 0 if it states none.
    pub scale: i32,
    pub oracle: Option<&'a dyn Oracle<G>>,
    pub table: &'a TranspositionTable,
    /// Xored into every key. Near a draw by repetition it is new for each search, so that entries
    /// which were stored with another history are not found.
    pub salt: u64,
    pub near_repetition: bool,
    pub busy_moves: Option<BusyMoves>,
    pub techniques: Techniques,
    pub began: Instant,
}

/// The arguments of a search of one node: its distance from the root, its depth and its window.
#[derive(Clone, Copy)]
pub struct NodeParams {
    pub ply: u32,
    /// Plies to go; at 0 and below, only noisy moves are searched.
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

pub struct Worker<'a, G: Game, E> {
    pub shared: &'a SharedState<'a, G, E>,
    pub game: &'a G,
    pub techniques: Techniques,
    pub move_history: Box<MoveHistory>,
    pub positions: PositionHistory<u64>,
    pub node_counter: NodeCounter,
    pub leaves: u64,
    /// The root's best move so far, and what it is worth.
    pub root_best: Option<(G::Move, NodeScore)>,
    pub error: Option<SearchError>,
    /// An oracle's win of up to this many plies is safe from a draw by repetition. The distance
    /// falls with each move of such a win, so it never reaches a position with a longer one.
    safe_plies: u32,
}

impl<'a, G: Game, E: Evaluator<G, Value = i32>> Worker<'a, G, E> {
    pub fn new(shared: &'a SharedState<'a, G, E>, limits: &Limits) -> Self {
        let game = shared.state.game();
        let distance = |position| shared.oracle?.probe(game, position)?.plies();
        let distances =
            shared.state.positions().one_repeat_from_draw(game.draw_rules()).filter_map(distance);
        Self {
            shared,
            game,
            techniques: shared.techniques,
            move_history: MoveHistory::new(),
            positions: shared.state.positions().recent(|position| game.key(position)),
            node_counter: NodeCounter::new(limits, shared.began),
            leaves: 0,
            root_best: None,
            error: None,
            safe_plies: distances.min().unwrap_or(u32::MAX),
        }
    }

    #[inline(always)]
    pub fn table_key(&self, position: &G::Position) -> u64 {
        self.game.key(position) ^ self.shared.salt
    }

    #[inline(always)]
    pub fn plies_left(&self) -> u32 {
        self.game.draw_rules().plies_left(self.positions.halfmove_clock()).unwrap_or(u32::MAX)
    }

    /// Whether the next move cannot end the game by a draw rule.
    #[inline(always)]
    pub fn no_draw_is_near(&self) -> bool {
        self.plies_left() > 1 && !self.shared.near_repetition
    }

    /// The negamax step: makes `mv`, searches the child, and returns its score for the player who
    /// moved. `node` has the child's ply and depth, and the mover's window. The window and the
    /// score are negated only if the turn passes.
    #[inline(always)]
    pub fn search_child(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        node: NodeParams,
    ) -> SearchResult {
        self.node_counter.visit()?;
        let game = self.game;
        let child = game.play(position, mv);
        let moves_again = game.to_move(&child) == game.to_move(position);
        let node = if moves_again {
            node
        } else {
            NodeParams { alpha: -node.beta, beta: -node.alpha, ..node }
        };
        if node.depth > 1 {
            self.shared.table.prefetch(self.table_key(&child));
        }
        let rules = game.draw_rules();
        let score = if let Some(score) = terminal_score(game, &child, node.ply) {
            self.score_terminal(&child, score)?
        } else {
            if rules.any() {
                self.positions.push(game.key(&child), game.progress(position, mv));
            }
            let score = self.search_non_terminal(&child, node)?;
            if rules.any() {
                self.positions.pop();
            }
            score
        };
        Ok(if moves_again { score } else { -score })
    }

    #[inline(always)]
    fn search_non_terminal(&mut self, position: &G::Position, node: NodeParams) -> SearchResult {
        let rules = self.game.draw_rules();
        if rules.any()
            && let Some(draw) = self.positions.draw_in_search(rules, node.ply)
        {
            self.leaves += 1;
            let earliest_ply = (i64::from(node.ply) - i64::from(draw.plies_back)).max(-1) as i16;
            return Ok(NodeScore {
                value: 0,
                depends_on: DependsOn { earliest_ply, heuristic: false },
            });
        }
        if let Some(oracle) = self.shared.oracle
            && let Some(score) = oracle.probe(self.game, position)
            && (node.depth <= 0 || score.plies().is_none_or(|plies| plies <= self.safe_plies))
        {
            return Ok(self.score_from_oracle(score, node.ply));
        }
        if node.ply >= MAX_DEPTH || (node.depth <= 0 && !self.techniques.quiescence) {
            Ok(self.evaluate(position))
        } else if node.depth <= 0 {
            self.quiesce(position, node)
        } else {
            self.search(position, node)
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &G::Position) -> NodeScore {
        self.leaves += 1;
        let value = self.shared.evaluator.evaluate(self.game, position);
        NodeScore::heuristic(value.clamp(-MAX_VALUE, MAX_VALUE))
    }

    #[inline(always)]
    fn score_terminal(&mut self, position: &G::Position, score: Score) -> SearchResult {
        self.leaves += 1;
        let value = match score {
            Score::Loss(ply) => -win_at(ply),
            Score::Win(ply) => win_at(ply),
            Score::Value(payoff) if f64::from(payoff as i32) == payoff => payoff as i32,
            Score::Value(payoff) => return self.fail(bad_payoff(payoff, position)),
        };
        Ok(NodeScore::proven(value))
    }

    /// An oracle ignores draws by history. Where one could spoil its win or loss, that is not taken
    /// as proven, but as a heuristic value at the far end of the range.
    fn score_from_oracle(&mut self, score: Score<i32>, ply: u32) -> NodeScore {
        self.leaves += 1;
        let (sign, plies) = match score {
            Score::Loss(plies) => (-1, plies),
            Score::Value(value) => return NodeScore::proven(value.clamp(-MAX_VALUE, MAX_VALUE)),
            Score::Win(plies) => (1, plies),
        };
        if plies <= self.plies_left() && plies <= self.safe_plies {
            NodeScore::proven(sign * win_at(ply + plies))
        } else {
            NodeScore::heuristic(sign * (MAX_VALUE - (ply + plies) as i32))
        }
    }

    #[cold]
    pub fn fail(&mut self, error: SearchError) -> SearchResult {
        self.error = Some(error);
        Err(Stopped)
    }
}

/// The error for a payoff that is not a whole number.
#[cold]
fn bad_payoff(payoff: f64, position: &dyn std::fmt::Debug) -> SearchError {
    if payoff.is_nan() {
        SearchError::not_a_number(position)
    } else {
        SearchError::FractionalPayoff(payoff.to_string())
    }
}
