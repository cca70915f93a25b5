use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::directory::{Catalogue, TablebaseDir};
use super::error::{Result, RetrogradeError};
use super::stage::ErasedIndex;
use super::{EndgameStats, Opening};
use crate::eval::Oracle;
use crate::{Definition, Game, Score};

/// The endgame tables in a folder: an [`Oracle`] that knows the value and distance of every
/// position in them. Only the parts that are looked at take up memory.
///
/// ```
/// use std::sync::Arc;
///
/// use plywise::search::Engine;
/// use plywise::solve::retrograde::{EndgameBuilder, Endgames};
/// use plywise::{Limits, Searcher, Verdict};
/// use plywise_games::checkers::{Checkers, Tuned};
///
/// let (checkers, folder) = (Checkers::new().definition(), tempfile::tempdir()?);
/// EndgameBuilder::new(3).build(&checkers, &folder, |_| {})?;
///
/// let mut engine = Engine::new(Tuned).oracle(Arc::new(Endgames::open(&checkers, &folder)?));
/// let report = engine.search(&checkers.read_position("B:WK32:BK1,K2")?, &Limits::none().depth(1))?;
/// assert_eq!(report.result, Some(Verdict::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("tablebase", "endgame database"))]
pub struct Endgames<G: Game> {
    pub(super) erased_index: Arc<dyn ErasedIndex<G>>,
    pub(super) directory: TablebaseDir,
}

impl<G: Game> Endgames<G> {
    /// Opens the tables in `folder`, and checks the format, rules and checksum of each. In a large
    /// folder a checksum is read once, and again only after its file has changed.
    pub fn open(definition: &Definition<G>, folder: impl AsRef<Path>) -> Result<Self> {
        Self::read(definition, folder.as_ref(), false)
    }

    /// Like [`open`](Self::open), but reads every table for its checksum.
    pub fn verify(definition: &Definition<G>, folder: impl AsRef<Path>) -> Result<Self> {
        Self::read(definition, folder.as_ref(), true)
    }

    fn read(definition: &Definition<G>, folder: &Path, is_thorough: bool) -> Result<Self> {
        let erased_index = definition.erased_index()?;
        let catalogue = Catalogue::of(erased_index.index(), definition.game());
        let directory = TablebaseDir::open(folder, catalogue, is_thorough)?;
        if directory.is_empty() {
            return Err(RetrogradeError::NoTables(folder.to_owned()));
        }
        Ok(Self { erased_index, directory })
    }

    /// The results for each pair of piece counts whose tables are all there, fewest pieces first.
    pub fn stats(&self) -> Vec<EndgameStats> {
        self.directory.stats()
    }

    /// Whether `position` is in the game's [opening](super::EndgameIndex::opening), and there are
    /// tables with as many pieces as it has.
    pub(crate) fn reaches_opening(&self, game: &G, position: &G::Position) -> bool {
        self.opening(game, position).is_some_and(|it| it.pieces <= self.directory.most_pieces)
    }

    /// Whether `position` is in the opening, and no table that its lines end in is missing.
    #[doc(hidden)]
    pub fn covers_opening(&self, game: &G, position: &G::Position) -> bool {
        self.opening(game, position).is_some_and(|it| self.directory.is_complete(it.pieces))
    }

    pub(super) fn opening(&self, game: &G, position: &G::Position) -> Option<Opening> {
        self.erased_index.index().opening(game, position)
    }
}

impl<G: Game> Oracle<G> for Endgames<G> {
    #[inline]
    fn probe(&self, _: &G, position: &G::Position) -> Option<Score<i32>> {
        self.erased_index.probe(&self.directory, position)
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

impl<G: Game> fmt::Debug for Endgames<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endgames").field("folder", &self.directory.folder).finish_non_exhaustive()
    }
}
