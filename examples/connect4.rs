//! Where a game of Connect 4 was lost, according to the exact solver.
//!
//! An evaluator can only guess which move was the mistake. The solver proves what every move is
//! worth, so a mistake is simply a move whose result is worse than the best one's.
//!
//! `cargo run --release --example connect4 [COLUMNS]`

use std::error::Error;

use plywise::{Limits, Solver};
use plywise_games::connect4::Connect4;

const GAME: &str = "44444523555336633536624567";
/// The opening takes seconds to solve, and later positions take milliseconds.
const OPENING_PLIES: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let columns = std::env::args().nth(1).unwrap_or_else(|| GAME.to_owned());
    let connect4 = Connect4::new().definition();
    let mut state = connect4.start();
    // One solver for the whole game: each proof reuses the table of the one before.
    let mut solver = Solver::new();

    println!("ply  player  played          best             nodes");
    for (ply, column) in (1..).zip(columns.chars()) {
        let mv = connect4.read_move(&state, &column.to_string())?;
        if ply > OPENING_PLIES {
            let moves = solver.solve_each(&state, &Limits::none(), &mut |_| {})?;
            let played =
                moves.iter().find(|one| one.best_move() == Some(mv)).ok_or("no such move")?;
            let best = moves.iter().fold(played, |a, b| if b.score() > a.score() { b } else { a });
            let remark = match (played.result(), best.result()) {
                (Some(got), Some(due)) if got < due => format!("  turns a {due} into a {got}"),
                _ => String::new(),
            };
            let player = connect4.player_name(state.to_move());
            let best_move = best.best_move().unwrap_or(mv);
            let nodes: u64 = moves.iter().map(|one| one.nodes).sum();
            println!(
                "{ply:>3}  {player:<6}  {mv}: {played:<11}  {best_move}: {best:<11}{nodes:>8}{remark}"
            );
        }
        state.play(mv)?;
    }

    let last = solver.solve(&state, &Limits::none())?;
    println!("\nAt the end, for {}: {last}", connect4.player_name(state.to_move()));
    Ok(())
}
