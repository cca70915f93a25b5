//! Where games come from.

use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::{Value, json};

use crate::convert::{plain, refusal};
use crate::game::Game;
use crate::state::{self, CATALOG, Scripted};

/// A bundled game by its name, or a game with these rules, at `position` or else at its start.
#[pyfunction]
pub fn new_game<'py>(
    rules: &Bound<'py, PyAny>,
    position: Option<Bound<'py, PyAny>>,
) -> PyResult<Game> {
    let Ok(name) = rules.cast::<PyString>() else {
        return Scripted::start(rules, position).map(Game);
    };
    let text = position.map(|position| position.str()).transpose()?;
    let text = text.as_ref().map_or(Ok("start"), |text| text.to_str())?;
    state::start(name.to_str()?, text).map(Game).map_err(refusal)
}

/// Unpickles a game. Stored pickles name this function and its arguments, so they never change.
#[pyfunction]
pub fn restore<'py>(
    version: u32,
    rules: &Bound<'py, PyAny>,
    position: Bound<'py, PyAny>,
    moves: Vec<String>,
) -> PyResult<Game> {
    if version != PICKLE_VERSION {
        return Err(refusal(format!("this game was pickled in format {version}; upgrade plywise")));
    }
    new_game(rules, Some(position))?.0.after(rules.py(), &moves).map(Game)
}

pub const PICKLE_VERSION: u32 = 1;

/// The name, summary and options of each bundled game.
#[pyfunction]
pub fn families(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let rows = CATALOG.families().iter().map(|family| {
        let options = family.options().iter().map(|option| (option.name, option.default.as_str()));
        json!({"name": family.name(), "summary": family.summary(), "options": Value::from_iter(options)})
    });
    plain(py, &rows.collect())
}
