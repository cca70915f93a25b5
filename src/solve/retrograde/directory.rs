//! The tables in one folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::cells::Cell;
use super::checked::Checked;
use super::error::{Result, RetrogradeError};
use super::file::{EXTENSION, TableFile, file_name};
use super::opening::Book;
use super::{EndgameIndex, Material};
use crate::{Game, InputError, Score};

/// What an index says of its tables, free of the game's type.
pub struct Catalogue {
    pub rules: String,
    /// Every material with its size, in the order of building.
    pub sizes: Vec<(Material, u64)>,
}

impl Catalogue {
    pub fn of<G: Game>(index: &dyn EndgameIndex<G>, game: &G) -> Self {
        let sizes = index.materials().into_iter().map(|it| (it, index.size(it))).collect();
        Self { rules: index.rules(game), sizes }
    }

    pub fn size(&self, material: Material) -> Option<u64> {
        self.sizes.iter().find(|(other, _)| *other == material).map(|&(_, size)| size)
    }
}

pub struct TablebaseDir {
    pub folder: PathBuf,
    pub catalogue: Catalogue,
    tables: HashMap<Material, TableFile>,
    pub book: Book,
    pub most_pieces: u32,
    /// The fewest pieces for which a table is missing.
    first_gap: u32,
    checked: Checked,
}

impl TablebaseDir {
    /// Opens every table in `folder`. Those that have been checked before are checked again only
    /// if it `is_thorough`.
    pub fn open(folder: &Path, catalogue: Catalogue, is_thorough: bool) -> Result<Self> {
        let listing = fs::read_dir(folder).and_then(|entries| {
            entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()
        });
        let mut paths = listing.map_err(RetrogradeError::io(folder))?;
        // Some systems leave a hidden twin beside each file that they copy.
        paths.retain(|path| {
            let name = name_of(path);
            name.ends_with(&format!(".{EXTENSION}")) && !name.starts_with('.')
        });
        paths.sort();
        let mut directory = Self {
            folder: folder.to_owned(),
            catalogue,
            tables: HashMap::default(),
            book: Book::default(),
            most_pieces: 0,
            first_gap: 0,
            checked: Checked::read(folder),
        };
        directory.add(&paths, is_thorough)?;
        directory.book = Book::open(folder, &directory.catalogue.rules)?;
        Ok(directory)
    }

    pub fn add(&mut self, paths: &[PathBuf], is_thorough: bool) -> Result<()> {
        for path in paths {
            let open = |is_checked: bool| TableFile::open(path, is_checked && !is_thorough);
            let table = self.checked.open(path, open)?;
            self.insert(table)?;
        }
        self.checked.save();
        let missing = self.catalogue.sizes.iter().filter(|(it, _)| !self.tables.contains_key(it));
        self.first_gap = missing.map(|(it, _)| it.pieces().iter().sum()).min().unwrap_or(u32::MAX);
        Ok(())
    }

    /// Whether there are tables with so many pieces, and none is missing up to there.
    pub fn is_complete(&self, pieces: u32) -> bool {
        pieces <= self.most_pieces && pieces < self.first_gap
    }

    fn insert(&mut self, table: TableFile) -> Result<()> {
        let path = table.path.clone();
        if table.rules != self.catalogue.rules {
            let [found, wanted] =
                [&table.rules, &self.catalogue.rules].map(|it| InputError::quote(it));
            return Err(RetrogradeError::OtherRules { path, found, wanted });
        }
        if name_of(&path) != file_name(table.material) {
            return Err(RetrogradeError::Damaged { path, cause: "it holds another material" });
        }
        if self.catalogue.size(table.material) != Some(table.size) {
            return Err(RetrogradeError::Damaged { path, cause: "it does not fit the index" });
        }
        self.most_pieces = self.most_pieces.max(table.material.pieces().iter().sum());
        self.tables.insert(table.material, table);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    #[inline(always)]
    pub fn table(&self, material: Material) -> Option<&TableFile> {
        let [mover, opponent] = material.pieces();
        if mover + opponent > self.most_pieces { None } else { self.tables.get(&material) }
    }

    /// Gives back the memory of all entries that have been read.
    pub fn release(&mut self) -> Result<()> {
        self.tables.values_mut().try_for_each(TableFile::release)
    }

    /// A line for each pair of piece counts that has all its tables.
    pub fn stats(&self) -> Vec<EndgameStats> {
        let mut lines = BTreeMap::new();
        for &(material, _) in &self.catalogue.sizes {
            let [mover, opponent] = material.pieces();
            let empty = Some(EndgameStats { mover, opponent, ..EndgameStats::default() });
            let line = lines.entry((mover + opponent, mover)).or_insert(empty);
            *line = line.zip(self.table(material)).map(|(stats, table)| stats.including(table));
        }
        lines.into_values().flatten().collect()
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The results of all positions with given numbers of pieces, for the side to move and counted up
/// to symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct EndgameStats {
    /// The pieces of the side to move.
    pub mover: u32,
    /// The pieces of its opponent.
    pub opponent: u32,
    /// Positions that are won.
    pub wins: u64,
    /// Positions that are drawn.
    pub draws: u64,
    /// Positions that are lost.
    pub losses: u64,
    /// The plies of the longest win; 0 if there is none.
    pub longest_win: u32,
    /// The plies of the longest loss; 0 if there is none.
    pub longest_loss: u32,
}

impl EndgameStats {
    fn including(mut self, table: &TableFile) -> Self {
        for &(cell, count) in table.palette.iter().filter(|(cell, _)| *cell != Cell::UNUSED) {
            match cell.score() {
                Score::Win(plies) => {
                    self.wins += count;
                    self.longest_win = self.longest_win.max(plies);
                }
                Score::Value(_) => self.draws += count,
                Score::Loss(plies) => {
                    self.losses += count;
                    self.longest_loss = self.longest_loss.max(plies);
                }
            }
        }
        self
    }
}
