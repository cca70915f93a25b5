//! Finding the bots in a folder.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use plywise_dynamic::files::text::cannot_read;

use crate::process::Program;

pub struct BotFile {
    /// The file's stem.
    pub name: String,
    pub path: PathBuf,
    pub checksum: String,
}

/// The files that can be run, and all else. Names that begin with `.` or `_` are neither.
pub fn scan(folder: &Path) -> Result<(Vec<BotFile>, Vec<PathBuf>)> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let listed: io::Result<Vec<PathBuf>> = list();
    let mut paths = listed.with_context(|| cannot_read(folder))?;
    paths.retain(|path| !stem(path).starts_with(['.', '_']));
    paths.sort();
    let (bots, others): (Vec<_>, _) = paths.into_iter().partition(|path| Program::can_run(path));
    let describe = |path: PathBuf| {
        let checksum = file_checksum(&path)?;
        Ok(BotFile { name: stem(&path), path, checksum })
    };
    Ok((bots.into_iter().map(describe).collect::<Result<_>>()?, others))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn file_checksum(path: &Path) -> Result<String> {
    File::open(path)
        .and_then(|file| checksum(BufReader::new(file)))
        .with_context(|| cannot_read(path))
}

/// Such as `crc32:1c291ca3`.
pub fn checksum(mut input: impl BufRead) -> io::Result<String> {
    let mut hasher = crc32fast::Hasher::new();
    while let chunk @ [_, ..] = input.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        input.consume(length);
    }
    Ok(format!("crc32:{:08x}", hasher.finalize()))
}
