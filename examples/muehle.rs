//! Mühle has too many positions to look at them all, so a search must skip most. This counts the
//! positions, and then shows what each textbook technique saves on one of them.

use plywise::search::{Algorithm, Textbook};
use plywise::{Limits, Searcher};
use plywise_games::muehle::{Classic, Muehle};

const POINTS: u64 = 24;
const STONES: u64 = 9;

fn choose(n: u64, k: u64) -> u64 {
    (0..k).fold(1, |ways, taken| ways * (n - taken) / (taken + 1))
}

/// The ways to put up to nine white stones on the board, and up to nine black ones beside them.
fn boards() -> u64 {
    let with_white = |white| (0..=STONES).map(move |black| (white, black));
    let ways = |(white, black)| choose(POINTS, white) * choose(POINTS - white, black);
    (0..=STONES).flat_map(with_white).map(ways).sum()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (naive, bound) = (3_u64.pow(POINTS as u32), boards());
    let share = 100.0 * bound as f64 / naive as f64;
    println!("Each of 24 points is white, black or free: {naive} boards.");
    println!("With at most nine stones a side:           {bound} boards, {share:.0}% of those.");

    let definition = Muehle::new().definition();
    let mut state = definition.start();
    definition.play_moves(&mut state, "d2 d6 f4 b4 f2 f6 b2xf6 f6")?;
    println!("\nFive plies ahead from {}:\n", definition.write_position(&state));
    println!("{:<10} {:>9} {:>6}  best move", "search", "nodes", "score");
    for &algorithm in Algorithm::ALL {
        let report = Textbook::new(algorithm, Classic).search(&state, &Limits::none().depth(5))?;
        println!("{algorithm:<10} {:>9} {:>6}  {}", report.nodes, report.score, report.line[0]);
    }
    println!("\nAll find the same score. They differ only in how much they look at.");
    Ok(())
}
