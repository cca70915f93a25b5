//! The standings as a spreadsheet, with a row for each student, and as marks to import.

use anyhow::Result;
use plywise_dynamic::arena::Reason;

use super::standings::Standing;
use super::{Standings, Tournament};
use crate::files::{self, Cell};
use crate::gradebook::{Gradebook, Mark};
use crate::intake::Student;

const TITLES: &str = "rank name games points percent wins draws losses elo elo_low elo_high \
                      crash timeout illegal ms_per_move forfeit_wins student id left_out";
/// Where the figures end and the student's columns begin.
const FIGURES: usize = 16;

/// A gauntlet has a column for each opponent in place of its row.
pub fn csv(tournament: &Tournament, standings: &Standings) -> Result<Vec<u8>> {
    let (opponents, mut rows) = (standings.opponents(), Vec::new());
    for row in standings.rows.iter().filter(|row| !row.is_opponent) {
        for student in Student::each(&row.students) {
            let lead = [Cell::Number(row.rank as f64), Cell::Text(row.name.clone())];
            let points = |other: &&Standing| {
                standings.meeting(row, other).map_or_else(blank, |it| Cell::Number(it.points))
            };
            let cells = lead.into_iter().chain(figures(row)).chain(about(student, ""));
            rows.push(cells.chain(opponents.iter().map(points)).collect());
        }
    }
    for absent in tournament.roster.absent_students() {
        for student in Student::each(&absent.students) {
            let mut cells = vec![blank(), Cell::Text(absent.name.clone())];
            cells.extend([0.0; 3].map(Cell::Number));
            cells.resize_with(FIGURES, blank);
            cells.extend(about(student, &absent.reason));
            cells.extend(opponents.iter().map(|_| Cell::Number(0.0)));
            rows.push(cells);
        }
    }
    let against: Vec<_> = opponents.iter().map(|it| format!("against {}", it.name)).collect();
    let titles: Vec<_> =
        TITLES.split_whitespace().chain(against.iter().map(|it| &it[..])).collect();
    files::csv(&titles, rows)
}

/// The students' points against each opponent of a gauntlet, or else in all.
pub fn marks(tournament: &Tournament, standings: &Standings) -> Gradebook {
    let (roster, opponents) = (&tournament.roster, standings.opponents());
    let (title, games) = (tournament.conditions.openings[0].title(), tournament.settings.games);
    let against = |it: &&Standing| (format!("{title} against {}", it.name), games as f64);
    let mut columns: Vec<_> = opponents.iter().map(against).collect();
    if opponents.is_empty() {
        let all = games * (roster.members.len() as u64 - 1);
        columns.push((format!("{title} tournament"), all as f64));
    }
    let mut marks = Vec::new();
    let mut add = |name: &String, students: &[Student], points: Vec<f64>, comment: String| {
        marks.extend(Student::each(students).iter().map(|student| Mark {
            name: name.clone(),
            student: student.clone(),
            points: points.clone(),
            comment: comment.clone(),
        }));
    };
    for row in standings.rows.iter().filter(|row| !roster.members[row.player].is_agent) {
        let against = |other| standings.meeting(row, other).map_or(0.0, |it| it.points);
        let points = match &opponents[..] {
            [] => vec![row.tally.points()],
            opponents => opponents.iter().copied().map(against).collect(),
        };
        let faults: Vec<_> = row.forfeits.iter().map(|(_, it)| it.to_string()).collect();
        add(&row.name, &row.students, points, faults.join("\n"));
    }
    for it in roster.absent_students() {
        add(&it.name, &it.students, vec![0.0; columns.len()], format!("Left out: {}", it.reason));
    }
    Gradebook { platform: roster.platform(), columns, marks }
}

fn figures(row: &Standing) -> impl Iterator<Item = Cell> {
    let tenths = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
    [row.tally.games() as f64, row.tally.points(), tenths(100.0 * row.tally.score())]
        .into_iter()
        .chain(row.results().map(|count| count as f64))
        .chain([row.elo.estimate, row.elo.low, row.elo.high].map(tenths))
        .chain(Reason::ALL.map(|reason| row.forfeits.count(reason) as f64))
        .chain([tenths(1e3 * row.pace.seconds_per_move()), row.forfeit_wins as f64])
        .map(Cell::Number)
}

fn about(student: &Student, left_out: &str) -> [Cell; 3] {
    let [name, id] = [&student.name, &student.id].map(|it| it.clone().unwrap_or_default());
    [Cell::Text(name), Cell::Text(id), Cell::Text(left_out.to_owned())]
}

fn blank() -> Cell {
    Cell::Text(String::new())
}
