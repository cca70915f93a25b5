use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::{progress, style};

/// Standard output: JSON Lines with `--json`, and text for people without. Colour is dropped in a
/// pipe and under `NO_COLOR`.
pub struct Output {
    json: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// A line of JSON; nothing without `--json`.
    pub fn json(&self, row: &impl Serialize) -> io::Result<()> {
        if !self.json {
            return Ok(());
        }
        let mut line = serde_json::to_vec(row)?;
        line.push(b'\n');
        progress::above(|| io::stdout().write_all(&line))
    }

    /// Text for people, with a line end; nothing with `--json`.
    pub fn text(&self, text: impl Display) -> io::Result<()> {
        if self.json {
            return Ok(());
        }
        progress::above(|| anstream::stdout().write_all(format!("{text}\n").as_bytes()))
    }
}

/// A remark on standard error.
pub fn warn(message: impl Display) {
    // Nobody is left to tell if standard error is closed.
    let _ = progress::above(|| {
        writeln!(anstream::stderr(), "{} {message}", style::warning("warning:"))
    });
}
