//! Marks in the formats that Moodle and Canvas import.

use std::path::Path;

use anyhow::Result;
use plywise_dynamic::picture::escape;

use crate::files::{self, Cell};
use crate::intake::{Platform, Student};

/// The marks of a class.
pub struct Gradebook {
    /// Where the IDs come from, since each platform has its own.
    pub platform: Platform,
    /// Each assignment's title, and what it is worth.
    pub columns: Vec<(String, f64)>,
    pub marks: Vec<Mark>,
}

/// One student's row.
pub struct Mark {
    /// The name of what was handed in.
    pub name: String,
    pub student: Student,
    /// For each column.
    pub points: Vec<f64>,
    /// Plain text.
    pub comment: String,
}

impl Gradebook {
    /// Writes `moodle.csv` and `canvas.csv`.
    pub fn write(&self, folder: &Path) -> Result<()> {
        files::write_whole(&folder.join("moodle.csv"), self.moodle()?)?;
        files::write_whole(&folder.join("canvas.csv"), self.canvas()?)
    }

    /// An assignment's offline grading worksheet, which has one grade: the sum of the columns.
    fn moodle(&self) -> Result<Vec<u8>> {
        let titles = [
            "Identifier",
            "Full name",
            "ID number",
            "Grade",
            "Maximum Grade",
            // Moodle refuses a worksheet without this column.
            "Last modified (grade)",
            "Feedback comments",
        ];
        let most = total(self.columns.iter().map(|&(_, points)| points));
        let row = |mark: &Mark| {
            let participant =
                self.id_on(Platform::Moodle, mark).map(|id| format!("Participant {id}"));
            // Moodle reads a comment as HTML.
            let comment = mark.comment.lines().map(escape::xml).collect::<Vec<_>>().join("<br>");
            vec![
                Cell::Text(participant.unwrap_or_default()),
                Cell::Text(mark.full_name()),
                Cell::Text(self.institutions_id(mark)),
                Cell::Number(total(mark.points.iter().copied())),
                Cell::Number(most),
                Cell::Text(String::new()),
                Cell::Text(if comment.is_empty() {
                    comment
                } else {
                    format!("<pre>{comment}</pre>")
                }),
            ]
        };
        files::csv(&titles, self.marks.iter().map(row))
    }

    fn canvas(&self) -> Result<Vec<u8>> {
        let mut titles = vec!["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];
        titles.extend(self.columns.iter().map(|(title, _)| title.as_str()));
        let row = |who: [String; 3], points: Vec<f64>| {
            let who = who.into_iter().chain([String::new(), String::new()]).map(Cell::Text);
            who.chain(points.into_iter().map(Cell::Number)).collect()
        };
        let possible = ["Points Possible", "", ""].map(String::from);
        let possible = row(possible, self.columns.iter().map(|&(_, points)| points).collect());
        let students = self.marks.iter().map(|mark| {
            let id = self.id_on(Platform::Canvas, mark).unwrap_or_default().to_owned();
            row([mark.full_name(), id, self.institutions_id(mark)], mark.points.clone())
        });
        files::csv(&titles, [possible].into_iter().chain(students))
    }

    /// One platform's ID would name another student on the other.
    fn id_on<'a>(&self, platform: Platform, mark: &'a Mark) -> Option<&'a str> {
        mark.student.id.as_deref().filter(|_| self.platform == platform)
    }

    /// Gradescope has it, and in a plain folder it may be a file's name.
    fn institutions_id(&self, mark: &Mark) -> String {
        let name = (self.platform == Platform::Plain).then_some(mark.name.as_str());
        self.id_on(Platform::Gradescope, mark).or(name).unwrap_or_default().to_owned()
    }
}

impl Mark {
    fn full_name(&self) -> String {
        self.student.name.clone().unwrap_or_else(|| self.name.clone())
    }
}

/// The sum of `points`, without the noise of binary fractions.
pub fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.sum::<f64>() * 1e6).round() / 1e6 + 0.0
}
