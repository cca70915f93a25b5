//! One thread of the engine, and the step from a position to the next.

use super::Techniques;
use super::costs::{Costs, PLAY};
use super::keys::{Keys, TableKey};
use super::ordering::{MoveHistory, NodeMoves};
use super::score::{DependsOn, NodeScore, win_at};
use super::table::TranspositionTable;
use crate::eval::{MAX_VALUE, Oracle, terminal_score};
use crate::game::{PositionHistory, Progress};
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
    pub keys: Keys,
    pub table: &'a TranspositionTable,
    /// Xored into every key. Near a draw by repetition it is new for each search, so that entries
    /// which were stored with another history are not found.
    pub salt: u64,
    pub near_repetition: bool,
    /// Whether the search may have to end before it reaches its depth.
    pub has_budget: bool,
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
    /// Whether the node is expected to cut off, and not to search all of its moves.
    pub expects_cutoff: bool,
}

impl NodeParams {
    /// Whether the node may lie on the best line, since its window is not a null window.
    #[inline(always)]
    pub fn is_pv(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

pub struct Worker<'a, G: Game, E> {
    pub shared: &'a SharedState<'a, G, E>,
    pub game: &'a G,
    pub keys: Keys,
    pub techniques: Techniques,
    pub move_history: Box<MoveHistory>,
    pub positions: PositionHistory<u64>,
    pub node_counter: NodeCounter,
    pub leaves: u64,
    pub costs: Costs,
    /// The work of listing moves so far.
    listing_work: u64,
    /// The bits of all evaluations so far.
    evaluation_bits: i32,
    /// The entries that this thread has added since it last told the table.
    pub new_entries: usize,
    pub spare_lists: Vec<Box<NodeMoves<G>>>,
    /// Room for the ranks of one node's moves.
    pub ranks: Vec<i32>,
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
            keys: shared.keys,
            techniques: shared.techniques,
            move_history: MoveHistory::new(),
            positions: shared.state.positions().recent(|position| shared.keys.hash(game, position)),
            node_counter: NodeCounter::new(limits, shared.began),
            leaves: 0,
            costs: Costs::new(),
            listing_work: 0,
            evaluation_bits: 0,
            new_entries: 0,
            spare_lists: Vec::new(),
            ranks: Vec::new(),
            root_best: None,
            error: None,
            safe_plies: distances.min().unwrap_or(u32::MAX),
        }
    }

    #[inline(always)]
    pub fn table_key(&self, position: &G::Position) -> u64 {
        self.keys.hash(self.game, position) ^ self.shared.salt
    }

    /// The work so far, in the unit of `costs.rs`.
    #[inline(always)]
    pub fn work(&self) -> u64 {
        PLAY * self.node_counter.nodes() + self.listing_work
    }

    /// Counts the work of a node that has listed so many `moves`.
    #[inline(always)]
    pub fn count_listing(&mut self, moves: usize) {
        self.listing_work += PLAY + self.keys.scan_work + moves as u64;
    }

    /// Whether every evaluation so far was 0, as in a game that has no evaluator.
    #[inline(always)]
    pub fn has_only_ties(&self) -> bool {
        self.evaluation_bits == 0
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

    /// Plays a move at the horizon or past it, and returns its score for the player who moved.
    #[inline(always)]
    pub fn search_leaf(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        node: NodeParams,
    ) -> SearchResult {
        self.search_child::<true>((position, mv), (&self.game.play(position, mv), 0), node)
    }

    /// The negamax step: searches the `position` that `mv` leads to, and returns its score for the
    /// player who moved. Its `hash` is 0 if that is not known yet. `node` has the child's ply and
    /// depth, and the mover's window. The window and the score are negated only if the turn passes.
    #[inline(always)]
    pub fn search_child<const IS_LEAF: bool>(
        &mut self,
        (parent, mv): (&G::Position, G::Move),
        (position, mut hash): (&G::Position, u64),
        node: NodeParams,
    ) -> SearchResult {
        self.node_counter.visit()?;
        let game = self.game;
        let moves_again = game.to_move(position) == game.to_move(parent);
        let node = if moves_again {
            NodeParams { expects_cutoff: !node.expects_cutoff, ..node }
        } else {
            NodeParams { alpha: -node.beta, beta: -node.alpha, ..node }
        };
        let score = if let Some(score) = terminal_score(game, position, node.ply) {
            self.score_terminal(position, score)?
        } else {
            let progress = self.progress_to_record::<IS_LEAF>(parent, mv);
            let uses_table = !IS_LEAF && (hash != 0 || self.uses_table(node));
            if hash == 0 && (uses_table || progress.is_some()) {
                hash = self.keys.hash(game, position);
            }
            let key = TableKey::new(if uses_table { hash ^ self.shared.salt } else { 0 });
            if let Some(progress) = progress {
                self.positions.push(hash, progress);
            }
            let score =
                self.search_non_terminal::<IS_LEAF>(position, key, node, progress.is_some())?;
            if progress.is_some() {
                self.positions.pop();
            }
            score
        };
        Ok(if moves_again { score } else { -score })
    }

    /// What `mv` means for the draw rules, if that can matter. It cannot where the line ends with a
    /// move that neither repeats a position nor reaches the move limit.
    #[inline(always)]
    fn progress_to_record<const IS_LEAF: bool>(
        &self,
        position: &G::Position,
        mv: G::Move,
    ) -> Option<Progress> {
        if !self.game.draw_rules().any() {
            return None;
        }
        let progress = self.game.progress(position, mv);
        let is_last = IS_LEAF && !self.techniques.quiescence && self.shared.oracle.is_none();
        let may_draw = match progress {
            Progress::Reversible => true,
            Progress::Irreversible => self.plies_left() <= 1,
            Progress::ResetsCounter => false,
        };
        (may_draw || !is_last).then_some(progress)
    }

    #[inline(always)]
    fn search_non_terminal<const IS_LEAF: bool>(
        &mut self,
        position: &G::Position,
        key: Option<TableKey>,
        node: NodeParams,
        may_draw: bool,
    ) -> SearchResult {
        let rules = self.game.draw_rules();
        if may_draw && let Some(draw) = self.positions.draw_in_search(rules, node.ply) {
            self.leaves += 1;
            return Ok(NodeScore {
                value: 0,
                depends_on: DependsOn::history(node.ply, draw.plies_back),
            });
        }
        if let Some(oracle) = self.shared.oracle
            && let Some(score) = oracle.probe(self.game, position)
            && (IS_LEAF || score.plies().is_none_or(|plies| plies <= self.safe_plies))
        {
            return Ok(self.score_from_oracle(score, node.ply));
        }
        if !IS_LEAF && node.ply < MAX_DEPTH {
            self.search(position, key, node)
        } else if IS_LEAF && node.ply < MAX_DEPTH && self.techniques.quiescence {
            self.quiesce(position, node)
        } else {
            Ok(self.evaluate(position))
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &G::Position) -> NodeScore {
        self.leaves += 1;
        let value = self.shared.evaluator.evaluate(self.game, position);
        self.evaluation_bits |= value;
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
