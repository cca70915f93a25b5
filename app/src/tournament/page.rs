//! The results as one page that needs no network and runs no script.

use std::time::Duration;

use plywise_dynamic::figures;
use plywise_dynamic::picture::escape;

use super::standings::Standing;
use super::{Standings, Tournament, cross_table, games_page};

const STYLE: &str = include_str!("page.css");

/// The start of a page, up to its heading.
pub fn head(title: &str) -> String {
    let title = escape::xml(title);
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
<h1>{title}</h1>
"#
    )
}

/// `links` are the names of the files beside the page.
pub fn html(tournament: &Tournament, standings: &Standings, links: &[&str]) -> String {
    let kind = if tournament.settings.gauntlet { "gauntlet" } else { "tournament" };
    let links: Vec<_> =
        links.iter().map(|file| format!(r#"<a href="{file}">{file}</a>"#)).collect();
    format!(
        r#"{head}{summary}
<h2>Standings</h2>
<div class="scroll"><table class="standings">
<thead><tr><th>#<th class="text">Name<th>Points<th>Games<th>Won in<br>play<th>Won by<br>forfeit<th>Drawn<th>Lost<th>Elo<th class="text" colspan="2">95% interval<th>Per move<th class="text">Forfeited</thead>
{rows}</table></div>
<p class="note">A win scores 1, played or by forfeit; a draw ½; a loss or forfeit 0. The mean rating is 0, and a lead of 200 wins about three points in four.</p>
{remarks}{cross}{forfeits}<p class="note">{links}</p>
</html>
"#,
        head = head(&format!("{} {kind}", tournament.conditions.openings[0].title())),
        summary = summary(tournament, standings),
        rows = rows(standings),
        remarks = remarks(tournament),
        cross = cross_table::html(standings, tournament.settings.games),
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
        let (class, rank) =
            if row.is_opponent { ("opponent", String::new()) } else { ("", row.rank.to_string()) };
        let given = Some(row.forfeit_wins).filter(|&count| count > 0).map(|it| it.to_string());
        format!(
            "<tr class=\"{class}\"><td>{rank}<th class=\"name\" scope=\"row\"><a href=\"{}\">{}</a>\
             <td><b>{}</b><td>{}<td>{}<td>{}<td>{draws}<td>{losses}<td>{}\
             <td class=\"note\">{} to {}<td class=\"bar\">{bar}<td>{}<td class=\"words fault\">{}\n",
            games_page::address(row),
            escape::xml(&row.name),
            halves(row.tally.points()),
            row.tally.games(),
            wins - row.forfeit_wins,
            given.unwrap_or_default(),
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

/// Who is left out and why, and where one of several files was taken.
fn remarks(tournament: &Tournament) -> String {
    let roster = &tournament.roster;
    let left_out: Vec<_> = roster.left_out.iter().map(|it| (&it.name, &it.reason)).collect();
    let notes = roster.members.iter().filter_map(|it| Some((&it.entrant.name, it.note.as_ref()?)));
    let row = |(name, text): (&String, &String)| {
        let [name, text] = [name, text].map(|it| escape::xml(it));
        format!("<tr><th class=\"name\" scope=\"row\">{name}<td class=\"words\">{text}\n")
    };
    let section = |(title, rows): (&str, Vec<_>)| {
        let rows: String = rows.into_iter().map(row).collect();
        format!("<h2>{title}</h2>\n<table class=\"standings\">\n{rows}</table>\n")
    };
    let sections = [("Left out", left_out), ("Files taken", notes.collect())];
    sections.into_iter().filter(|(_, rows)| !rows.is_empty()).map(section).collect()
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
pub fn halves(points: f64) -> String {
    match (points as u64, points.fract() > 0.0) {
        (0, true) => "½".to_owned(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}

fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() as i64).replace('-', "−")
}
