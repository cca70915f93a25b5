//! The options `draw` and `repetition`, which Mühle and checkers share.

use plywise::InputError;
use plywise::plugin::{GameOption, Settings};

pub(crate) fn move_limit(default: u32, help: &'static str) -> GameOption {
    GameOption::number("draw", default, 0..=10_000, help)
}

pub(crate) fn repetition(default: u32) -> GameOption {
    let help = "a draw when a position stands this many times; 0 for never";
    GameOption::number("repetition", default, 0..=100, help)
}

/// The value of `repetition`. With 1, every game would be drawn before it began.
pub(crate) fn occurrences(settings: &Settings) -> Result<u32, InputError> {
    match settings.number("repetition") {
        1 => Err(InputError::new("option repetition cannot be '1'; expected 0, or 2 to 100")),
        occurrences => Ok(occurrences),
    }
}

/// `game:option=value,...` with those of the `options` that differ from the `standard` ones.
pub(crate) fn name_with_options(game: &str, options: &[String], standard: &[String]) -> String {
    let changed: Vec<_> = options.iter().filter(|it| !standard.contains(it)).cloned().collect();
    if changed.is_empty() { game.to_owned() } else { format!("{game}:{}", changed.join(",")) }
}
