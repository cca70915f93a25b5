//! Tic-tac-toe is small enough to solve. This shows why remembering positions pays, since a game
//! has far fewer positions than lines of play, and that one swap each changes which replies hold.

use std::collections::HashSet;

use plywise::eval::Zero;
use plywise::game::{Counting, perft};
use plywise::search::{Algorithm, Textbook};
use plywise::{Limits, Referee, Searcher, Stop, Verdict};
use plywise_games::tictactoe::{Position, TicTacToe};

/// Adds every position that can follow from `state` to `seen`.
fn explore(state: &mut Referee<TicTacToe>, seen: &mut HashSet<Position>) {
    if seen.insert(*state.position()) {
        for mv in state.legal_moves() {
            state.play_unchecked(mv);
            explore(state, seen);
            state.undo();
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for swaps in [0, 1] {
        let definition = TicTacToe::new().swaps(swaps).definition();
        let mut state = definition.start();
        let mut positions = HashSet::new();
        explore(&mut state, &mut positions);
        let level = |ply| perft(state.game(), state.position(), ply, Counting::Bulk, &Stop::new());
        let nodes: u64 = (0..=11).filter_map(level).sum();
        println!("{}", definition.title());
        println!("  {nodes} nodes in the tree, but only {} positions", positions.len());

        // A search to the end of the game needs no evaluator.
        let mut searcher = Textbook::new(Algorithm::Table, Zero);
        for opening in ["b2", "a1", "b1"] {
            definition.play_moves(&mut state, opening)?;
            let mut replies = Vec::new();
            for reply in state.legal_moves() {
                state.play(reply)?;
                if searcher.search(&state, &Limits::none())?.result != Some(Verdict::Win) {
                    replies.push(reply.to_string());
                }
                state.undo();
            }
            println!("  after {opening}, X avoids losing with {}", replies.join(" "));
            state.undo();
        }
    }
    Ok(())
}
