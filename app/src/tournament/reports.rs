//! The files for people. All are made anew from the stored games.

use std::path::Path;

use anyhow::Result;

use super::journal::Entry;
use super::{Ledger, Standings, Tournament, games_page, gradebook, page};
use crate::files::{Draft, write_whole};
use crate::intake::Platform;

pub const PAGE: &str = "index.html";
const GRADEBOOK: &str = "gradebook.csv";
const FORFEITS: &str = "forfeits.txt";
/// What a tournament would overwrite in a folder that is not its own.
pub const FILES: &[&str] =
    &[PAGE, GRADEBOOK, FORFEITS, games_page::FOLDER, "games.pgn", "games.pdn"];

pub fn write_reports(
    tournament: &Tournament,
    ledger: &Ledger,
    standings: &Standings,
) -> Result<()> {
    let folder = tournament.folder;
    let records = format!("games.{}", tournament.conditions.openings[0].record_extension());
    write_each(&folder.join(&records), ledger, |entry| entry.record + "\n")?;
    write_each(&folder.join(FORFEITS), ledger, |entry| forfeit(&entry).unwrap_or_default())?;
    write_whole(&folder.join(GRADEBOOK), gradebook::csv(tournament, standings)?)?;
    if tournament.settings.gauntlet || tournament.roster.platform() != Platform::Plain {
        gradebook::marks(tournament, standings).write(folder)?;
    }
    games_page::write_all(tournament, ledger, standings)?;
    let links = [GRADEBOOK, &records, FORFEITS];
    write_whole(&folder.join(PAGE), page::html(tournament, standings, &links))
}

fn forfeit(entry: &Entry) -> Option<String> {
    let (side, forfeit) = entry.forfeited()?;
    let (told, opponent) = (forfeit.told_of(&entry.players[side]), &entry.players[1 - side]);
    Some(format!("Game {}, against {opponent}: {}\n{told}\n\n", entry.game, forfeit.reason))
}

/// Writes some text for each game, whole or not at all, with one game in memory at a time.
fn write_each(path: &Path, ledger: &Ledger, text: impl Fn(Entry) -> String) -> Result<()> {
    let mut draft = Draft::new(path)?;
    for number in ledger.numbers() {
        draft.add(text(ledger.entry(number)?).as_bytes())?;
    }
    draft.finish()
}
