//! The bookkeeping that all textbook searches share, so that each shows only its own idea.

use num_traits::{NumCast, Zero};

use super::memory::{Entry, Memory};
use crate::eval::terminal_score;
use crate::eval::{MAX_VALUE, Value};
use crate::game::PositionHistory;
use crate::hardware::Instant;
use crate::limits::{NodeCounter, Stopped};
use crate::search::{Bound, Leaf, Observer, Report, SearchError, Window};
use crate::{Evaluator, Game, Limits, MAX_DEPTH, MoveList, Referee, Score};

/// A score for the side to move, with wins counted from the root, unless the search had to end.
pub type Scored<V> = Result<Score<V>, Stopped>;

type Order<W, G> = fn(&W, &<G as Game>::Position, u32, &mut [<G as Game>::Move]);

/// One search on its way through the tree.
pub struct Walk<'a, G: Game, E: Evaluator<G>, O> {
    setting: Setting<'a, G, E, O>,
    /// Reorders a node's moves, given its position and depth.
    pub order: Option<Order<Self, G>>,
    trail: PositionHistory<G::Position>,
    frames: Vec<Frame<G::Move>>,
    ply: usize,
    root_depth: u32,
    began: Instant,
    meter: NodeCounter,
    leaves: u64,
    doubts: Doubts,
    /// The answer of the deepest finished iteration.
    answer: Option<Report<G::Move>>,
    error: Option<SearchError>,
}

/// What a walk works with.
pub struct Setting<'a, G: Game, E: Evaluator<G>, O> {
    pub state: &'a Referee<G>,
    pub root_moves: MoveList<G::Move>,
    pub evaluator: &'a E,
    pub memory: &'a mut Memory<G, E::Value>,
    pub observer: &'a mut O,
    pub on_progress: &'a mut dyn FnMut(&Report<G::Move>),
}

/// Running counts of what makes a score less than a fact about its position.
#[derive(Clone, Copy, Default)]
struct Doubts {
    guesses: u64,
    history_draws: u64,
}

struct Frame<M> {
    line: Vec<M>,
    doubts_on_entry: Doubts,
}

impl<'a, G: Game, E: Evaluator<G>, O: Observer<G>> Walk<'a, G, E, O> {
    pub fn new(setting: Setting<'a, G, E, O>, limits: &Limits) -> Self {
        let began = Instant::now();
        Self {
            trail: setting.state.positions().recent(Clone::clone),
            setting,
            order: None,
            frames: Vec::new(),
            ply: 0,
            root_depth: 0,
            began,
            meter: NodeCounter::new(limits, began),
            leaves: 0,
            doubts: Doubts::default(),
            answer: None,
            error: None,
        }
    }

    #[inline]
    fn game(&self) -> &'a G {
        self.setting.state.game()
    }

    /// The score of a node that needs no search: a finished game, a draw by history, or a guess
    /// where the depth is used up.
    #[inline]
    pub fn leaf_score(
        &mut self,
        position: &G::Position,
        depth: u32,
    ) -> Result<Option<Score<E::Value>>, Stopped> {
        let (game, ply) = (self.game(), self.ply as u32);
        let rules = game.draw_rules();
        let (kind, score) = if let Some(score) = terminal_score(game, position, ply) {
            let score = match score {
                Score::Loss(plies) => Score::Loss(plies),
                Score::Value(payoff) => Score::Value(self.payoff_as_value(payoff, position)?),
                Score::Win(plies) => Score::Win(plies),
            };
            (Leaf::Finished, score)
        } else if ply > 0 && rules.any() && self.trail.draw_in_search(rules, ply).is_some() {
            self.doubts.history_draws += 1;
            (Leaf::DrawnByHistory, Score::Value(E::Value::zero()))
        } else if depth == 0 {
            self.doubts.guesses += 1;
            let guess = clamped(self.setting.evaluator.evaluate(game, position));
            let guess = guess.ok_or_else(|| self.fail(SearchError::not_a_number(position)))?;
            (Leaf::Horizon, Score::Value(guess))
        } else {
            return Ok(None);
        };
        self.leaves += 1;
        self.setting.observer.leaf(kind);
        Ok(Some(score))
    }

    /// The moves of a node that is no leaf.
    #[inline]
    pub fn moves(
        &mut self,
        position: &G::Position,
        depth: u32,
    ) -> Result<MoveList<G::Move>, Stopped> {
        let mut moves = MoveList::new();
        match self.ply {
            0 => moves.extend_from_slice(&self.setting.root_moves),
            _ => self.game().moves(position, &mut moves),
        }
        if moves.is_empty() {
            return Err(self.fail(SearchError::no_moves(position)));
        }
        if let Some(order) = self.order {
            order(self, position, depth, &mut moves);
        }
        self.setting.observer.expand(&moves);
        Ok(moves)
    }

    /// What `mv` is worth to the player who makes it, given a search of the position after it.
    #[inline]
    pub fn after(
        &mut self,
        position: &G::Position,
        mv: G::Move,
        search: impl FnOnce(&mut Self, &G::Position) -> Scored<E::Value>,
    ) -> Scored<E::Value> {
        self.within(Window::FULL, position, mv, |walk, child, _| search(walk, child))
    }

    /// Like [`after`](Self::after), with a window. Window and score change sides only if the turn
    /// does.
    #[inline]
    pub fn within(
        &mut self,
        window: Window<E::Value>,
        position: &G::Position,
        mv: G::Move,
        search: impl FnOnce(&mut Self, &G::Position, Window<E::Value>) -> Scored<E::Value>,
    ) -> Scored<E::Value> {
        let game = self.game();
        let child = game.play(position, mv);
        let moves_again = game.to_move(&child) == game.to_move(position);
        let window = if moves_again { window } else { -window };
        let keeps_trail = game.draw_rules().any();
        if keeps_trail {
            self.trail.push(child.clone(), game.progress(position, mv));
        }
        self.ply += 1;
        self.enter(Some(mv), &child, window)?;
        let score = search(self, &child, window)?;
        self.setting.observer.leave(score.to_float());
        self.ply -= 1;
        if keeps_trail {
            self.trail.pop();
        }
        Ok(if moves_again { score } else { -score })
    }

    #[inline]
    fn enter(
        &mut self,
        mv: Option<G::Move>,
        position: &G::Position,
        window: Window<E::Value>,
    ) -> Result<(), Stopped> {
        self.meter.visit()?;
        if self.ply == self.frames.len() {
            self.frames.push(Frame { line: Vec::new(), doubts_on_entry: self.doubts });
        }
        let frame = &mut self.frames[self.ply];
        frame.line.clear();
        frame.doubts_on_entry = self.doubts;
        let depth = self.root_depth - self.ply as u32;
        self.setting.observer.enter(mv, position, depth, window.to_float());
        Ok(())
    }

    /// Makes `mv`, which was just searched, the node's best move. Hands `score` back.
    #[inline]
    pub fn prefer(&mut self, mv: G::Move, score: Score<E::Value>) -> Score<E::Value> {
        let (above, below) = self.frames.split_at_mut(self.ply + 1);
        let line = &mut above[self.ply].line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&below[0].line);
        self.setting.observer.improve(mv, score.to_float());
        score
    }

    #[inline]
    pub fn cut(&mut self) {
        self.setting.observer.cut();
    }

    /// A remembered score that answers the node: an exact one, or a bound outside `window`.
    #[inline]
    pub fn recall(
        &mut self,
        position: &G::Position,
        depth: u32,
        window: Window<E::Value>,
    ) -> Option<Score<E::Value>> {
        let plies_left = self.game().draw_rules().plies_left(self.trail.halfmove_clock());
        // The root needs a move, and near the move limit a position is no longer worth the same.
        if self.ply == 0 || plies_left.is_some_and(|left| left <= depth) {
            return None;
        }
        let entry = self.setting.memory.get(position, depth)?;
        let score = entry.score?.map_plies(|plies| plies + self.ply as u32);
        if entry.bound != Bound::Exact && entry.bound != window.bound(score) {
            return None;
        }
        self.doubts.guesses += entry.guessed as u64;
        self.setting.observer.recall(entry.bound);
        Some(score)
    }

    /// Stores the node's best move, and its score unless a draw by history had a part in it.
    #[inline]
    pub fn remember(
        &mut self,
        position: &G::Position,
        depth: u32,
        score: Score<E::Value>,
        bound: Bound,
    ) {
        let Frame { line, doubts_on_entry } = &self.frames[self.ply];
        let is_portable = self.doubts.history_draws == doubts_on_entry.history_draws;
        let entry = Entry {
            score: is_portable.then(|| score.map_plies(|plies| plies - self.ply as u32)),
            bound,
            best: line[0],
            guessed: self.doubts.guesses > doubts_on_entry.guesses,
        };
        if self.setting.memory.insert(position, depth, entry) && is_portable {
            self.setting.observer.store(bound);
        }
    }

    #[inline]
    pub fn remembered_move(&self, position: &G::Position, depth: u32) -> Option<G::Move> {
        self.setting.memory.get(position, depth).map(|entry| entry.best)
    }

    /// Runs `search` on the root and keeps its answer.
    pub fn iteration(
        &mut self,
        depth: u32,
        search: impl Fn(&mut Self, &G::Position, u32) -> Scored<E::Value>,
    ) -> Result<&Report<G::Move>, Stopped> {
        let root = self.setting.state.position();
        self.root_depth = depth;
        self.enter(None, root, Window::FULL)?;
        let score = search(self, root, depth)?.to_float();
        self.setting.observer.leave(score);
        let mut answer = self.counted(Report::new(self.full_line(), score));
        answer.depth = if depth == MAX_DEPTH { self.frames.len() as u32 - 1 } else { depth };
        if self.saw_every_end() {
            answer.mark_complete();
        }
        (self.setting.on_progress)(&answer);
        Ok(self.answer.insert(answer))
    }

    /// Whether the last iteration needed no guess, so that a deeper one would find the same.
    pub fn saw_every_end(&self) -> bool {
        self.doubts.guesses == self.frames[0].doubts_on_entry.guesses
    }

    /// The deepest answer, or else the best move so far, or else the first.
    pub fn finish(mut self) -> Result<Report<G::Move>, SearchError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let answer = self.answer.take().unwrap_or_else(|| {
            let so_far = self.frames.first().and_then(|root| root.line.first());
            let mv = so_far.or(self.setting.root_moves.first());
            Report::new(mv.into_iter().copied().collect(), Score::Value(0.0))
        });
        Ok(self.counted(answer))
    }

    fn counted(&self, report: Report<G::Move>) -> Report<G::Move> {
        let (nodes, leaves, elapsed) = (self.meter.nodes(), self.leaves, self.began.elapsed());
        let table_use = Some(self.setting.memory.share_used()).filter(|&share| share > 0.0);
        Report { nodes, leaves, elapsed, table_use, ..report }
    }

    /// The best line, continued from the table where a hit cut it short.
    fn full_line(&self) -> Vec<G::Move> {
        let mut state = self.setting.state.clone();
        let mut line = self.frames[0].line.clone();
        line.iter().for_each(|&mv| state.play_unchecked(mv));
        while let Some(entry) =
            self.setting.memory.get(state.position(), self.root_depth - line.len() as u32)
            && entry.bound == Bound::Exact
            && state.play(entry.best).is_ok()
        {
            line.push(entry.best);
        }
        line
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
