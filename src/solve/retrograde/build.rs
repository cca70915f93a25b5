//! Building the missing tables of a folder, a stage at a time.

use std::fs::{self, File, TryLockError};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::directory::{Catalogue, TablebaseDir};
use super::error::{Result, RetrogradeError};
use super::opening::Book;
use super::stage::Stage;
use super::{Endgames, Material, file};
use crate::hardware::{SMALL_STACK_BYTES, cores, fork_join, usable_threads};
use crate::{Definition, Game, Stop};

/// Threads take this many blocks at a time.
const BATCH: u64 = 1024;
/// The batches that the calling thread does between two reports.
const REPORT_INTERVAL: u64 = 64;

/// Builds [`Endgames`]. Each table is saved as soon as it is finished, and one that is already in
/// the folder is kept, so a build that was cut off resumes.
#[derive(Clone, Debug)]
pub struct EndgameBuilder {
    pieces: u32,
    threads: usize,
    stop: Stop,
}

/// How far a build has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuildProgress {
    /// The material in work. The same pieces with the other side to move are built with it.
    pub material: Material,
    /// The distance that is being propagated, once all moves have been counted.
    pub plies: Option<u32>,
    /// An estimate of the work that is done, in positions.
    pub done: u64,
    /// The positions in all tables that were missing.
    pub total: u64,
    /// Once all tables are there and the [opening](super::Opening) is being proved for the book: the
    /// nodes so far.
    pub opening_nodes: Option<u64>,
}

type Propagate<'a> = dyn Fn(&Stage, &[u64], u32) -> Result<()> + Sync + 'a;

/// What a game and its index do for a build.
struct Phases<'a> {
    initialise: &'a (dyn Fn(&Stage, Range<u64>) -> Result<()> + Sync),
    propagate: &'a Propagate<'a>,
}

impl EndgameBuilder {
    /// For all positions with up to `pieces` on both sides together, with every core.
    pub fn new(pieces: u32) -> Self {
        Self { pieces, threads: cores(), stop: Stop::new() }
    }

    /// Sets the number of threads, up to [`MAX_THREADS`](crate::MAX_THREADS). The files do not
    /// depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: usable_threads(threads), ..self }
    }

    /// Ends the build with [`RetrogradeError::Stopped`] when `stop` is raised.
    #[must_use]
    pub fn stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Builds the tables that `folder` lacks, and opens all that it then holds. If they reach back to
    /// the start of a game with an [opening](super::Opening), it proves that too, as a book for the
    /// perfect player.
    pub fn build<G: Game>(
        &self,
        definition: &Definition<G>,
        folder: impl AsRef<Path>,
        mut on_progress: impl FnMut(BuildProgress),
    ) -> Result<Endgames<G>> {
        let (erased_index, game) = (definition.erased_index()?, definition.game());
        let phases = Phases {
            initialise: &|stage, blocks| erased_index.initialise(game, stage, blocks),
            propagate: &|stage, decided, plies| erased_index.propagate(game, stage, decided, plies),
        };
        let catalogue = Catalogue::of(erased_index.index(), game);
        let (folder, mut wanted) = (folder.as_ref(), self.wanted(&catalogue)?);
        fs::create_dir_all(folder).map_err(RetrogradeError::io(folder))?;
        let _lock = lock(folder)?;
        let mut directory = TablebaseDir::open(folder, catalogue, false)?;
        let last = wanted.last().map(|&(material, _)| material);
        wanted.retain(|&(material, _)| directory.table(material).is_none());
        let total = wanted.iter().map(|(_, size)| size).sum();
        self.fill(&mut directory, wanted, &phases, &mut on_progress)?;

        let opening = erased_index.index().opening(game, &game.start());
        let mut endgames = Endgames { erased_index: erased_index.clone(), directory };
        if let (Some(opening), Some(material)) = (opening, last)
            && opening.pieces <= self.pieces
        {
            Book::complete(&mut endgames, game, opening, &self.stop, &mut |nodes, _| {
                let opening_nodes = Some(nodes);
                on_progress(BuildProgress {
                    material,
                    plies: None,
                    done: total,
                    total,
                    opening_nodes,
                });
            })?;
        }
        Ok(endgames)
    }

    /// The disk space in bytes that the tables which `folder` lacks will take, at one byte for each
    /// position. A table with over 256 different values takes two.
    #[doc(hidden)]
    pub fn disk_space<G: Game>(
        &self,
        definition: &Definition<G>,
        folder: impl AsRef<Path>,
    ) -> Result<u64> {
        let catalogue = Catalogue::of(definition.erased_index()?.index(), definition.game());
        let is_missing = |material| !folder.as_ref().join(file::file_name(material)).exists();
        Ok(self.wanted(&catalogue)?.iter().filter(|it| is_missing(it.0)).map(|it| it.1).sum())
    }

    fn fill(
        &self,
        directory: &mut TablebaseDir,
        mut wanted: Vec<(Material, u64)>,
        phases: &Phases,
        on_progress: &mut dyn FnMut(BuildProgress),
    ) -> Result<()> {
        let (mut done, total) = (0, wanted.iter().map(|(_, size)| size).sum());
        while let Some(&(material, size)) = wanted.first() {
            let reverse_size = directory.catalogue.size(material.reversed()).unwrap_or(0);
            let stage = Stage::new(material, [size, reverse_size], directory)?;
            let missing: Vec<_> = wanted
                .extract_if(.., |(it, _)| [material, material.reversed()].contains(it))
                .collect();
            let share: u64 = missing.iter().map(|(_, size)| size).sum();
            self.analyse(&stage, phases, &mut |plies, fraction| {
                let done = done + (share as f64 * fraction) as u64;
                on_progress(BuildProgress { material, plies, done, total, opening_nodes: None });
            })?;
            let paths = self.save(&stage, missing.iter().map(|&(it, _)| it).collect())?;
            drop(stage);
            directory.add(&paths, false)?;
            directory.release()?;
            done += share;
        }
        Ok(())
    }

    /// Writes the tables of `materials`, side by side if there are threads to spare.
    fn save(&self, stage: &Stage, materials: Vec<Material>) -> Result<Vec<PathBuf>> {
        let TablebaseDir { folder, catalogue, .. } = stage.finished;
        let path = |material| folder.join(file::file_name(material));
        let next = AtomicUsize::new(0);
        let write = |_| {
            while let Some(&material) = materials.get(next.fetch_add(1, Relaxed)) {
                let cells = (&stage.cells, stage.part(material).cloned().unwrap_or_default());
                file::write(&path(material), &catalogue.rules, material, cells)?;
            }
            Ok(())
        };
        let threads = self.threads.min(materials.len());
        let written = fork_join(threads, SMALL_STACK_BYTES, &write, &mut || write(0));
        written.into_iter().collect::<Result<()>>()?;
        Ok(materials.into_iter().map(path).collect())
    }

    fn wanted(&self, catalogue: &Catalogue) -> Result<Vec<(Material, u64)>> {
        let pieces = |&(material, _): &(Material, u64)| material.pieces().iter().sum::<u32>();
        let fewest = catalogue.sizes.iter().map(pieces).min().unwrap_or(0);
        let most = catalogue.sizes.iter().map(pieces).max().unwrap_or(0);
        if !(fewest..=most).contains(&self.pieces) {
            return Err(RetrogradeError::Pieces { asked: self.pieces, fewest, most });
        }
        Ok(catalogue.sizes.iter().copied().filter(|it| pieces(it) <= self.pieces).collect())
    }

    /// Tells `report` the distance in work and a guess at the fraction that is done.
    fn analyse(
        &self,
        stage: &Stage,
        phases: &Phases,
        report: &mut dyn FnMut(Option<u32>, f64),
    ) -> Result<()> {
        let blocks = stage.cells.blocks();
        let initialise = |blocks| (phases.initialise)(stage, blocks);
        self.in_parallel(blocks, &initialise, &mut |at| {
            report(None, 0.5 * at as f64 / blocks as f64)
        })?;
        let (mut plies, decided) = (0, AtomicU64::new(0));
        while plies <= stage.cells.longest() {
            let propagate = |blocks| {
                let mut due = Vec::new();
                stage.cells.take_due(blocks, plies as u16, &mut due);
                decided.fetch_add(due.len() as u64, Relaxed);
                if due.is_empty() { Ok(()) } else { (phases.propagate)(stage, &due, plies) }
            };
            self.in_parallel(blocks, &propagate, &mut |_| {
                report(Some(plies), 0.5 + 0.5 * decided.load(Relaxed) as f64 / stage.len() as f64);
            })?;
            plies += 1;
        }
        Ok(())
    }

    /// Does `work` on all `blocks`. This thread takes part, and tells `on_batch` where it is.
    fn in_parallel(
        &self,
        blocks: u64,
        work: &(dyn Fn(Range<u64>) -> Result<()> + Sync),
        on_batch: &mut dyn FnMut(u64),
    ) -> Result<()> {
        let next = AtomicU64::new(0);
        let take_batches = |on_batch: &mut dyn FnMut(u64)| {
            let mut taken = 0;
            loop {
                let start = next.fetch_add(BATCH, Relaxed);
                if self.stop.is_raised() {
                    return Err(RetrogradeError::Stopped);
                } else if start >= blocks {
                    return Ok(());
                }
                if taken % REPORT_INTERVAL == 0 {
                    on_batch(start);
                }
                taken += 1;
                work(start..blocks.min(start + BATCH))
                    .inspect_err(|_| next.store(blocks, Relaxed))?;
            }
        };
        let threads = blocks.div_ceil(BATCH).min(self.threads as u64) as usize;
        let help = |_| take_batches(&mut |_| {});
        fork_join(threads, SMALL_STACK_BYTES, &help, &mut || take_batches(on_batch))
            .into_iter()
            .collect()
    }
}

/// Keeps a second build out of `folder`, where the system can lock one.
fn lock(folder: &Path) -> Result<Option<File>> {
    let handle = File::open(folder).ok();
    match handle.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(RetrogradeError::Busy(folder.to_owned())),
        _ => Ok(handle),
    }
}
