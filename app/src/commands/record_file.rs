//! The arguments that name a file of records.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use plywise::{Outcome, Player};
use plywise_dynamic::files::text;
use plywise_dynamic::records::{Loaded, Loader};

use super::{Context, Status};
use crate::terminal::warn;

/// The records of one game in one file.
#[derive(clap::Args)]
pub struct RecordFile {
    /// The game, as NAME[:option=value,...]; a record that states its options brings them along
    pub game: String,
    /// A file of records or a list of moves, or - for standard input
    pub file: PathBuf,
    /// Only this record, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub record: Option<u64>,
}

impl RecordFile {
    /// Calls `answer` for each record while it returns `true`. A bad record is reported and
    /// answered as far as it goes, and costs no other.
    pub fn for_each(
        &self,
        context: &Context,
        mut answer: impl FnMut(Loaded) -> Result<bool>,
    ) -> Result<Status> {
        let (loader, name) = (Loader::new(&context.catalog, &self.game)?, self.file.display());
        let (mut status, mut count, mut has_own, mut refusal) = (Status::Done, 0, false, None);
        for loaded in loader.read(text::open(&self.file)?) {
            let loaded = loaded.with_context(|| text::cannot_read(&self.file))?;
            count = loaded.number;
            if self.record.is_some_and(|wanted| wanted != count) {
                continue;
            }
            report(&self.file, &loaded);
            match &loaded.record.fault {
                Some(fault) if fault.is_other_game => {
                    refusal = refusal.or_else(|| Some(fault.cause.clone()));
                }
                _ => has_own = true,
            }
            if loaded.record.fault.is_some() {
                status = Status::FoundFault;
            }
            if !answer(loaded)? || self.record.is_some() {
                break;
            }
        }
        match (refusal, self.record) {
            _ if has_own => Ok(status),
            (Some(cause), _) => bail!("{name} holds no record of {}: {cause}", self.game),
            (None, Some(wanted)) if count > 0 => {
                bail!("{name} has no record {wanted}; its last is {count}")
            }
            (None, _) => {
                bail!("{name} holds no record; expected tags and moves, or a list of moves")
            }
        }
    }
}

/// Tells of a record's warnings and fault.
pub fn report(file: &Path, loaded: &Loaded) {
    let (name, record) = (file.display(), &loaded.record);
    for warning in &record.warnings {
        warn(format_args!("{name}, line {}, record {}: {warning}", record.line, loaded.number));
    }
    if let Some(error) = loaded.error() {
        warn(format_args!("{name}, {error}"));
    }
}

/// The event and the players, as far as the tags tell them, fit for a terminal.
pub fn heading(loaded: &Loaded) -> String {
    let tag = |name: &str| loaded.record.tags.get(name).filter(|it| !matches!(it.trim(), "" | "?"));
    let [first, second] = Player::BOTH.map(|player| tag(loaded.game.player_name(player)));
    let players =
        first.or(second).map(|_| format!("{} - {}", first.unwrap_or("?"), second.unwrap_or("?")));
    let parts =
        [Some(format!("Record {}", loaded.number)), tag("Event").map(str::to_owned), players];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ").replace(char::is_control, " ")
}

/// The stated result in words.
pub fn result_text(loaded: &Loaded) -> String {
    match loaded.record.result {
        Some(Outcome::Win(winner)) => format!("{} won", loaded.game.player_name(winner)),
        Some(Outcome::Draw) => "drawn".to_owned(),
        None => "no result".to_owned(),
    }
}
