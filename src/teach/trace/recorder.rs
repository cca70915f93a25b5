use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::log::Log;
use super::simulations::SimulationLog;
use super::{Cap, Look, Trace, chance, look_of, max_player, numbered};
use crate::search::{Bound, Leaf, Mcts, MctsNode, Observer, SearchError, Textbook, Window};
use crate::{Definition, Evaluator, Game, Limits, Player, Referee, Report, Score, Searcher};

impl Trace {
    /// Runs `search` on `state` and records what it does; `None` if the search
    /// [cannot be observed](Searcher::search_observed).
    pub fn record_any<G: Game>(
        definition: &Definition<G>,
        state: &Referee<G>,
        search: &mut dyn Searcher<G>,
        limits: &Limits,
        cap: Cap,
    ) -> Result<Option<Self>, SearchError> {
        let mut recorder = Recorder {
            definition,
            state,
            cap,
            max: max_player(state),
            log: Log::new(cap),
            positions: HashMap::default(),
            moves: Vec::new(),
            simulations: SimulationLog::new(),
            finished_tree: None,
        };
        let report = search.search_observed(state, limits, &mut recorder).transpose()?;
        Ok(report.map(|report| recorder.finish(&report, limits)))
    }

    /// [`record_any`](Self::record_any) for a textbook search.
    pub fn record<G: Game, E: Evaluator<G>>(
        definition: &Definition<G>,
        state: &Referee<G>,
        search: &mut Textbook<G, E>,
        limits: &Limits,
        cap: Cap,
    ) -> Result<Self, SearchError> {
        let trace = Self::record_any(definition, state, search, limits, cap)?;
        Ok(trace.expect("textbook searches can be observed"))
    }

    /// [`record_any`](Self::record_any) for the tuned Monte Carlo search: the tree that it has
    /// built, most visited moves first.
    pub fn record_mcts<G: Game>(
        definition: &Definition<G>,
        state: &Referee<G>,
        search: &mut Mcts<G>,
        limits: &Limits,
        cap: Cap,
    ) -> Result<Self, SearchError> {
        let trace = Self::record_any(definition, state, search, limits, cap)?;
        Ok(trace.expect("Monte Carlo tree search can be observed"))
    }

    /// Replaces the number of each node's position by its look, which `draw` gives once.
    fn add_looks(&mut self, positions: usize, draw: &dyn Fn(usize) -> Look) {
        let mut looks = vec![None; positions];
        for id in 0..self.nodes.len() {
            if let Some(index) = self.nodes[id].look {
                looks[index] = looks[index].or_else(|| self.add_look(&|| draw(index)));
                self.nodes[id].look = looks[index];
            }
        }
    }
}

struct Recorder<'a, G: Game> {
    definition: &'a Definition<G>,
    state: &'a Referee<G>,
    cap: Cap,
    max: Player,
    log: Log,
    /// A number for the position of each node that was kept. It serves as the node's look until
    /// the search is over, since the cap may yet drop the node.
    positions: HashMap<G::Position, usize>,
    /// The moves of the open node at each ply.
    moves: Vec<Vec<G::Move>>,
    simulations: SimulationLog<G>,
    finished_tree: Option<Trace>,
}

impl<G: Game> Recorder<'_, G> {
    fn finish(mut self, report: &Report<G::Move>, limits: &Limits) -> Trace {
        let (definition, state, cap) = (self.definition, self.state, self.cap);
        let mut trace = match self.finished_tree.take() {
            Some(trace) => trace,
            None if self.simulations.is_empty() => self.visited_tree(report),
            None => self.simulations.finish(definition, state, report, cap),
        };
        trace.complete(numbered::place(state), cap);
        trace.note_interruption(limits);
        trace
    }

    fn visited_tree(mut self, report: &Report<G::Move>) -> Trace {
        let state = self.state;
        // No search begins in a finished game, or once it is stopped.
        if self.positions.is_empty() {
            self.enter(None, state.position(), 0, Window::FULL);
            if state.outcome().is_some() {
                self.leaf(Leaf::Finished);
                self.leave(report.score);
            }
        }
        let mut trace = Trace::new(state, report);
        self.log.finish(&mut trace);
        let mut positions = vec![state.position(); self.positions.len()];
        self.positions.iter().for_each(|(position, &index)| positions[index] = position);
        trace.add_looks(positions.len(), &|index| look_of(self.definition, positions[index]));
        trace
    }
}

impl<G: Game> Observer<G> for Recorder<'_, G> {
    fn enter(&mut self, mv: Option<G::Move>, position: &G::Position, depth: u32, window: Window) {
        // A search may try its moves in any order, and any of them twice.
        let index = self.moves.last_mut().zip(mv).map_or(0, |(moves, mv)| {
            moves.iter().position(|&other| other == mv).unwrap_or_else(|| {
                moves.push(mv);
                moves.len() - 1
            })
        });
        self.moves.push(Vec::new());
        let maximises = self.state.game().to_move(position) == self.max;
        if let Some(node) = self.log.enter(index, maximises, depth, window) {
            node.mv = mv.map(|mv| mv.to_string());
            node.is_chance = !chance::outcomes(self.state.game(), position).is_empty();
            let next = self.positions.len();
            self.positions.entry(position.clone()).or_insert(next);
        }
        self.log.node().look = self.positions.get(position).copied();
    }

    fn leaf(&mut self, kind: Leaf) {
        self.log.leaf(kind);
    }

    fn recall(&mut self, bound: Bound) {
        self.log.recall(bound);
    }

    fn expand(&mut self, moves: &[G::Move]) {
        self.moves.pop();
        self.moves.push(moves.to_vec());
        self.log.expand(moves.len());
    }

    fn chance(&mut self, probabilities: &[f64], bounds: RangeInclusive<f64>) {
        let moves = self.moves.last().map_or(&[][..], Vec::as_slice);
        let outcomes =
            || moves.iter().map(ToString::to_string).zip(probabilities.to_vec()).collect();
        self.log.chance(&outcomes, bounds.into_inner().into());
    }

    fn improve(&mut self, _: G::Move, _: Score) {
        self.log.improve();
    }

    fn cut(&mut self) {
        if let Some(moves) = self.moves.last() {
            self.log.cut(&|index| moves[index].to_string());
        }
    }

    fn store(&mut self, bound: Bound) {
        self.log.store(bound);
    }

    fn leave(&mut self, score: Score) {
        if self.log.reaches_beta(score) {
            self.cut();
        }
        self.moves.pop();
        self.log.leave(score);
    }

    fn select(&mut self, mv: G::Move, priority: f64) {
        self.simulations.current.selected.push((mv, priority));
    }

    fn add_child(&mut self, mv: G::Move) {
        self.simulations.current.expanded = Some(mv);
    }

    fn play_out(&mut self, moves: &[G::Move]) {
        self.simulations.current.playout = moves.to_vec();
    }

    fn guess(&mut self, moves: &[G::Move], priors: &[f32]) {
        self.simulations.guess(moves, priors);
    }

    fn prove(&mut self, ply: usize, score: Score) {
        self.simulations.prove(ply, score);
    }

    fn back_up(&mut self, reward: f64) {
        self.simulations.back_up(if self.max == Player::First { reward } else { 0.0 - reward });
    }

    fn expect_windows(&mut self) {
        self.log.has_windows = true;
    }

    fn expect_strict_cuts(&mut self) {
        self.log.is_strict = true;
    }

    fn finished_tree(&mut self, root: Option<MctsNode<'_, G>>, report: &Report<G::Move>) {
        let mut trace = Trace::new(self.state, report);
        trace.add_mcts_tree(self.definition, self.state, root, self.cap);
        self.finished_tree = Some(trace);
    }
}
