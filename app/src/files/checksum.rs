//! Checksums that tell whether a file has changed.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use plywise_dynamic::files::text::cannot_read;

pub fn of_file(path: &Path) -> Result<String> {
    File::open(path).and_then(|file| of(BufReader::new(file))).with_context(|| cannot_read(path))
}

/// Such as `crc32:1c291ca3`.
pub fn of(mut input: impl BufRead) -> io::Result<String> {
    let mut hasher = crc32fast::Hasher::new();
    while let chunk @ [_, ..] = input.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        input.consume(length);
    }
    Ok(format!("crc32:{:08x}", hasher.finalize()))
}
