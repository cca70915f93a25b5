//! A plywise game and evaluator, as the `minimax` crate wants them.

use std::marker::PhantomData;

use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use plywise::eval::SharedEvaluator;
use plywise::game::portable_hash;
use plywise::{Game, MoveList, Verdict};

const MOVE_SLOTS: u16 = 512;

struct Rules<G>(PhantomData<G>);

impl<G: Game + Default> minimax::Game for Rules<G> {
    type S = G::Position;
    type M = G::Move;

    fn generate_moves(position: &G::Position, out: &mut Vec<G::Move>) -> Option<Winner> {
        Self::get_winner(position).or_else(|| {
            let mut moves = MoveList::new();
            G::default().moves(position, &mut moves);
            out.extend_from_slice(&moves);
            None
        })
    }

    fn apply(position: &mut G::Position, mv: G::Move) -> Option<G::Position> {
        Some(G::default().play(position, mv))
    }

    fn get_winner(position: &G::Position) -> Option<Winner> {
        let game = G::default();
        Some(match Verdict::of(game.outcome(position)?, game.to_move(position)) {
            Verdict::Loss => Winner::PlayerJustMoved,
            Verdict::Draw => Winner::Draw,
            Verdict::Win => Winner::PlayerToMove,
        })
    }

    fn zobrist_hash(position: &G::Position) -> u64 {
        G::default().key(position)
    }

    fn table_index(mv: G::Move) -> u16 {
        portable_hash(&mv) as u16 % MOVE_SLOTS
    }

    fn max_table_index() -> u16 {
        MOVE_SLOTS - 1
    }
}

struct Judge<G: Game>(SharedEvaluator<G>);

impl<G: Game + Default> minimax::Evaluator for Judge<G> {
    type G = Rules<G>;

    fn evaluate(&self, position: &G::Position) -> i16 {
        self.0.evaluate(&G::default(), position).clamp(-30_000, 30_000) as i16
    }
}

/// The crate's iterative search, with or without its countermove ordering. It returns the score.
pub fn peer<G: Game + Default>(
    evaluator: SharedEvaluator<G>,
    megabytes: usize,
    countermoves: bool,
) -> impl FnMut(&G::Position, u32) -> i32 {
    let mut options = IterativeOptions::new().with_table_byte_size(megabytes << 20);
    if countermoves {
        options = options.with_countermoves().with_countermove_history();
    }
    let mut search = IterativeSearch::new(Judge(evaluator), options);
    move |position, depth| {
        search.set_max_depth(depth as u8);
        search.choose_move(position);
        search.root_value().into()
    }
}
