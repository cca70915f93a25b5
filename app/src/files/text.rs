//! Text files, line by line.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};

/// The lines of `path`, or of standard input for `-`, that are not blank, numbered from 1.
pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
    let cannot_read = move || format!("cannot read {}", path.display());
    let reader: Box<dyn BufRead> = match path.to_str() {
        Some("-") => Box::new(io::stdin().lock()),
        _ => Box::new(BufReader::new(File::open(path).with_context(cannot_read)?)),
    };
    let numbered = (1..).zip(reader.lines());
    Ok(numbered
        .map(move |(number, line)| Ok((number, line.with_context(cannot_read)?)))
        .filter(|line| !matches!(line, Ok((_, text)) if text.trim().is_empty())))
}
