use ahash::AHashMap;

use super::log::Log;
use super::{Cap, Kind, Look, Trace, look_of, max_player, numbered};
use crate::search::{Algorithm, Bound, Leaf, Observer, SearchError, Textbook, Window};
use crate::{Definition, Evaluator, Game, Limits, Player, Referee, Score};

impl Trace {
    /// Runs `search` on `state` and records what it does.
    pub fn record<G: Game, E: Evaluator<G>>(
        definition: &Definition<G>,
        state: &Referee<G>,
        search: &mut Textbook<G, E>,
        limits: &Limits,
        cap: Cap,
    ) -> Result<Self, SearchError> {
        let mut recorder = Recorder {
            game: state.game(),
            max: max_player(state),
            log: Log::new(cap),
            positions: AHashMap::new(),
            moves: Vec::new(),
            ply: 0,
        };
        let report = search.observe(state, limits, &mut recorder)?;
        // No search begins in a finished game, or once it is stopped.
        if recorder.positions.is_empty() {
            recorder.enter(None, state.position(), 0, Window::FULL);
            if state.outcome().is_some() {
                recorder.leaf(Leaf::Finished);
                recorder.leave(report.score);
            }
        }
        let mut trace = Trace::new(state, &report);
        let has_windows = !matches!(search.algorithm(), Algorithm::Minimax | Algorithm::Memo);
        recorder.log.finish(has_windows, &mut trace);

        let mut positions = vec![state.position(); recorder.positions.len()];
        recorder.positions.iter().for_each(|(position, &index)| positions[index] = position);
        trace.add_looks(positions.len(), &|index| look_of(definition, positions[index]));
        if let Some(place) = numbered::place(state) {
            numbered::complete(&mut trace, place, cap);
        }
        Ok(trace)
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
    game: &'a G,
    max: Player,
    log: Log,
    /// A number for the position of each node that was kept. It serves as the node's look until
    /// the search is over, since the cap may yet drop the node.
    positions: AHashMap<G::Position, usize>,
    /// The moves of the open node at each ply.
    moves: Vec<Vec<G::Move>>,
    ply: usize,
}

impl<G: Game> Observer<G> for Recorder<'_, G> {
    fn enter(&mut self, mv: Option<G::Move>, position: &G::Position, depth: u32, window: Window) {
        self.ply += 1;
        if let Some(node) = self.log.enter(self.game.to_move(position) == self.max, depth, window) {
            node.mv = mv.map(|mv| mv.to_string());
            let next = self.positions.len();
            self.positions.entry(position.clone()).or_insert(next);
        }
        self.log.node().look = self.positions.get(position).copied();
    }

    fn leaf(&mut self, kind: Leaf) {
        self.log.node().kind = Kind::Leaf(kind);
    }

    fn recall(&mut self, bound: Bound) {
        self.log.recall(bound);
    }

    fn expand(&mut self, moves: &[G::Move]) {
        self.moves.truncate(self.ply - 1);
        self.moves.push(moves.to_vec());
    }

    fn improve(&mut self, _: G::Move, _: Score) {
        self.log.improve();
    }

    fn cut(&mut self) {
        let moves = &self.moves[self.ply - 1];
        self.log.cut(moves.len(), &|index| moves[index].to_string());
    }

    fn store(&mut self, bound: Bound) {
        self.log.store(bound);
    }

    fn leave(&mut self, score: Score) {
        self.ply -= 1;
        self.log.leave(score);
    }
}
