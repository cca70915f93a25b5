//! The results as one page that needs no network and runs no script.

use std::time::Duration;

use plywise_dynamic::figures;
use plywise_dynamic::picture::escape;

use super::standings::Standing;
use super::{Standings, Tournament};

const STYLE: &str = include_str!("page.css");

/// `links` are the names of the files beside the page.
pub fn html(tournament: &Tournament, standings: &Standings, links: &[&str]) -> String {
    let title = escape::xml(tournament.conditions.openings[0].title());
    let links: Vec<_> =
        links.iter().map(|file| format!(r#"<a href="{file}">{file}</a>"#)).collect();
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} tournament</title>
<style>
{STYLE}</style>
<h1>{title} tournament</h1>
{summary}
<h2>Standings</h2>
<div class="scroll"><table class="standings">
<thead><tr><th>#<th class="text">Name<th>Points<th>Games<th>Won<th>Drawn<th>Lost<th>Elo<th class="text" colspan="2">95% interval<th>Per move<th class="text">Forfeits</thead>
{rows}</table></div>
<p class="note">A win scores 1, a draw ½, a loss or forfeit 0. The mean rating is 0, and a lead of 200 wins about three points in four.</p>
<h2>Cross table</h2>
<p class="note">The points of each row against each column.</p>
<div class="scroll"><table class="cross">
{cross}</table></div>
{forfeits}<p class="note">{links}</p>
</html>
"#,
        summary = summary(tournament, standings),
        rows = rows(standings),
        cross = cross_table(standings),
        forfeits = forfeits(standings),
        links = links.join(" · "),
    )
}

fn summary(tournament: &Tournament, standings: &Standings) -> String {
    let settings = &tournament.settings;
    let time =
        settings.time.as_ref().map_or("no time limit".into(), |time| format!("{time} a move"));
    let facts = [
        escape::xml(&settings.game),
        format!("{} entrants", standings.rows.len()),
        format!(
            "{} games, {} for each pairing",
            figures::count(standings.scheduled),
            settings.games
        ),
        time,
        format!("seed {}", settings.seed),
    ];
    let mut summary = format!(r#"<p class="note">{}</p>"#, facts.join(" · "));
    for caveat in standings.caveats(settings.max_plies) {
        summary += &format!(r#"<p class="caveat">{caveat}.</p>"#);
    }
    summary
}

fn rows(standings: &Standings) -> String {
    let lowest = standings.rows.iter().map(|row| row.elo.low).fold(-1.0, f64::min);
    let highest = standings.rows.iter().map(|row| row.elo.high).fold(1.0, f64::max);
    let place = |elo: f64| format!("{:.1}%", 100.0 * (elo - lowest) / (highest - lowest));
    let row = |row: &Standing| {
        let ([wins, draws, losses], elo) = (row.results(), row.elo);
        let bar = format!(
            r#"<span class="range" style="--zero:{};--low:{};--elo:{};--high:{}"></span>"#,
            place(0.0),
            place(elo.low),
            place(elo.estimate),
            place(elo.high)
        );
        format!(
            "<tr><td>{}<th class=\"text\" scope=\"row\">{}<td><b>{}</b><td>{}<td>{wins}<td>{draws}\
             <td>{losses}<td>{}<td class=\"note\">{} to {}<td>{bar}<td>{}<td class=\"text fault\">{}\n",
            row.rank,
            escape::xml(&row.name),
            halves(row.tally.points()),
            row.tally.games(),
            signed(elo.estimate),
            signed(elo.low),
            signed(elo.high),
            figures::time(
                Duration::try_from_secs_f64(row.pace.seconds_per_move()).unwrap_or_default()
            ),
            row.forfeits.in_words(),
        )
    };
    standings.rows.iter().map(row).collect()
}

fn cross_table(standings: &Standings) -> String {
    let numbered = || (1..).zip(&standings.rows);
    let heads = numbered().map(|(n, row)| format!(r#"<th title="{}">{n}"#, escape::xml(&row.name)));
    let mut table = format!("<thead><tr><th>{}</thead>\n", heads.collect::<String>());
    for (number, row) in numbered() {
        let name = escape::xml(&row.name);
        table += &format!(r#"<tr><th class="text" scope="row"><small>{number}</small> {name}"#);
        table.extend(standings.rows.iter().map(|other| cell(standings.meeting(row, other))));
        table.push('\n');
    }
    table
}

fn cell(meeting: Option<(f64, u64)>) -> String {
    let Some((points, games)) = meeting else { return r#"<td class="none">"#.to_owned() };
    let lead = 2.0 * points / games as f64 - 1.0;
    let class = if lead < 0.0 { "behind" } else { "ahead" };
    format!(r#"<td class="{class}" style="--by:{:.2}">{}"#, lead.abs(), halves(points))
}

fn forfeits(standings: &Standings) -> String {
    let mut items = String::new();
    for row in &standings.rows {
        for (count, first) in row.forfeits.iter() {
            let (name, told) = (escape::xml(&row.name), escape::xml(&first.told_of(&row.name)));
            items += &format!(
                "<details><summary><b>{name}</b>: {count} {}</summary><pre>{told}</pre></details>\n",
                first.reason
            );
        }
    }
    let heading =
        "<h2>Forfeits</h2>\n<p class=\"note\">Open one to see the first of its kind.</p>\n";
    if items.is_empty() { items } else { heading.to_owned() + &items }
}

/// `7`, `7½` or `½`.
fn halves(points: f64) -> String {
    match (points as u64, points.fract() > 0.0) {
        (0, true) => "½".to_owned(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64).replace('-', "−")
}
