//! What `eval=` can name: one of the game's evaluators, or a network's file.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use plywise::eval::SharedEvaluator;
use plywise::learn::NetPlayer;
use plywise::{Definition, Game};

use crate::files::network;

/// What a game's strongest evaluator is taken to add to a node, as a small network does.
const STRONGEST_SLOWNESS: f64 = 1.5;

/// The evaluator that `eval` names.
pub fn named<G: Game>(definition: &Definition<G>, eval: &str) -> Result<SharedEvaluator<G>> {
    match network_path(definition, eval) {
        Some(path) => Ok(Arc::new(network(definition, path)?)),
        None => Ok(definition.evaluator(eval)?),
    }
}

/// The network in the file at `path`, which must be for this game.
pub fn network<G: Game>(definition: &Definition<G>, path: &Path) -> Result<NetPlayer<G>> {
    native_only!();
    network::read(path)?.player(definition).with_context(|| network::cannot_use(path))
}

/// About how many times as long a node takes with the evaluator `eval` as in a usual game.
pub fn slowness<G: Game>(definition: &Definition<G>, eval: &str) -> f64 {
    let model = network_path(definition, eval).and_then(|path| network::read(path).ok());
    let network =
        model.map(|model| 1.0 + model.network().multiplications_in_search() as f64 / 4000.0);
    let is_strongest = eval != "tuned" && eval == definition.strongest_evaluator();
    definition.slowness() + network.unwrap_or(if is_strongest { STRONGEST_SLOWNESS } else { 0.0 })
}

/// The file that `eval` names, unless it names one of the game's evaluators, or seems meant to.
fn network_path<'a, G: Game>(definition: &Definition<G>, eval: &'a str) -> Option<&'a Path> {
    let path = Path::new(eval);
    let is_file = || eval.contains(['.', '/', '\\']) || path.is_file();
    (definition.evaluator(eval).is_err() && is_file()).then_some(path)
}
