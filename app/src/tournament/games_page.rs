//! A page for each entrant, with its games against each opponent.

use std::fs;

use anyhow::{Context, Result};
use plywise::Verdict;
use plywise_dynamic::picture::escape;

use super::journal::Entry;
use super::page::{halves, head};
use super::standings::Standing;
use super::{Ledger, PAGE, Standings, Tournament};
use crate::files::Draft;

pub const FOLDER: &str = "entrants";

/// Of an entrant's page, from the tournament's folder.
pub fn address(row: &Standing) -> String {
    file(row.player)
}

fn file(player: usize) -> String {
    format!("{FOLDER}/{}.html", player + 1)
}

/// Where on a page the games against `opponent` are.
pub fn anchor(opponent: &Standing) -> usize {
    opponent.player + 1
}

pub fn write_all(tournament: &Tournament, ledger: &Ledger, standings: &Standings) -> Result<()> {
    let folder = tournament.folder.join(FOLDER);
    fs::create_dir_all(&folder).with_context(|| format!("cannot write {}", folder.display()))?;
    standings.rows.iter().try_for_each(|row| write(tournament, ledger, standings, row))?;
    // There were more entrants before an update.
    let mut gone = (standings.rows.len()..).map(|player| tournament.folder.join(file(player)));
    let _ = gone.try_for_each(fs::remove_file);
    Ok(())
}

fn write(
    tournament: &Tournament,
    ledger: &Ledger,
    standings: &Standings,
    row: &Standing,
) -> Result<()> {
    let mut page = Draft::new(&tournament.folder.join(address(row)))?;
    let back = format!("<p><a href=\"../{PAGE}\">Standings</a></p>\n");
    page.add((head(&format!("The games of {}", row.name)) + &back).as_bytes())?;
    for other in &standings.rows {
        let Some(meeting) = standings.meeting(row, other) else { continue };
        let (id, name, points) = (anchor(other), escape::xml(&other.name), halves(meeting.points));
        let heading =
            format!("<h2 id=\"{id}\">{points} of {} against {name}</h2>\n", meeting.games);
        page.add(heading.as_bytes())?;
        let orders = [[row.player, other.player], [other.player, row.player]];
        for (side, players) in orders.into_iter().enumerate() {
            for number in tournament.schedule.games_of(players).filter(|&it| ledger.has(it)) {
                page.add(game(&ledger.entry(number)?, side).as_bytes())?;
            }
        }
    }
    page.finish()
}

/// A game as A (`side` 0) or B saw it.
fn game(entry: &Entry, side: usize) -> String {
    let (verdict, seat) = match side {
        0 => (entry.result, entry.seat),
        _ => (-entry.result, entry.seat.opponent()),
    };
    let result = match verdict {
        Verdict::Win => "won",
        Verdict::Draw => "drawn",
        Verdict::Loss => "lost",
    };
    let block = |class, text: &str| format!("<pre class=\"{class}\">{}</pre>", escape::xml(text));
    // The record itself says what the fault was.
    let log = entry.forfeit.as_ref().map(|it| it.log.trim_end()).filter(|log| !log.is_empty());
    let moves = entry.record.split_once("\n\n").map_or(&entry.record[..], |(_, moves)| moves);
    format!(
        "<div class=\"game\"><p>Game {}, as the {} player: <b>{result}{}</b></p>{}{}</div>\n",
        entry.game,
        ["first", "second"][seat.index()],
        if entry.forfeit.is_some() { " by forfeit" } else { "" },
        block("moves", moves.trim()),
        log.map(|log| block("fault", log)).unwrap_or_default(),
    )
}
