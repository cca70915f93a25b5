//! Starter for the search exercises. Copy it to `src/main.rs` of a new package, and run
//! `cargo add serde_json`. As it stands it is minimax, and passes
//!
//! ```text
//! cargo build && plywise grade minimax -- target/debug/PACKAGE
//! ```
//!
//! Exercise 1: make it prune, until `plywise grade alphabeta` passes.
//! Exercise 2: remember shared subtrees, until `plywise grade table` passes.
//!
//! Standard output is for answers. To debug, use `eprintln!`.

use std::error::Error;

use serde_json::{Value, json};

/// Larger than any leaf, and safe to negate.
const INFINITY: i64 = 1_000_000;

/// The search of one tree.
struct Search<'a> {
    shared: &'a Value,
    path: Vec<usize>,
    visited: Vec<Vec<usize>>,
}

impl Search<'_> {
    /// The value of `node` for its mover, and the index of its best child. `sign` is 1 where MAX
    /// moves and -1 where MIN does.
    fn best(&mut self, node: &Value, sign: i64) -> (i64, Option<usize>) {
        let children = match node {
            Value::Array(children) => children,
            Value::String(name) => return self.best(&self.shared[name], sign),
            leaf => {
                self.visited.push(self.path.clone());
                return (sign * leaf.as_i64().expect("a leaf is a whole number"), None);
            }
        };
        let (mut value, mut best_move) = (-INFINITY, None);
        for (index, child) in children.iter().enumerate() {
            self.path.push(index);
            let score = -self.best(child, -sign).0;
            self.path.pop();
            if score > value {
                (value, best_move) = (score, Some(index));
            }
        }
        (value, best_move)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let question: Value = serde_json::from_str(&line?)?;
        let mut search =
            Search { shared: &question["shared"], path: Vec::new(), visited: Vec::new() };
        let (value, best_move) = search.best(&question["tree"], 1);
        println!("{}", json!({"value": value, "move": best_move, "visited": search.visited}));
    }
    Ok(())
}
