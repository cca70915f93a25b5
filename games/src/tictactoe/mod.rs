//! Tic-tac-toe, with or without the right to swap an enemy mark. O starts.
//!
//! ```
//! use plywise_games::tictactoe::TicTacToe;
//!
//! let definition = TicTacToe::new().swaps(1).definition();
//! let mut state = definition.start();
//! definition.play_moves(&mut state, "b2 b2s")?;
//! assert_eq!(definition.write_position(&state), ".../.X./... O 1 0");
//! # Ok::<(), plywise::InputError>(())
//! ```

mod evaluators;
#[cfg(feature = "learn")]
mod inputs;
mod notation;
mod rules;
mod view;

use plywise::Definition;
use plywise::plugin::{Family, GameOption, Host};

pub use evaluators::{Classic, Tuned};
pub use rules::{Move, Position, TicTacToe};

const RULES: &str = "O starts, and the players take turns to mark a free cell. Three in a line \
    wins; a full board with no line is a draw.";
const SWAP_RULE: &str = "Instead of marking a cell, a player with a swap left may turn an enemy \
    mark into their own, unless that completes a line.";

impl TicTacToe {
    /// These rules with their notation, view and evaluators.
    pub fn definition(self) -> Definition<Self> {
        let name = match self.swaps {
            0 => "tictactoe".to_owned(),
            1 => "tictactoe-swap".to_owned(),
            swaps => format!("tictactoe-swap:swaps={swaps}"),
        };
        let (title, rules) = match self.swaps {
            0 => ("Tic-tac-toe", RULES.to_owned()),
            _ => ("Tic-tac-toe with swap", format!("{RULES} {SWAP_RULE}")),
        };
        let definition = Definition::new(&name, self)
            .with_description(title, &rules)
            .with_players("O", "X")
            .with_notation(notation::Diagram)
            .with_view(view::Grid)
            .with_evaluator("classic", Classic)
            .with_evaluator("tuned", Tuned);
        #[cfg(feature = "learn")]
        let definition = inputs::register(definition);
        definition
    }
}

/// The game `tictactoe`.
pub fn family<H: Host>() -> Family<H> {
    family_with("tictactoe", "Three in a line", 0).with_alias("tic-tac-toe").minor()
}

/// The game `tictactoe-swap`.
pub fn swap_family<H: Host>() -> Family<H> {
    family_with("tictactoe-swap", "Three in a line; each player may swap one enemy mark", 1)
}

fn family_with<H: Host>(name: &str, summary: &str, swaps: u32) -> Family<H> {
    let help = "how often each player may turn an enemy mark into their own";
    Family::new(name, summary, |settings| {
        Ok(H::host(TicTacToe::new().swaps(settings.number("swaps") as u8).definition()))
    })
    .with_option(GameOption::number("swaps", swaps, 0..=9, help))
}
