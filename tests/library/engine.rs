//! The engine on games that have only the five methods. These trees are large enough for its
//! techniques to pause and resume.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use plywise::eval::Zero;
use plywise::search::{Algorithm, Engine, Textbook};
use plywise::{
    Evaluator, Game, Limits, MoveList, Outcome, Player, Random, Referee, Score, Searcher,
};
use plywise_array_games::dots_and_boxes::{DotsAndBoxes, lead};
use plywise_array_games::gomoku::Gomoku;
use plywise_array_games::hex::{Hex, Position};
use plywise_games::muehle::{self, Muehle};

/// Compares the engine with alpha-beta along a random game, wherever at most `moves` are left.
fn assert_exact<G: Game>(
    game: G,
    evaluator: impl Evaluator<G, Value = i32> + Copy,
    moves: usize,
    depth: u32,
) {
    let (mut state, mut random) = (Referee::new(game), Random::new(3));
    let mut textbook = Textbook::new(Algorithm::AlphaBeta, evaluator);
    while let Some(&mv) = random.choose(&state.legal_moves()) {
        if state.legal_moves().len() <= moves {
            let limits = Limits::none().depth(depth);
            let expected = textbook.search(&state, &limits).unwrap().score;
            for threads in [1, 3] {
                let mut engine = Engine::new(evaluator).hash(1).threads(threads);
                let report = engine.search(&state, &limits).unwrap();
                assert_eq!(report.score, expected, "{threads} threads: {:?}", state.position());
            }
        }
        state.play(mv).unwrap();
    }
}

#[test]
fn the_engine_equals_alpha_beta_on_array_games() {
    assert_exact(DotsAndBoxes, lead, 14, 5);
    assert_exact(Hex { size: 4 }, Zero, 13, 6);
}

#[test]
fn threads_that_join_at_a_cut_off_keep_the_score_exact() {
    assert_exact(DotsAndBoxes, lead, 13, 9);
}

#[test]
fn a_last_move_that_cannot_be_undone_still_reaches_the_move_limit() {
    let placing = |limit| {
        let mover_leads = |_: &Muehle, _: &muehle::Position| 7;
        let mut engine = Engine::new(mover_leads).hash(1).quiescence(false);
        let state = Referee::new(Muehle::new().move_limit(limit));
        engine.search(&state, &Limits::none().depth(2)).unwrap().score
    };
    assert_eq!((placing(2), placing(3)), (Score::Value(0.0), Score::Value(7.0)));
}

#[test]
fn with_nothing_to_go_by_the_engine_opens_in_the_centre() {
    for limits in [Limits::none().depth(2), Limits::none().nodes(3000)] {
        let report = Engine::new(Zero).search(&Referee::new(Gomoku), &limits).unwrap();
        assert_eq!(report.line[0].to_string(), "h8");
    }
}

/// Hex, which counts its `play`s.
#[derive(Default)]
struct Counted {
    hex: Hex,
    plays: AtomicU64,
}

impl Game for Counted {
    type Position = Position;
    type Move = <Hex as Game>::Move;

    fn start(&self) -> Position {
        self.hex.start()
    }
    fn to_move(&self, position: &Position) -> Player {
        self.hex.to_move(position)
    }
    fn moves(&self, position: &Position, out: &mut MoveList<Self::Move>) {
        self.hex.moves(position, out);
    }
    fn play(&self, position: &Position, mv: Self::Move) -> Position {
        self.plays.fetch_add(1, Relaxed);
        self.hex.play(position, mv)
    }
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.hex.outcome(position)
    }
}

#[test]
fn looking_ahead_pauses_where_it_finds_nothing() {
    let state = Referee::new(Counted::default());
    let report = Engine::new(Zero).search(&state, &Limits::none().depth(5)).unwrap();
    let plays = state.game().plays.load(Relaxed);
    assert!(plays < report.nodes * 11 / 10, "{plays} plays for {} nodes", report.nodes);
}
