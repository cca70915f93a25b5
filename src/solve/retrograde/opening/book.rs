//! The opening book of a folder: the first half of the proof of the game's value. With it, a player
//! needs only short searches. `docs/endgames.md` has the layout.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use super::super::Endgames;
use super::super::error::{Result, RetrogradeError};
use super::super::file::{take, write_whole};
use super::table::Entry;
use super::{Opening, Prover, Span};
use crate::{Game, Limits, Stop};

const NAME: &str = "opening.book";
const MAGIC: &[u8; 16] = b"plywise opening\n";
const VERSION: u32 = 1;
const HASH_MB: usize = 1024;

#[derive(Default)]
pub struct Book(Vec<Entry>);

impl Book {
    /// The book in `folder`, which is empty if there is none.
    pub fn open(folder: &Path, rules: &str) -> Result<Self> {
        let path = folder.join(NAME);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes.map_err(RetrogradeError::io(&path))?,
        };
        let damaged = |cause| RetrogradeError::Damaged { path: path.clone(), cause };
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(damaged("it does not begin as a book"))?;
        if let Some(found) = take(&mut rest).map(u32::from_le_bytes).filter(|&it| it != VERSION) {
            return Err(RetrogradeError::Version { path, found, known: VERSION });
        }
        let (checked, checksum) = bytes.split_at(bytes.len() - 4);
        if crc32fast::hash(checked).to_le_bytes() != checksum {
            return Err(damaged("its checksum is wrong"));
        }
        let mut rest =
            checked.strip_prefix(&header(rules)[..]).ok_or(damaged("it is for other rules"))?;
        let entries = std::iter::from_fn(|| {
            let (key, plies) =
                (u64::from_le_bytes(take(&mut rest)?), u16::from_le_bytes(take(&mut rest)?));
            let mut bound = || take(&mut rest).map(i16::from_le_bytes).map(i32::from);
            Some(Entry { key, plies, span: Span { lower: bound()?, upper: bound()? } })
        });
        Ok(Self(entries.collect()))
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// Adds the proof of the start of `game` to the book of `endgames`, unless it is there.
    pub fn complete<G: Game>(
        endgames: &mut Endgames<G>,
        game: &G,
        opening: Opening,
        stop: &Stop,
        on_nodes: &mut dyn FnMut(u64, Duration),
    ) -> Result<()> {
        let (start, directory) = (game.start(), &endgames.directory);
        if directory.book.0.iter().any(|entry| entry.key == opening.key) {
            return Ok(());
        }
        let (mut kept, root) = (None, (&*endgames, game, &start));
        let prover = Prover::fitted(&mut kept, root, HASH_MB, false);
        let prover = prover.ok_or(RetrogradeError::OutOfMemory(HASH_MB as u64))?;
        prover.start(&Limits::none().stop(stop.clone()));
        on_nodes(0, Duration::ZERO);
        for beta in [Span::DRAW, Span::WIN] {
            prover.ask(root, beta, on_nodes).map_err(|_| RetrogradeError::Stopped)?;
        }
        let directory = &mut endgames.directory;
        directory.book.0.extend(prover.entries(opening.plies.div_ceil(2)));
        directory.book.sort();
        let bytes = directory.book.to_bytes(&directory.catalogue.rules);
        write_whole(&directory.folder.join(NAME), |file| file.write_all(&bytes))
    }

    /// Not generic, so that the sort is compiled once.
    fn sort(&mut self) {
        self.0.sort_by_key(|entry| entry.key);
    }

    fn to_bytes(&self, rules: &str) -> Vec<u8> {
        let mut bytes = header(rules);
        for &Entry { key, plies, span } in &self.0 {
            bytes.extend(key.to_le_bytes());
            bytes.extend(
                [plies, span.lower as u16, span.upper as u16].map(u16::to_le_bytes).concat(),
            );
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn header(rules: &str) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &(rules.len() as u32).to_le_bytes(), rules.as_bytes()]
        .concat()
}
