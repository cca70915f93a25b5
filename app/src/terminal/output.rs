use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

use plywise_dynamic::style;

use super::progress;

/// Standard output: JSON Lines with `--json`, and text for people without. Colour is dropped in a
/// pipe and under `NO_COLOR`.
pub struct Output {
    json: bool,
    outlives_reader: AtomicBool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, outlives_reader: AtomicBool::new(false) }
    }

    /// For a command whose result is a file: a closed pipe no longer ends it.
    pub fn outlive_reader(&self) {
        self.outlives_reader.store(true, Ordering::Relaxed);
    }

    fn print(&self, write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let is_harmless = |error: &io::Error| {
            error.kind() == io::ErrorKind::BrokenPipe
                && self.outlives_reader.load(Ordering::Relaxed)
        };
        progress::above(write)
            .or_else(|error| if is_harmless(&error) { Ok(()) } else { Err(error) })
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// A line of JSON; nothing without `--json`.
    pub fn json(&self, row: &Value) -> io::Result<()> {
        if !self.json {
            return Ok(());
        }
        // Unlike `serde_json::to_string`, this is compiled in serde_json, and so optimised.
        let line = format!("{row}\n");
        self.print(|| io::stdout().write_all(line.as_bytes()))
    }

    /// Text for people, with a line end; nothing with `--json`.
    pub fn text(&self, text: impl Display) -> io::Result<()> {
        if self.json {
            return Ok(());
        }
        self.print(|| anstream::stdout().write_all(format!("{text}\n").as_bytes()))
    }
}

/// A remark on standard error.
pub fn warn(message: impl Display) {
    // Nobody is left to tell if standard error is closed.
    let _ = progress::above(|| {
        writeln!(anstream::stderr(), "{} {message}", style::warning("warning:"))
    });
}
