//! A round robin whose games are stored as they end, so that it can be resumed, split and merged.
//! Nothing here prints.

mod journal;
mod page;
mod reports;
pub mod roster;
mod schedule;
mod settings;
mod standings;

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;
use plywise::Stop;
use plywise_dynamic::arena::{Conditions, Entrant};

use self::journal::Entry;
pub use self::journal::{Journal, Ledger};
pub use self::reports::{PAGE, write_reports};
pub use self::schedule::{Schedule, Shard};
pub use self::settings::Settings;
pub use self::standings::Standings;

pub struct Tournament<'a> {
    pub folder: &'a Path,
    pub settings: Settings,
    /// In the order of their names.
    pub entrants: Vec<Entrant<'a>>,
    pub schedule: Schedule,
    pub conditions: Conditions,
}

impl Tournament<'_> {
    /// What is stored in the folder by now.
    pub fn ledger(&self) -> Result<Ledger> {
        Ledger::read(self.folder, self.schedule.len())
    }

    /// Plays the games with these `numbers`, `jobs` at a time, until `stop` is raised or one cannot
    /// be played or stored.
    pub fn play(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        journal: &mut Journal,
        jobs: usize,
        stop: &Stop,
        on_game: &(dyn Fn() + Sync),
    ) -> Result<()> {
        let (queue, journal) = (Mutex::new(Some(numbers)), Mutex::new(journal));
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || queue().as_mut()?.next();
        let play_all = || -> Result<()> {
            while let Some(number) = next() {
                let entry = match self.play_game(number, stop) {
                    _ if stop.is_raised() => break,
                    entry => entry?,
                };
                journal.lock().unwrap_or_else(PoisonError::into_inner).append(&entry)?;
                on_game();
            }
            Ok(())
        };
        let work = || play_all().inspect_err(|_| *queue() = None);
        thread::scope(|scope| {
            let spawn = |_| {
                thread::Builder::new().stack_size(plywise::STACK_BYTES).spawn_scoped(scope, work)
            };
            let workers: Vec<_> = (0..jobs).map(spawn).collect();
            workers.into_iter().try_for_each(|worker| {
                worker?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    fn play_game(&self, number: u64, stop: &Stop) -> Result<Entry> {
        let entrants = self.schedule.players(number).map(|player| &self.entrants[player]);
        let fixture = self.schedule.fixture(number, self.conditions.seed, stop);
        let played = self.conditions.play(&fixture, entrants)?;
        Ok(Entry::new(number, entrants.map(|entrant| entrant.name.as_str()), played))
    }

    /// Copies the games that only the `other` folder has, which must be of this tournament.
    pub fn merge(&self, other: &Path, journal: &mut Journal) -> Result<()> {
        self.settings.expect_in(other)?;
        let (own, theirs) = (self.ledger()?, Ledger::read(other, self.schedule.len())?);
        let mut new = theirs.numbers().filter(|&number| !own.has(number));
        new.try_for_each(|number| journal.append(&theirs.entry(number)?))
    }
}
