//! The points of each entrant against each other one.

use plywise_dynamic::picture::escape;

use super::page::halves;
use super::standings::Standing;
use super::{Standings, games_page};

/// A table with more columns is split, so that it fits a screen and a page of A4.
const MOST_COLUMNS: usize = 22;
/// The same if a score can have more than one digit.
const MOST_WIDE_COLUMNS: usize = 14;
/// The same for a gauntlet, whose columns bear names.
const MOST_OPPONENTS: usize = 5;

/// Each pairing has this many `games`.
pub fn html(standings: &Standings, games: u64) -> String {
    let rows: Vec<_> = standings.rows.iter().filter(|row| !row.is_opponent).collect();
    let (columns, most) = match standings.opponents() {
        opponents if opponents.is_empty() => {
            (rows.clone(), if games < 10 { MOST_COLUMNS } else { MOST_WIDE_COLUMNS })
        }
        opponents => (opponents, MOST_OPPONENTS),
    };
    let width = columns.len().div_ceil(columns.len().div_ceil(most));
    let mut html = "<h2>Cross table</h2>\n<p class=\"note\">The points of each row against each \
                    column; * marks a score with a forfeit in it. A cell leads to its games.</p>\n"
        .to_owned();
    for (part, columns) in columns.chunks(width).enumerate() {
        html += r#"<div class="scroll"><table class="cross"><thead><tr><th>"#;
        for (number, column) in (part * width + 1..).zip(columns) {
            let name = escape::xml(&column.name);
            html += &match column.is_opponent {
                true => format!("<th>{name}"),
                false => format!(r#"<th title="{name}">{number}"#),
            };
        }
        html += "</thead>\n";
        for (number, row) in (1..).zip(&rows) {
            let name = escape::xml(&row.name);
            html += &format!(r#"<tr><th class="name" scope="row"><small>{number}</small>{name}"#);
            html.extend(columns.iter().map(|column| cell(standings, row, column)));
            html.push('\n');
        }
        html += "</table></div>\n";
    }
    html
}

fn cell(standings: &Standings, row: &Standing, column: &Standing) -> String {
    let Some(meeting) = standings.meeting(row, column) else {
        return r#"<td class="none">"#.to_owned();
    };
    let lead = 2.0 * meeting.points / meeting.games as f64 - 1.0;
    format!(
        r#"<td class="{}" style="--by:{:.2}"><a href="{}#{}">{}{}</a>"#,
        if lead < 0.0 { "behind" } else { "ahead" },
        lead.abs(),
        games_page::address(row),
        games_page::anchor(column),
        halves(meeting.points),
        if meeting.forfeits > 0 { "*" } else { "" },
    )
}
