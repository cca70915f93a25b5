//! A game's methods behind a call, for code that is not hot.
//!
//! Fast games ask for their methods to be inlined, so each place that calls one compiles a copy of
//! it. All callers of these functions share one copy, which shortens the build.

use super::{Game, MoveList, Outcome};

/// The moves of an unfinished position.
#[inline(never)]
pub fn moves<G: Game>(game: &G, position: &G::Position) -> MoveList<G::Move> {
    let mut moves = MoveList::new();
    game.moves(position, &mut moves);
    moves
}

#[inline(never)]
pub fn play<G: Game>(game: &G, position: &G::Position, mv: G::Move) -> G::Position {
    game.play(position, mv)
}

#[inline(never)]
pub fn outcome<G: Game>(game: &G, position: &G::Position) -> Option<Outcome> {
    game.outcome(position)
}
