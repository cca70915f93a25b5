//! In checkers a whole multi-jump is one move, so the captures of one piece form a tree whose
//! leaves are its legal moves. This prints such a tree, and lets the engine choose a leaf.

use std::collections::BTreeMap;

use plywise::search::Engine;
use plywise::{Limits, Searcher};
use plywise_games::checkers::{Checkers, Tuned};

/// The squares that a piece can jump to next, each with the jumps that follow.
#[derive(Default)]
struct Jumps(BTreeMap<u32, Jumps>);

impl Jumps {
    fn add(&mut self, route: &[u32]) {
        if let [square, rest @ ..] = route {
            self.0.entry(*square).or_default().add(rest);
        }
    }

    fn print(&self, indent: &str) {
        for (index, (square, further)) in self.0.iter().enumerate() {
            let is_last = index + 1 == self.0.len();
            let (branch, below) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            println!("{indent}{branch}{square}");
            further.print(&format!("{indent}{below}"));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let definition = Checkers::new().definition();
    let state = definition.read_position("W:W20,25,28,29,31,32:B1,3,10,11,17,18,19,26,27")?;
    let square = 31;
    println!("In {}, the man on {square} can jump:\n", definition.write_position(&state));

    let mut jumps = Jumps::default();
    for route in state.legal_moves().iter().map(|mv| mv.route()) {
        if route[0] == square {
            jumps.add(&route[1..]);
        }
    }
    println!("{square}");
    jumps.print("");

    println!("\nA jump runs to its end, but the choice among routes is free:");
    let mut engine = Engine::new(Tuned);
    for mv in state.legal_moves() {
        let mut next = state.clone();
        next.play(mv)?;
        // The report is for the side to move, which is now the opponent.
        let score = -engine.search(&next, &Limits::none().depth(10))?.score;
        println!(
            "  {:<12} takes {}, which leaves White with {score}",
            mv.to_string(),
            mv.captures()
        );
    }
    Ok(())
}
