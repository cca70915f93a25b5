//! One thread of the engine, and the step from a position to the next.

use super::Techniques;
use super::ordering::Experience;
use super::points::{Basis, Judgement, win_at};
use super::table::Table;
use crate::eval::{MAX_VALUE, Oracle, terminal_score};
use crate::game::PositionHistory;
use crate::hardware::{BusyMoves, Instant};
use crate::limits::{NodeCounter, Stopped};
use crate::search::SearchError;
use crate::{Evaluator, Game, Limits, MAX_DEPTH, MoveList, Referee, Score};

pub type Judged = Result<Judgement, Stopped>;

/// What all threads of one search have in common.
pub struct Shared<'a, G: Game, E> {
    pub state: &'a Referee<G>,
    pub root_moves: MoveList<G::Move>,
    pub evaluator: &'a E,
    /// The evaluator's, or 0.
    pub scale: i32,
    pub oracle: Option<&'a dyn Oracle<G>>,
    pub table: &'a Table,
    /// Changes every key, to hide the entries of searches that knew another history.
    pub salt: u64,
    pub near_repetition: bool,
    pub busy_moves: Option<BusyMoves>,
    pub techniques: Techniques,
    pub began: Instant,
}

/// Where a node is in the tree, and which of its scores matter.
#[derive(Clone, Copy)]
pub struct Task {
    pub ply: u32,
    /// Plies to go; at 0 and below, only noisy moves are searched.
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

pub struct Worker<'a, G: Game, E> {
    pub shared: &'a Shared<'a, G, E>,
    pub game: &'a G,
    pub techniques: Techniques,
    pub experience: Box<Experience>,
    pub positions: PositionHistory<u64>,
    pub node_counter: NodeCounter,
    pub leaves: u64,
    /// The root's best move so far, and what it is worth.
    pub root_best: Option<(G::Move, Judgement)>,
    pub error: Option<SearchError>,
    /// Distances fall along an oracle's line, so one of up to this many plies cannot run into a
    /// position that would draw by repetition.
    safe_plies: u32,
}

impl<'a, G: Game, E: Evaluator<G, Value = i32>> Worker<'a, G, E> {
    pub fn new(shared: &'a Shared<'a, G, E>, limits: &Limits) -> Self {
        let game = shared.state.game();
        let distance = |position| shared.oracle?.probe(game, position)?.plies();
        let distances =
            shared.state.positions().one_repeat_from_draw(game.draw_rules()).filter_map(distance);
        Self {
            shared,
            game,
            techniques: shared.techniques,
            experience: Experience::new(),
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

    /// What `mv` is worth to the player who makes it. `task` has the child's ply and depth, and
    /// the mover's window.
    #[inline(always)]
    pub fn try_move(&mut self, position: &G::Position, mv: G::Move, task: Task) -> Judged {
        self.node_counter.visit()?;
        let game = self.game;
        let child = game.play(position, mv);
        let moves_again = game.to_move(&child) == game.to_move(position);
        let task =
            if moves_again { task } else { Task { alpha: -task.beta, beta: -task.alpha, ..task } };
        if task.depth > 1 {
            self.shared.table.prefetch(self.table_key(&child));
        }
        let rules = game.draw_rules();
        let judgement = if let Some(score) = terminal_score(game, &child, task.ply) {
            self.finished(&child, score)?
        } else {
            if rules.any() {
                self.positions.push(game.key(&child), game.progress(position, mv));
            }
            let judgement = self.unfinished(&child, task)?;
            if rules.any() {
                self.positions.pop();
            }
            judgement
        };
        Ok(if moves_again { judgement } else { -judgement })
    }

    #[inline(always)]
    fn unfinished(&mut self, position: &G::Position, task: Task) -> Judged {
        let rules = self.game.draw_rules();
        if rules.any()
            && let Some(draw) = self.positions.draw_in_search(rules, task.ply)
        {
            self.leaves += 1;
            let earliest_ply = (i64::from(task.ply) - i64::from(draw.plies_back)).max(-1) as i16;
            return Ok(Judgement { points: 0, basis: Basis { earliest_ply, guessed: false } });
        }
        if let Some(oracle) = self.shared.oracle
            && let Some(score) = oracle.probe(self.game, position)
            && (task.depth <= 0 || score.plies().is_none_or(|plies| plies <= self.safe_plies))
        {
            return Ok(self.known(score, task.ply));
        }
        if task.ply >= MAX_DEPTH || (task.depth <= 0 && !self.techniques.quiescence) {
            Ok(self.evaluate(position))
        } else if task.depth <= 0 {
            self.quiesce(position, task)
        } else {
            self.search(position, task)
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &G::Position) -> Judgement {
        self.leaves += 1;
        let points = self.shared.evaluator.evaluate(self.game, position);
        Judgement::guess(points.clamp(-MAX_VALUE, MAX_VALUE))
    }

    #[inline(always)]
    fn finished(&mut self, position: &G::Position, score: Score) -> Judged {
        self.leaves += 1;
        let points = match score {
            Score::Loss(ply) => -win_at(ply),
            Score::Win(ply) => win_at(ply),
            Score::Value(payoff) if f64::from(payoff as i32) == payoff => payoff as i32,
            Score::Value(payoff) => return self.fail(bad_payoff(payoff, position)),
        };
        Ok(Judgement::fact(points))
    }

    /// An oracle ignores history. Where that could spoil a win, it counts as the best of guesses.
    fn known(&mut self, score: Score<i32>, ply: u32) -> Judgement {
        self.leaves += 1;
        let (sign, plies) = match score {
            Score::Loss(plies) => (-1, plies),
            Score::Value(points) => return Judgement::fact(points.clamp(-MAX_VALUE, MAX_VALUE)),
            Score::Win(plies) => (1, plies),
        };
        if plies <= self.plies_left() && plies <= self.safe_plies {
            Judgement::fact(sign * win_at(ply + plies))
        } else {
            Judgement::guess(sign * (MAX_VALUE - (ply + plies) as i32))
        }
    }

    #[cold]
    pub fn fail(&mut self, error: SearchError) -> Judged {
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
