//! Checkers, or English draughts. Black starts.
//!
//! ```
//! use plywise_games::checkers::Checkers;
//!
//! let definition = Checkers::new().definition();
//! let state = definition.read_position("W:WK11:B6,7")?;
//! assert_eq!(state.legal_moves()[0].route(), [11, 2, 9]);
//! # Ok::<(), plywise::InputError>(())
//! ```

#[cfg(feature = "learn")]
mod bits;
mod board;
mod classic;
mod endgame;
mod generation;
#[cfg(feature = "learn")]
mod inputs;
#[cfg(feature = "learn")]
mod neural;
mod notation;
mod pdn;
mod position;
mod rules;
mod side;
mod tuned;
mod view;
mod weights;

use plywise::Definition;
use plywise::plugin::{Family, GameOption, Host};

use crate::draw_options;
pub use classic::Classic;
#[cfg(feature = "learn")]
pub use neural::Neural;
pub use position::{Move, Position};
pub use rules::Checkers;
pub use tuned::Tuned;

const RULES: &str = "Men move one square diagonally forwards, and kings in any diagonal \
    direction. Jump over an enemy piece to capture it, and jump on while you can. A man that \
    reaches the last row is crowned. You lose when you cannot move.";

impl Checkers {
    /// These rules with their notation, view, evaluators and endgame index.
    pub fn definition(self) -> Definition<Self> {
        let duty = if self.compulsory_captures { "compulsory" } else { "optional" };
        let definition = Definition::new(&self.name(), self)
            .with_description("Checkers", &format!("{RULES} Capturing is {duty}."))
            .with_players("Black", "White")
            .with_notation(notation::Fen)
            .with_dialect(pdn::Pdn)
            .with_view(view::Chequerboard)
            .with_evaluator("classic", Classic)
            .with_evaluator("tuned", Tuned)
            .with_endgame_index(endgame::Index);
        #[cfg(feature = "learn")]
        let definition = inputs::register(definition);
        // Its weights would make a static site's download a tenth larger.
        #[cfg(all(feature = "learn", not(target_family = "wasm")))]
        let definition = definition.with_strongest_evaluator("neural", Neural);
        definition
    }
}

/// The game `checkers`, with its options.
pub fn family<H: Host>() -> Family<H> {
    let standard = Checkers::new();
    Family::new("checkers", "English draughts: jump to capture, and crown your men", |settings| {
        let game = Checkers::new()
            .compulsory_captures(settings.choice("captures") == "compulsory")
            .move_limit(settings.number("draw"))
            .repetition(draw_options::occurrences(settings)?);
        Ok(H::host(game.definition()))
    })
    .with_option(GameOption::choice(
        "captures",
        &["compulsory", "optional"],
        "whether a player who can capture must",
    ))
    .with_option(draw_options::move_limit(
        standard.move_limit,
        "a draw after this many plies with no capture and no move of a man; 0 for never",
    ))
    .with_option(draw_options::repetition(standard.repetition))
}
