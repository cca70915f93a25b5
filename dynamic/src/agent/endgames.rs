//! Endgame tables for agents.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use plywise::eval::Oracle;
use plywise::search::SearchError;
use plywise::solve::retrograde::{Endgames, RetrogradeError};
use plywise::{Definition, FileStamp, Game, Limits, Referee, Report, Searcher};

/// A game's name, and a folder with its stamp.
type Source = (String, PathBuf, Option<FileStamp>);

/// Opening may read every file for its checksum, and a match makes agents for each of its games.
static OPENED: Mutex<Vec<(Source, Arc<dyn Any + Send + Sync>)>> = Mutex::new(Vec::new());

/// The tables in `folder`, shared with all who have asked for them.
pub fn open_endgames<G: Game>(
    definition: &Definition<G>,
    folder: &Path,
) -> Result<Arc<Endgames<G>>, RetrogradeError> {
    native_only!();
    let source = (definition.name().to_owned(), folder.to_owned(), FileStamp::of(folder));
    let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = opened.iter().find(|(other, _)| *other == source);
    if let Some(Ok(endgames)) = earlier.map(|(_, endgames)| endgames.clone().downcast()) {
        return Ok(endgames);
    }
    let endgames = Arc::new(Endgames::open(definition, folder)?);
    opened.retain(|((name, folder, _), _)| (name, folder) != (&source.0, &source.1));
    opened.push((source, endgames.clone()));
    Ok(endgames)
}

/// Gives tables to a search that cannot use them in its tree: once play has reached them, the
/// `finisher` takes over.
pub struct WithEndgames<G: Game> {
    pub searcher: Box<dyn Searcher<G>>,
    pub finisher: Box<dyn Searcher<G>>,
    pub endgames: Arc<dyn Oracle<G>>,
}

impl<G: Game> Searcher<G> for WithEndgames<G> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        limits: &Limits,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        match self.endgames.probe(state.game(), state.position()) {
            Some(_) => self.finisher.analyse(state, limits, on_progress),
            None => self.searcher.analyse(state, limits, on_progress),
        }
    }

    fn clear(&mut self) {
        self.searcher.clear();
        self.finisher.clear();
    }
}
