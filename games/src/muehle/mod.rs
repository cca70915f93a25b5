//! Mühle, or nine men's morris. White starts.
//!
//! ```
//! use plywise_games::muehle::Muehle;
//!
//! let definition = Muehle::new().definition();
//! let mut state = definition.start();
//! definition.play_moves(&mut state, "a1 b2 d1 d5 g1xb2")?;
//! assert_eq!(definition.write_position(&state), "b a1,d1,g1 d5 6 7");
//! # Ok::<(), plywise::InputError>(())
//! ```

mod board;
mod classic;
mod endgame;
mod generation;
#[cfg(feature = "learn")]
mod inputs;
mod notation;
mod position;
mod records;
mod rules;
mod tuned;
mod view;
mod weights;

use plywise::Definition;
use plywise::plugin::{Family, GameOption, Host};

use crate::draw_options;
pub use classic::Classic;
pub use position::{Move, Position};
pub use rules::Muehle;
pub use tuned::Tuned;

const RULES: &str = "Place your nine stones in turn, then slide them along the lines; with three \
    left, fly to any free point. Three in a line is a mill, and removes an enemy stone that is in \
    no mill, or any if all are. You lose with two stones left, or when you cannot move.";

impl Muehle {
    /// These rules with their notation, view, evaluators and endgame index.
    pub fn definition(self) -> Definition<Self> {
        let definition = Definition::new(&self.name(), self)
            .with_description("Mühle", RULES)
            .with_players("White", "Black")
            .with_notation(notation::PointLists)
            .with_dialect(records::OtherPrograms)
            .with_view(view::Rings)
            .with_evaluator("classic", Classic)
            .with_evaluator("tuned", Tuned)
            .with_endgame_index(endgame::Index);
        #[cfg(feature = "learn")]
        let definition = inputs::register(definition);
        definition
    }
}

/// The game `muehle`, with its options.
pub fn family<H: Host>() -> Family<H> {
    let standard = Muehle::new();
    Family::new("muehle", "Nine men's morris: close mills to remove stones", |settings| {
        let game = Muehle::new()
            .flying(settings.choice("flying") == "on")
            .double_removal(settings.number("double") == 2)
            .placing_counts(settings.choice("placing") == "counts")
            .move_limit(settings.number("draw"))
            .repetition(draw_options::occurrences(settings)?);
        Ok(H::host(game.definition()))
    })
    .with_alias("mühle")
    .with_alias("morris")
    .with_option(GameOption::choice("flying", &["on", "off"], "whether three stones may fly"))
    .with_option(GameOption::number("double", 2, 1..=2, "stones removed for two mills at once"))
    .with_option(draw_options::move_limit(
        standard.move_limit,
        "a draw after this many plies without a mill; 0 for never",
    ))
    .with_option(draw_options::repetition(standard.repetition))
    .with_option(GameOption::choice(
        "placing",
        &["counts", "free"],
        "whether placing a stone counts towards draw",
    ))
}
