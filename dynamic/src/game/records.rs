use std::io::Read;

use plywise::Game;
use plywise::record::{Dialect, Reader, Record};

use super::{AnyGame, Typed};

/// Game records. To read one under the rules that it names, use [`crate::records::Loader`].
pub trait Records {
    /// The record of the game so far. Add tags, a result or comments to it, and print it.
    fn record(&self) -> Record;
    /// The records in a stream of UTF-8, not yet played.
    fn records<'a>(&'a self, input: Box<dyn Read + 'a>) -> Reader<'a>;
    /// The game after as much of `record` as these rules allow.
    fn replay(&self, record: &mut Record) -> AnyGame;
    fn dialect(&self) -> Option<&dyn Dialect>;
    /// What has to be assumed or passed over in reading `text` as a position.
    fn position_warnings(&self, text: &str) -> Vec<String>;
    /// Lets play go on past a draw by history.
    fn play_past_draws(&mut self, allowed: bool);
    /// A game that begins at the current position.
    fn without_history(&self) -> AnyGame;

    /// The usual ending of a record file's name, without its dot.
    fn record_extension(&self) -> &str {
        self.dialect().map_or("pgn", Dialect::extension)
    }
}

impl<G: Game> Records for Typed<G> {
    fn record(&self) -> Record {
        self.definition.record(&self.state)
    }

    fn records<'a>(&'a self, input: Box<dyn Read + 'a>) -> Reader<'a> {
        self.definition.records(input)
    }

    fn replay(&self, record: &mut Record) -> AnyGame {
        self.with_state(self.definition.replay(record))
    }

    fn dialect(&self) -> Option<&dyn Dialect> {
        self.definition.dialect()
    }

    fn position_warnings(&self, text: &str) -> Vec<String> {
        self.definition.position_warnings(text)
    }

    fn play_past_draws(&mut self, allowed: bool) {
        self.state.play_past_draws(allowed);
    }

    fn without_history(&self) -> AnyGame {
        self.with_state(self.state.restarted_at(self.state.position().clone()))
    }
}
