//! What several topics share: the searchers under test, and small games.

use std::sync::Arc;

use plywise::eval::SharedEvaluator;
use plywise::game::portable_hash;
use plywise::search::{Algorithm, Engine, Textbook};
use plywise::{Definition, Game, Limits, MoveList, Outcome, Player, Referee, Report, Searcher};

pub type Named<G> = (String, Box<dyn Searcher<G>>);

/// Every textbook algorithm.
pub fn algorithms() -> Vec<Algorithm> {
    [Algorithm::ALL, &[Algorithm::NegaScout, Algorithm::Mtdf]].concat()
}

pub fn textbook_searchers<G: Game>(evaluator: &SharedEvaluator<G>) -> Vec<Named<G>> {
    let named = |&algorithm: &Algorithm| -> Named<G> {
        (algorithm.to_string(), Box::new(Textbook::new(algorithm, evaluator.clone())))
    };
    algorithms().iter().map(named).collect()
}

/// The textbook ladder, then the engine on one thread and on three.
pub fn all_searchers<G: Game>(evaluator: &SharedEvaluator<G>) -> Vec<Named<G>> {
    let mut searchers = textbook_searchers(evaluator);
    for threads in [1, 3] {
        let engine = Engine::new(evaluator.clone()).hash(1).threads(threads);
        searchers.push((format!("engine:threads={threads}"), Box::new(engine)));
    }
    searchers
}

/// An evaluator whose scores look random, so that ties hide no mistake.
pub fn scrambled<G: Game>() -> SharedEvaluator<G> {
    Arc::new(|_: &G, position: &G::Position| (portable_hash(position) % 199) as i32 - 99)
}

pub fn state<G: Game>(definition: &Definition<G>, position: &str, moves: &str) -> Referee<G> {
    let mut state = definition.read_position(position).unwrap();
    definition.play_moves(&mut state, moves).unwrap();
    state
}

/// A search to `depth`, with its moves as text.
pub fn search<G: Game>(
    searcher: &mut dyn Searcher<G>,
    state: &Referee<G>,
    depth: u32,
) -> Report<String> {
    searcher.search(state, &Limits::none().depth(depth)).unwrap().map_moves(ToString::to_string)
}

/// A game drawn from a seed. Positions are `(level, cell)` with few cells to a level, so lines
/// transpose. Any player may move twice, and any position may be finished.
#[derive(Clone, Copy, Debug)]
pub struct Maze {
    pub seed: u64,
    pub levels: u8,
    pub cells: u8,
    /// Whether a move may skip a level, so that a position recurs at different plies.
    pub skips: bool,
    /// The key keeps only these bits.
    pub key_mask: u64,
}

impl Maze {
    fn dice(&self, purpose: u8, position: (u8, u8), sides: u64) -> u64 {
        portable_hash(&(self.seed, purpose, position)) % sides
    }
}

impl Game for Maze {
    type Position = (u8, u8);
    type Move = u8;

    fn start(&self) -> (u8, u8) {
        (0, 0)
    }

    fn to_move(&self, &(level, cell): &(u8, u8)) -> Player {
        let is_extra_turn = self.dice(100, (level, cell), 5) == 0;
        Player::BOTH[usize::from((level % 2 == 1) != is_extra_turn)]
    }

    fn moves(&self, &position: &(u8, u8), out: &mut MoveList<u8>) {
        out.extend(0..=self.dice(101, position, 4) as u8);
    }

    fn play(&self, &position: &(u8, u8), mv: u8) -> (u8, u8) {
        assert!(u64::from(mv) <= self.dice(101, position, 4), "an illegal move was played");
        let skip = u8::from(self.skips && self.dice(50 + mv, position, 4) == 0);
        (position.0 + 1 + skip, self.dice(mv, position, self.cells.into()) as u8)
    }

    fn outcome(&self, &position: &(u8, u8)) -> Option<Outcome> {
        let is_over =
            position.0 >= self.levels || (position.0 > 1 && self.dice(102, position, 9) == 0);
        let endings = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
        is_over.then(|| endings[self.dice(103, position, 3) as usize])
    }

    fn key(&self, position: &(u8, u8)) -> u64 {
        portable_hash(position) & self.key_mask
    }
}
