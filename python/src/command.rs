//! The `plywise` command, in a Python process of its own.

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::anyhow;
use plywise_app::Host;
use plywise_dynamic::AnyGame;
use plywise_dynamic::files::Source;
use pyo3::prelude::*;

use crate::script;

/// As for a panic in any Rust program.
const PANICKED: u8 = 101;

/// Runs a command line, and returns its exit status. It takes over the process's signals.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let families = plywise_bundled::games();
        let host = Host { arguments, families, load_game: Some(load_game) };
        catch_unwind(AssertUnwindSafe(|| plywise_app::run_in(host))).unwrap_or(PANICKED)
    })
}

fn load_game(source: &Source) -> anyhow::Result<AnyGame> {
    Python::attach(|py| {
        let sources = py.import("plywise._sources")?;
        let rules = sources.call_method1("load_rules", (&source.file, &source.name));
        rules.and_then(|rules| script::for_command(&rules)).or_else(|error| {
            Err(anyhow!("{}", sources.call_method1("describe", (error.into_value(py),))?))
        })
    })
}
