use std::sync::Arc;

use super::{Record, Tags};
use crate::{Definition, Game};

/// What other programs' records of a game have of their own. A game needs none to be saved and
/// loaded.
pub trait Dialect: Send + Sync {
    /// The usual ending of a file name, without its dot.
    fn extension(&self) -> &str {
        "pgn"
    }

    /// The game that another program's `tags` declare, if this dialect knows them: this game's
    /// name without options, or what people call a relative of it, which is then refused.
    fn declared_game(&self, _tags: &Tags) -> Option<String> {
        None
    }

    /// Turns a record that was just read into the game's own notation. It may set implied options,
    /// warn, or [refuse](Record::refuse) the record.
    fn import(&self, _record: &mut Record) {}

    /// Whether a move as it is `played` does something that its `written` form leaves out. Playing
    /// the record then warns of it.
    fn completes(&self, _written: &str, _played: &str) -> bool {
        false
    }

    /// Adds the tags that other programs expect.
    fn export(&self, _tags: &mut Tags) {}
}

impl<G: Game> Definition<G> {
    /// Sets what is special to the game's record files.
    #[must_use]
    pub fn with_dialect(self, dialect: impl Dialect + 'static) -> Self {
        self.with_extra::<Arc<dyn Dialect>>(Arc::new(dialect))
    }

    /// What is special to the game's record files, if anything.
    pub fn dialect(&self) -> Option<&dyn Dialect> {
        self.extras::<Arc<dyn Dialect>>().next_back().map(|dialect| &**dialect)
    }
}
