//! What makes a tournament the same one, as it is stored in its folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use plywise_dynamic::files::text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{journal, reports};
use crate::files::write_whole;

const FILE: &str = "tournament.json";
/// The folder's format that is written, and the newest that is read.
const FORMAT: u64 = 2;
/// A refusal names at most this many changes.
const MOST_CHANGES: usize = 10;

/// Each field is named as its flag is.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    pub game: String,
    /// The checksum of the game's file, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    pub games: u64,
    pub time: Option<String>,
    pub seed: u64,
    pub opening_plies: Option<u32>,
    /// A checksum of the openings that a file gave.
    pub openings: Option<String>,
    pub max_plies: u32,
    pub wrap: Option<String>,
    pub function: Option<String>,
    #[serde(default)]
    pub no_engine: bool,
    #[serde(default)]
    pub gauntlet: bool,
    pub entrants: Checksums,
    /// If the folder was begun in format 1, its entrants then. Their games go by their places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format_1_entrants: Option<Checksums>,
}

/// Each name with the checksum of its files, or with none for an agent.
pub type Checksums = BTreeMap<String, Option<String>>;

#[derive(Serialize)]
struct Versioned<'a> {
    format: u64,
    #[serde(flatten)]
    settings: &'a Settings,
}

impl Settings {
    /// The settings in `folder`, if it has any.
    pub fn stored_in(folder: &Path) -> Result<Option<Self>> {
        folder.join(FILE).exists().then(|| Self::read(folder)).transpose()
    }

    /// Whether it is still as it was in format 1.
    pub fn is_of_format_1(&self) -> bool {
        self.format_1_entrants.as_ref() == Some(&self.entrants)
    }

    /// Stores these entrants in place of those in `folder`, and tells what has changed.
    pub fn update(&self, folder: &Path) -> Result<Vec<String>> {
        let Some(mut stored) = Self::stored_in(folder)? else { return Ok(Vec::new()) };
        let changes: Vec<_> = self.entrant_changes_since(&stored).collect();
        stored.entrants.clone_from(&self.entrants);
        self.expect(&stored, folder)?;
        if !changes.is_empty() {
            write_whole(&folder.join(FILE), self.text()?)?;
        }
        Ok(changes)
    }

    fn text(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(&Versioned { format: FORMAT, settings: self })? + "\n")
    }

    /// Makes `folder` this tournament's, unless it is already.
    pub fn claim(&self, folder: &Path) -> Result<()> {
        // Another shard may be making the folder just now, and it writes the settings first.
        let mut others = reports::FILES.iter().chain([&journal::FOLDER]);
        let taken = others.find(|name| folder.join(name).exists());
        if !folder.join(FILE).exists() {
            if let Some(name) = taken {
                bail!("{} has {name} but no {FILE}; expected a new folder", folder.display());
            }
            self.create(folder)
                .with_context(|| format!("cannot write into {}", folder.display()))?;
        }
        self.expect_in(folder)
    }

    /// Of shards that start together, the first writes and the others compare.
    fn create(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new()
            .prefix(".plywise-")
            .make_in(folder, |name| fs::File::create_new(name))?;
        draft.write_all(self.text()?.as_bytes())?;
        draft.as_file().sync_all()?;
        match draft.persist_noclobber(folder.join(FILE)) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
                Err(failure.error.into())
            }
            _ => Ok(()),
        }
    }

    /// Refuses a folder of another tournament, naming what differs.
    pub fn expect_in(&self, folder: &Path) -> Result<()> {
        self.expect(&Self::read(folder)?, folder)
    }

    fn expect(&self, stored: &Self, folder: &Path) -> Result<()> {
        let mut changes = self.changes_since(stored)?;
        let advice = match changes.len() == self.entrant_changes_since(stored).count() {
            true => "restore them, or add --update to admit the changes",
            false => "repeat those, or use a new folder",
        };
        if changes.len() > MOST_CHANGES {
            let more = changes.split_off(MOST_CHANGES).len();
            changes.push(format!("and {more} more"));
        }
        ensure!(
            changes.is_empty(),
            "{} holds a tournament with other settings: {}; {advice}",
            folder.display(),
            changes.join("; ")
        );
        Ok(())
    }

    fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        Self::parse(text::open(&path)?).with_context(|| text::cannot_read(&path))
    }

    fn parse(input: impl std::io::Read) -> Result<Self> {
        let stored: Value = serde_json::from_reader(input)?;
        let format = stored["format"].as_u64().context("it states no format version")?;
        ensure!(
            format <= FORMAT,
            "its format is version {format}, and this plywise reads up to {FORMAT}; use a newer one"
        );
        let mut settings: Self = serde_json::from_value(stored)?;
        if format == 1 {
            settings.format_1_entrants = Some(settings.entrants.clone());
        }
        Ok(settings)
    }

    fn changes_since(&self, stored: &Self) -> Result<Vec<String>> {
        let (old, new) = (serde_json::to_value(stored)?, serde_json::to_value(self)?);
        let shown = |value: &Value| match value {
            Value::Null | Value::Bool(false) => "not given".to_owned(),
            Value::Bool(true) => "given".to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let mut changes = Vec::new();
        for (name, value) in new.as_object().into_iter().flatten() {
            let (was, is) = (shown(&old[name]), shown(value));
            match name.as_str() {
                _ if was == is => {}
                "entrants" => changes.extend(self.entrant_changes_since(stored)),
                "format-1-entrants" => {
                    changes.push("one was begun in format 1, which has other openings".to_owned());
                }
                "rules" => changes.push("the game's file has changed".to_owned()),
                "game" => changes.push(format!("the game was {was} and is now {is}")),
                _ => changes.push(format!("--{name} was {was} and is now {is}")),
            }
        }
        Ok(changes)
    }

    fn entrant_changes_since<'a>(&'a self, stored: &'a Self) -> impl Iterator<Item = String> + 'a {
        let gone = stored.entrants.keys().filter(|name| !self.entrants.contains_key(*name));
        let others =
            self.entrants.iter().filter_map(|(name, sum)| match stored.entrants.get(name) {
                None => Some(format!("entrant {name} is new")),
                Some(old) => {
                    (old != sum).then(|| format!("the file of entrant {name} has changed"))
                }
            });
        gone.map(|name| format!("entrant {name} is missing")).chain(others)
    }
}
