//! Reading and reviewing game records.

use plywise::record::{Note, Record};
use plywise_dynamic::files::Decoded;
use plywise_dynamic::records::{Loaded, Loader};
use pyo3::prelude::*;
use serde_json::{Map, Value, json};

use crate::agent::{Seat, unscaled};
use crate::call::Call;
use crate::convert::{self, plain};
use crate::game::Game;
use crate::state::CATALOG;

/// The fields of each record in the contents of a file.
#[pyfunction]
pub fn parse_records<'py>(
    py: Python<'py>,
    game: &Game,
    contents: &[u8],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (call, contents) = (Call::new(), contents.to_vec());
    let rules = game.0.erase(&call, None)?;
    let records = call.run(py, move |stop| {
        let loader = Loader::for_game(&CATALOG, rules);
        let records = loader.read(Decoded::new(&contents[..])).take_while(|_| !stop.is_raised());
        records
            .map(|loaded| Ok(loaded.map(|it| (fields(&it), it.game))?))
            .collect::<anyhow::Result<Vec<_>>>()
    })?;
    let with_game = |(fields, end): (Value, _)| {
        py.check_signals()?;
        let fields = plain(py, &fields)?;
        fields.set_item("game", Game(game.0.adopt(py, &end)?))?;
        Ok(fields)
    };
    records.into_iter().map(with_game).collect()
}

fn fields(loaded: &Loaded) -> Value {
    let record = &loaded.record;
    let tags: Map<_, _> =
        record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
    json!({
        "number": loaded.number,
        "moves": loaded.game.history(),
        "outcome": record.result.map(|outcome| outcome.to_string()),
        "tags": tags,
        "comments": comments(record),
        "error": loaded.error(),
        "warnings": record.warnings,
        "text": record.to_string(),
    })
}

/// What is said before the first move, and after each.
fn comments(record: &Record) -> Vec<String> {
    let said = |notes: &Vec<Note>| {
        let texts = notes.iter().filter_map(|note| match note {
            Note::Comment(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    };
    [&record.notes].into_iter().chain(record.plies.iter().map(|ply| &ply.notes)).map(said).collect()
}

/// A row for each move of `game`.
pub fn review<'py>(
    py: Python<'py>,
    game: &Game,
    agent: &str,
    seed: u64,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let call = Call::new();
    let Seat { game, spec, scale } = Seat::new(py, &call, game, agent, None)?;
    let loaded = Loaded { number: 1, record: game.record(), game };
    let mut moves = call.run(py, move |stop| {
        plywise_dynamic::review::review(&loaded, &spec, seed, stop, &mut || {})
    })?;
    for judged in &mut moves {
        [judged.score, judged.best_score] =
            [judged.score, judged.best_score].map(|it| unscaled(it, scale));
    }
    moves.iter().map(|judged| convert::result(py, "Judged", &judged.row(1))).collect()
}
