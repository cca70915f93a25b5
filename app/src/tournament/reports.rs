//! The files for people. All are made anew from the stored games.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use plywise_dynamic::arena::Reason;

use super::journal::Entry;
use super::standings::Standing;
use super::{Ledger, Standings, Tournament, page};
use crate::files::{self, Cell, write_whole};

pub const PAGE: &str = "index.html";
const GRADEBOOK: &str = "gradebook.csv";
const FORFEITS: &str = "forfeits.txt";
/// What a tournament would overwrite in a folder that is not its own.
pub const FILES: &[&str] = &[PAGE, GRADEBOOK, FORFEITS, "games.pgn", "games.pdn"];

pub fn write_reports(
    tournament: &Tournament,
    ledger: &Ledger,
    standings: &Standings,
) -> Result<()> {
    let folder = tournament.folder;
    let records = format!("games.{}", tournament.conditions.openings[0].record_extension());
    write_each(&folder.join(&records), ledger, |entry| entry.record + "\n")?;
    write_each(&folder.join(FORFEITS), ledger, |entry| forfeit(&entry).unwrap_or_default())?;
    write_whole(&folder.join(GRADEBOOK), gradebook(standings)?)?;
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
    let write = || -> Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new()
            .prefix(".plywise-")
            .make_in(folder, |name| File::create_new(name))?;
        let mut output = BufWriter::new(draft);
        for number in ledger.numbers() {
            output.write_all(text(ledger.entry(number)?).as_bytes())?;
        }
        output.into_inner().map_err(|failure| failure.into_error())?.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn gradebook(standings: &Standings) -> Result<Vec<u8>> {
    let titles = "rank name games points percent wins draws losses elo elo_low elo_high \
                  crash timeout illegal ms_per_move";
    let row = |row: &Standing| {
        let tenths = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
        let score =
            [row.tally.games() as f64, row.tally.points(), tenths(100.0 * row.tally.score())];
        let numbers = score
            .into_iter()
            .chain(row.results().map(|count| count as f64))
            .chain([row.elo.estimate, row.elo.low, row.elo.high].map(tenths))
            .chain(Reason::ALL.map(|reason| row.forfeits.count(reason) as f64))
            .chain([tenths(1e3 * row.pace.seconds_per_move())]);
        let lead = [Cell::Number(row.rank as f64), Cell::Text(row.name.clone())];
        lead.into_iter().chain(numbers.map(Cell::Number)).collect()
    };
    let titles: Vec<_> = titles.split_whitespace().collect();
    files::csv(&titles, standings.rows.iter().map(row))
}
