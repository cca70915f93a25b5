//! Starter for the evaluator exercises: the whole `plywise` command, for checkers, with one more
//! evaluator. In a checkout of plywise, change `mine` and run
//!
//! ```text
//! cargo run --release --example evaluator-starter -- \
//!     match checkers alphabeta:depth=4,eval=mine alphabeta:depth=4,eval=classic --games 200
//! ```
//!
//! As it stands, `mine` is the `classic` evaluator without its 5000 for a capture.

use std::process::ExitCode;

use plywise::Game;
use plywise_games::checkers::{Checkers, Position};

const CENTRE: [u32; 8] = [10, 11, 14, 15, 18, 19, 22, 23];

/// How good `position` is for the side to move. The search scores wins and losses itself.
fn mine(game: &Checkers, position: &Position) -> i32 {
    let mut score = 0;
    for square in 1..=32 {
        let Some(owner) = position.owner(square) else { continue };
        let king = if position.is_king(square) { 200 } else { 0 };
        let centre = if CENTRE.contains(&square) { 100 } else { 0 };
        let worth = 1000 + king + centre;
        score += if owner == game.to_move(position) { worth } else { -worth };
    }
    score
}

fn main() -> ExitCode {
    plywise_app::run([Checkers::new().definition().with_evaluator("mine", mine).into()])
}
