use super::{Game, MoveList, out_of_line};
use crate::Stop;
use crate::hardware::accelerated;

/// How [`perft`] counts the last ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counting {
    /// Counts the last moves without playing them.
    Bulk,
    /// Plays every move, as a search would.
    EveryMove,
}

/// The number of move sequences of exactly `depth` plies, or `None` if `stop` was raised.
///
/// Comparing it with published counts is the standard test of a move generator. Draws by history
/// are ignored.
pub fn perft<G: Game>(
    game: &G,
    position: &G::Position,
    depth: u32,
    counting: Counting,
    stop: &Stop,
) -> Option<u64> {
    let count = match (depth, counting) {
        (0, _) => 1,
        (1, _) if out_of_line::outcome(game, position).is_some() => 0,
        (1, _) => out_of_line::moves(game, position).len() as u64,
        (_, Counting::Bulk) => sequences::<G, true>(game, position, depth, stop),
        (_, Counting::EveryMove) => sequences::<G, false>(game, position, depth, stop),
    };
    (!stop.is_raised()).then_some(count)
}

/// Counts two plies or more.
fn sequences<G: Game, const BULK: bool>(
    game: &G,
    position: &G::Position,
    depth: u32,
    stop: &Stop,
) -> u64 {
    accelerated(
        #[inline(always)]
        move || {
            if game.outcome(position).is_some() || stop.is_raised() {
                return 0;
            }
            let mut moves = MoveList::new();
            game.moves(position, &mut moves);
            let mut count = 0;
            for &mv in &moves {
                let child = game.play(position, mv);
                count += match depth {
                    2 => last_ply::<G, BULK>(game, &child),
                    _ => sequences::<G, BULK>(game, &child, depth - 1, stop),
                };
            }
            count
        },
    )
}

#[inline(always)]
fn last_ply<G: Game, const BULK: bool>(game: &G, position: &G::Position) -> u64 {
    if game.outcome(position).is_some() {
        return 0;
    }
    if BULK {
        return game.count_moves(position) as u64;
    }
    let mut moves = MoveList::new();
    game.moves(position, &mut moves);
    for &mv in &moves {
        std::hint::black_box(game.play(position, mv));
    }
    moves.len() as u64
}
