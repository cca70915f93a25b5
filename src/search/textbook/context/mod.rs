//! The bookkeeping at each node, which all textbook searches share so that each shows only its
//! own idea: limits, draws by history, the best line, the table and the observer.

use std::hint::cold_path;

use num_traits::{NumCast, Zero};

use super::transpositions::{TableEntry, TranspositionTable};
use crate::eval::{MAX_VALUE, Value, terminal_score};
use crate::game::PositionHistory;
use crate::hardware::Instant;
use crate::limits::{NodeCounter, Stopped};
use crate::search::{Bound, Leaf, Observer, Report, SearchError, Window};
use crate::{Evaluator, Game, Limits, MoveList, Referee, Score};

mod root;

pub use root::RootSearch;

/// Reorders a node's moves, given its position and depth.
type MoveOrdering<G, E> =
    fn(&SearchContext<G, E>, &<G as Game>::Position, u32, &mut [<G as Game>::Move]);

/// What a recursive search keeps beside its arguments.
///
/// Each call of the search is one node: it begins with [`enter`](Self::enter), and returns through
/// [`leave`](Self::leave). It calls [`note_move`](Self::note_move) before it searches a child. A
/// child or the root may be searched again with another window, and then counts as a new node.
///
/// Scores are for the side to move, with wins counted in plies from the root. A method that gives
/// [`Stopped`] ends the whole search, so pass that on with `?`.
pub struct SearchContext<'a, G: Game, E: Evaluator<G>> {
    setup: SearchSetup<'a, G, E>,
    game: &'a G,
    ordering: Option<MoveOrdering<G, E>>,
    positions: PositionHistory<G::Position>,
    /// One frame for each ply that has been reached.
    stack: Vec<Frame<G::Move>>,
    /// How many nodes were entered and not yet left.
    open: usize,
    /// The move that leads to the node to be entered next; `None` for the root.
    last_move: Option<G::Move>,
    /// Shows whether a child had children, so that a leaf need not touch the stack.
    open_at_last_entry: usize,
    began: Instant,
    counter: NodeCounter,
    leaves: u64,
    estimates: Estimates,
    root: root::Root<G::Move, E::Value>,
    error: Option<SearchError>,
}

/// What a search is given.
pub struct SearchSetup<'a, G: Game, E: Evaluator<G>> {
    pub state: &'a Referee<G>,
    pub root_moves: MoveList<G::Move>,
    pub evaluator: &'a E,
    pub table: &'a mut TranspositionTable<G, E::Value>,
    pub observer: Option<&'a mut dyn Observer<G>>,
    pub on_progress: &'a mut dyn FnMut(&Report<G::Move>),
}

/// Running counts of the scores that do not follow from the position and the rules alone.
#[derive(Clone, Copy, Default)]
struct Estimates {
    guesses: u64,
    history_draws: u64,
}

/// The open node at one ply.
struct Frame<M> {
    /// The move that led here.
    last_move: Option<M>,
    /// The best move so far, and the play expected after it.
    line: Vec<M>,
    estimates_before: Estimates,
}

impl<M> Frame<M> {
    fn new() -> Self {
        Self { last_move: None, line: Vec::new(), estimates_before: Estimates::default() }
    }
}

impl<'a, G: Game, E: Evaluator<G>> SearchContext<'a, G, E> {
    pub fn new(setup: SearchSetup<'a, G, E>, limits: &Limits) -> Self {
        let began = Instant::now();
        Self {
            game: setup.state.game(),
            positions: setup.state.positions().recent(Clone::clone),
            setup,
            ordering: None,
            stack: vec![Frame::new()],
            open: 0,
            last_move: None,
            open_at_last_entry: 0,
            began,
            counter: NodeCounter::new(limits, began),
            leaves: 0,
            estimates: Estimates::default(),
            root: root::Root::new(),
            error: None,
        }
    }

    /// The rules.
    #[inline]
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// Lets `ordering` rearrange what [`moves`](Self::moves) gives.
    pub fn order_moves_by(&mut self, ordering: MoveOrdering<G, E>) {
        self.ordering = Some(ordering);
    }

    /// Opens a node and counts it, unless a limit forbids that.
    #[inline(always)]
    pub fn enter(
        &mut self,
        position: &G::Position,
        depth: u32,
        window: Window<E::Value>,
    ) -> Result<(), Stopped> {
        self.counter.visit()?;
        let last_move = self.last_move;
        match last_move {
            None => self.enter_root(window.alpha),
            Some(mv) if self.game.draw_rules().any() => {
                self.positions
                    .push(position.clone(), self.game.progress(self.positions.current(), mv));
            }
            Some(_) => {}
        }
        self.tell(move |observer| observer.enter(last_move, position, depth, window.to_float()));
        self.open += 1;
        self.open_at_last_entry = self.open;
        Ok(())
    }

    /// Closes the node, and hands its `score` back to be returned.
    #[inline(always)]
    pub fn leave(&mut self, score: Score<E::Value>) -> Result<Score<E::Value>, Stopped> {
        self.tell(move |observer| observer.leave(score.to_float()));
        if self.open_at_last_entry > self.open {
            // The node had children. Its own move is the last again, in case it is searched again.
            self.last_move = self.stack[self.ply()].last_move;
            if self.open == 1 {
                self.leave_root(score);
            }
        }
        self.open -= 1;
        if self.game.draw_rules().any() && self.open > 0 {
            self.positions.pop();
        }
        Ok(score)
    }

    /// The score of a node that needs no search: a finished game, a draw by history, or a guess
    /// where the depth is used up.
    #[inline(always)]
    pub fn leaf_score(
        &mut self,
        position: &G::Position,
        depth: u32,
    ) -> Result<Option<Score<E::Value>>, Stopped> {
        let (game, ply) = (self.game, self.ply() as u32);
        let rules = game.draw_rules();
        let (kind, score) = if let Some(score) = terminal_score(game, position, ply) {
            let score = match score {
                Score::Loss(plies) => Score::Loss(plies),
                Score::Value(payoff) => Score::Value(self.payoff_as_value(payoff, position)?),
                Score::Win(plies) => Score::Win(plies),
            };
            (Leaf::Finished, score)
        } else if ply > 0 && rules.any() && self.positions.draw_in_search(rules, ply).is_some() {
            self.estimates.history_draws += 1;
            (Leaf::DrawnByHistory, Score::Value(E::Value::zero()))
        } else if depth == 0 {
            self.estimates.guesses += 1;
            let guess = clamped(self.setup.evaluator.evaluate(game, position));
            let guess = guess.ok_or_else(|| self.fail(SearchError::not_a_number(position)))?;
            (Leaf::Horizon, Score::Value(guess))
        } else {
            return Ok(None);
        };
        self.leaves += 1;
        self.tell(|observer| observer.leaf(kind));
        Ok(Some(score))
    }

    /// The moves of a node that is no leaf, in the order in which to try them.
    #[inline]
    pub fn moves(
        &mut self,
        position: &G::Position,
        depth: u32,
    ) -> Result<MoveList<G::Move>, Stopped> {
        let (ply, mut moves) = (self.ply(), MoveList::new());
        match ply {
            0 => moves.extend_from_slice(&self.setup.root_moves),
            _ => self.game.moves(position, &mut moves),
        }
        if moves.is_empty() {
            return Err(self.fail(SearchError::no_moves(position)));
        }
        if let Some(order) = self.ordering {
            order(self, position, depth, &mut moves);
        }
        let frame = &mut self.stack[ply];
        frame.line.clear();
        (frame.last_move, frame.estimates_before) = (self.last_move, self.estimates);
        if self.stack.len() == self.open {
            self.stack.push(Frame::new());
        }
        self.tell(|observer| observer.expand(&moves));
        Ok(moves)
    }

    /// Notes that the child to be searched next is the one after `mv`.
    #[inline(always)]
    pub fn note_move(&mut self, mv: G::Move) {
        self.last_move = Some(mv);
    }

    /// Notes that `mv`, which was just searched, is the node's best move so far.
    #[inline(always)]
    pub fn note_best(&mut self, mv: G::Move, score: Score<E::Value>) {
        let ply = self.ply();
        let (above, below) = self.stack.split_at_mut(ply + 1);
        let line = &mut above[ply].line;
        line.clear();
        line.push(mv);
        if self.open_at_last_entry > ply + 2 {
            line.extend_from_slice(&below[0].line);
        }
        self.tell(move |observer| observer.improve(mv, score.to_float()));
    }

    /// Notes that the node's other moves are skipped.
    #[inline(always)]
    pub fn note_cut(&mut self) {
        self.tell(|observer| observer.cut());
    }

    /// A score from the table that answers the node: an exact one, or a bound outside `window`.
    #[inline]
    pub fn probe(
        &mut self,
        position: &G::Position,
        depth: u32,
        window: Window<E::Value>,
    ) -> Option<Score<E::Value>> {
        let ply = self.ply() as u32;
        let plies_left = self.game.draw_rules().plies_left(self.positions.halfmove_clock());
        // The root needs a move, and near the move limit a position is no longer worth the same.
        if ply == 0 || plies_left.is_some_and(|left| left <= depth) {
            return None;
        }
        let entry = self.setup.table.probe(position, depth)?;
        let score = entry.score?.map_plies(|plies| plies + ply);
        if entry.bound != Bound::Exact && entry.bound != window.bound(score) {
            return None;
        }
        self.estimates.guesses += entry.guessed as u64;
        self.tell(|observer| observer.recall(entry.bound));
        Some(score)
    }

    /// Stores the node's best move, and its score unless a draw by history had a part in it.
    #[inline]
    pub fn store(
        &mut self,
        position: &G::Position,
        depth: u32,
        score: Score<E::Value>,
        bound: Bound,
    ) {
        let ply = self.ply();
        let Frame { line, estimates_before, .. } = &self.stack[ply];
        let holds_on_any_path = self.estimates.history_draws == estimates_before.history_draws;
        let entry = TableEntry {
            score: holds_on_any_path.then(|| score.map_plies(|plies| plies - ply as u32)),
            bound,
            best: line[0],
            guessed: self.estimates.guesses > estimates_before.guesses,
        };
        if self.setup.table.store(position, depth, entry) && holds_on_any_path {
            self.tell(|observer| observer.store(bound));
        }
    }

    /// The best move that a search of `position` to `depth` has stored.
    #[inline]
    pub fn stored_move(&self, position: &G::Position, depth: u32) -> Option<G::Move> {
        self.setup.table.probe(position, depth).map(|entry| entry.best)
    }

    /// How far the open node lies below the root.
    #[inline(always)]
    fn ply(&self) -> usize {
        self.open - 1
    }

    /// The observer sits behind a pointer, so that a search is compiled once, watched or not.
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce(&mut dyn Observer<G>)) {
        if let Some(observer) = &mut self.setup.observer {
            cold_path();
            event(*observer);
        }
    }

    fn payoff_as_value(&mut self, payoff: f64, at: &G::Position) -> Result<E::Value, Stopped> {
        let is_integer_type = NumCast::from(0.5).is_none_or(|half: E::Value| half.is_zero());
        match NumCast::from(payoff) {
            _ if payoff.is_nan() => Err(self.fail(SearchError::not_a_number(at))),
            Some(value) if !is_integer_type || payoff.fract() == 0.0 => Ok(value),
            _ => Err(self.fail(SearchError::FractionalPayoff(payoff.to_string()))),
        }
    }

    #[cold]
    fn fail(&mut self, error: SearchError) -> Stopped {
        self.error = Some(error);
        Stopped
    }
}

/// `guess` within [`MAX_VALUE`] and safe to negate, or `None` for NaN.
#[inline]
fn clamped<V: Value>(guess: V) -> Option<V> {
    let most = NumCast::from(MAX_VALUE).unwrap_or_else(V::max_value);
    guess.partial_cmp(&guess).map(|_| num_traits::clamp(guess, -most, most))
}
