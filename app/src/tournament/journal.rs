//! The stored games: files that only grow, with a line of JSON for each game.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use plywise::{Player, Verdict};
use plywise_dynamic::arena::{Forfeit, Pace, Played};
use plywise_dynamic::files::text::cannot_read;
use serde::{Deserialize, Serialize};

use super::Shard;

pub const FOLDER: &str = "results";
/// A written line outlives the process at once; this bounds what a power cut can cost.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// A finished game. Pairs of values are for A and B.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// From 1, among the entrants of that time.
    pub game: u64,
    pub players: [String; 2],
    /// The checksums of their files then. Format 1 has them only in its settings.
    pub checksums: Option<[Option<String>; 2]>,
    /// The seat of A.
    pub seat: Player,
    /// The result of A.
    pub result: Verdict,
    pub stopped: bool,
    /// The loser's.
    pub forfeit: Option<Forfeit>,
    pub pace: [Pace; 2],
    pub record: String,
}

impl Entry {
    pub fn new(number: u64, names: [&str; 2], sums: [Option<String>; 2], played: Played) -> Self {
        Self {
            game: number + 1,
            players: names.map(str::to_owned),
            checksums: Some(sums),
            seat: played.seat,
            result: played.verdict,
            stopped: played.is_stopped(),
            pace: played.pace,
            record: played.record("plywise tournament", number + 1, names).to_string(),
            forfeit: played.forfeit,
        }
    }

    /// Gives it the number that it has among today's entrants.
    fn renumbered(self, game: u64) -> Self {
        let [old, new] = [self.game, game].map(|round| format!("[Round \"{round}\"]"));
        Self { game, record: self.record.replacen(&old, &new, 1), ..self }
    }

    /// The forfeit, if there was one, with 0 if it was A's and 1 if it was B's.
    pub fn forfeited(&self) -> Option<(usize, &Forfeit)> {
        Some((usize::from(self.result == Verdict::Win), self.forfeit.as_ref()?))
    }
}

/// The file of one shard, open for adding games. No two runs write to the same one.
pub struct Journal {
    path: PathBuf,
    file: File,
    synced: Instant,
    _lock: File,
}

impl Journal {
    pub fn open(folder: &Path, shard: Shard) -> Result<Self> {
        let path = folder.join(FOLDER).join(format!("shard-{shard}.jsonl"));
        let cannot_write = || format!("cannot write {}", path.display());
        fs::create_dir_all(folder.join(FOLDER)).with_context(cannot_write)?;
        let lock = File::create(path.with_extension("lock")).with_context(cannot_write)?;
        // Some cluster file systems have no locks. A game that is stored twice still counts once.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another plywise is playing these games in {}", folder.display());
        }
        let file = open_after_last_line(&path).with_context(cannot_write)?;
        Ok(Self { path, file, synced: Instant::now(), _lock: lock })
    }

    pub fn append(&mut self, entry: &Entry) -> Result<()> {
        let line = serde_json::to_string(entry)? + "\n";
        self.write(&line).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn write(&mut self, line: &str) -> io::Result<()> {
        self.file.write_all(line.as_bytes())?;
        if self.synced.elapsed() >= SYNC_EVERY {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let _ = self.file.sync_data();
    }
}

/// Cuts off the half of a line that a killed run may have left.
fn open_after_last_line(path: &Path) -> io::Result<File> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    let end = whole_lines(path, |_, _| {})?;
    file.set_len(end)?;
    file.seek(SeekFrom::Start(end))?;
    Ok(file)
}

/// Visits each line that has its end, with its offset. Returns the offset after the last.
fn whole_lines(path: &Path, mut visit: impl FnMut(u64, &[u8])) -> io::Result<u64> {
    let (mut input, mut line, mut offset) = (BufReader::new(File::open(path)?), Vec::new(), 0);
    while input.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        visit(offset, &line);
        offset += line.len() as u64;
        line.clear();
    }
    Ok(offset)
}

/// Where in a folder each game is. The games themselves stay on disk.
pub struct Ledger {
    files: Vec<PathBuf>,
    /// For each game, the index of its file and its offset there.
    places: Vec<Option<(u32, u64)>>,
    /// Lines that hold no game.
    pub damaged: u64,
}

impl Ledger {
    /// `number_of` tells which of the `games` an entry is, unless it is out of date.
    pub fn read(
        folder: &Path,
        games: u64,
        number_of: impl Fn(&Entry) -> Option<u64>,
    ) -> Result<Self> {
        let folder = folder.join(FOLDER);
        let files = journals(&folder).with_context(|| cannot_read(&folder))?;
        let (mut places, mut damaged) = (vec![None; games as usize], 0);
        for (index, path) in (0..).zip(&files) {
            let note = |offset, line: &[u8]| {
                let entry = serde_json::from_slice::<Entry>(line).ok().filter(|it| it.game > 0);
                damaged += u64::from(entry.is_none() && !line.trim_ascii().is_empty());
                if let Some(number) = entry.as_ref().and_then(&number_of) {
                    places[number as usize].get_or_insert((index, offset));
                }
            };
            whole_lines(path, note).with_context(|| cannot_read(path))?;
        }
        Ok(Self { files, places, damaged })
    }

    pub fn has(&self, number: u64) -> bool {
        self.places[number as usize].is_some()
    }

    /// The numbers of the stored games, in order.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        (0..self.places.len() as u64).filter(|&number| self.has(number))
    }

    pub fn entry(&self, number: u64) -> Result<Entry> {
        let (index, offset) = self.places[number as usize].context("the game is not stored")?;
        let path = &self.files[index as usize];
        let read = || -> Result<Entry> {
            let (mut input, mut line) = (BufReader::new(File::open(path)?), String::new());
            input.seek(SeekFrom::Start(offset))?;
            input.read_line(&mut line)?;
            Ok(serde_json::from_str::<Entry>(&line)?.renumbered(number + 1))
        };
        read().with_context(|| cannot_read(path))
    }
}

fn journals(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if folder.exists() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".jsonl") && !name.starts_with('.') {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}
