//! The networks and endgame tables of the command line, and the games that they suit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::limits;
use crate::AnyGame;
use crate::agent::AgentSpec;
use crate::catalog::Catalog;
use crate::files::network;
use crate::terminal::warn;

pub struct Files {
    networks: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    /// The folder of each variant that has used one. Its tables stay open.
    tables: Mutex<HashMap<String, PathBuf>>,
}

impl Files {
    /// Refuses a network that suits no game of `catalog`.
    pub fn new(catalog: &Catalog, networks: &[PathBuf], folders: &[PathBuf]) -> Result<Self> {
        for path in networks {
            let game = catalog.create(network::read(path)?.game());
            game.with_context(|| network::cannot_use(path))?.agent(&net_spec(path)?, 0)?;
        }
        let games = catalog.families().iter().filter_map(|it| catalog.create(it.name()).ok());
        let games: Vec<AnyGame> = games.collect();
        for folder in folders {
            let place = folder.display();
            ensure!(folder.is_dir(), "{place} is no folder; 'endgame build' makes one with tables");
            // They may be for a variant, so this is no error.
            if games.iter().all(|game| game.endgame_stats(folder).is_err()) {
                warn(format_args!(
                    "{place} has no sound tables for any game's usual rules; 'endgame stats' says why"
                ));
            }
        }
        // As the value of `eval=`, a bare name might be taken for an evaluator's.
        let networks = networks.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        Ok(Self { networks, folders: folders.to_vec(), tables: Mutex::default() })
    }

    /// The first network that can play `game`. It is read anew, so training may go on.
    pub fn network(&self, game: &AnyGame) -> Option<&Path> {
        let plays = |path: &&Path| net_spec(path).and_then(|spec| game.agent(&spec, 0)).is_ok();
        self.networks.iter().map(PathBuf::as_path).find(plays)
    }

    /// The first folder that has tables for the rules of `game`.
    pub fn endgames(&self, game: &AnyGame) -> Option<PathBuf> {
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if !tables.contains_key(game.name()) && tables.len() < limits::VARIANTS_WITH_TABLES {
            let folder = self.folders.iter().find(|folder| game.endgame_stats(folder).is_ok())?;
            tables.insert(game.name().to_owned(), folder.clone());
        }
        tables.get(game.name()).cloned()
    }
}

/// A path may hold commas, so it is not written into the text of a spec.
fn net_spec(path: &Path) -> Result<AgentSpec> {
    let mut spec: AgentSpec = "net".parse()?;
    spec.file = Some(path.to_owned());
    Ok(spec)
}
