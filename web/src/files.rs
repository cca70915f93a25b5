//! The networks and endgame tables of the command line, and the games that they suit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use plywise_dynamic::AnyGame;
use plywise_dynamic::catalog::Catalog;
use plywise_dynamic::files::network;

use crate::limits;

#[derive(Default)]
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
            can_play(&game.with_context(|| network::cannot_use(path))?, path)?;
        }
        for folder in folders {
            let place = folder.display();
            ensure!(folder.is_dir(), "{place} is no folder; 'endgame build' makes one with tables");
        }
        // As the value of `eval=`, a bare name might be taken for an evaluator's.
        let networks = networks.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        Ok(Self { networks, folders: folders.to_vec(), tables: Mutex::default() })
    }

    /// The first network that can play `game`. It is read anew, so training may go on.
    pub fn network(&self, game: &AnyGame) -> Option<&Path> {
        self.networks.iter().map(PathBuf::as_path).find(|path| can_play(game, path).is_ok())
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

/// Fails unless the network at `path` is for `game`.
fn can_play(game: &AnyGame, path: &Path) -> Result<()> {
    let mut spec = game.resolve("net")?;
    spec.set("file", &path.to_string_lossy());
    game.agent(&spec, 0).map(drop)
}
