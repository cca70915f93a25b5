//! The weights while they are fitted, and their way back into the source.

use std::error::Error;
use std::path::Path;

use plywise_games::weighted::{PARTS, SCALE, Term, pack, unpack};

/// A weight of 1 here is a log of the odds of 1.
const UNIT: f32 = (SCALE * PARTS) as f32;
const LINE_WIDTH: usize = 100;

/// The early and the late weight of every feature, term after term.
pub struct Weights {
    terms: &'static [Term],
    /// Where each term begins.
    pub starts: Vec<usize>,
    pub values: Vec<[f32; 2]>,
}

impl Weights {
    pub fn of(terms: &'static [Term]) -> Self {
        let (mut starts, mut values) = (Vec::new(), Vec::new());
        for term in terms {
            starts.push(values.len());
            values.extend(term.weights.iter().map(|&both| unpack(both).map(|w| w as f32 / UNIT)));
        }
        Self { terms, starts, values }
    }

    pub fn packed(&self) -> Vec<i64> {
        self.values.iter().map(|&[early, late]| pack(whole(early), whole(late))).collect()
    }

    /// Replaces the numbers of each `NAME = [...] [...];` in a file, and keeps the rest.
    pub fn write_into(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        let failed = |cause: String| format!("cannot update {}: {cause}", path.display());
        let mut source = std::fs::read_to_string(path).map_err(|e| failed(e.to_string()))?;
        for (term, &start) in self.terms.iter().zip(&self.starts) {
            let head = format!("    {} =", term.name);
            let missing = || failed(format!("{} is missing", term.name));
            let first = source.find(&head).ok_or_else(missing)?;
            let last = first + source[first..].find(';').ok_or_else(missing)?;
            let values = &self.values[start..start + term.weights.len()];
            source.replace_range(first..last, &declaration(&head, values));
        }
        Ok(std::fs::write(path, source).map_err(|e| failed(e.to_string()))?)
    }
}

fn whole(weight: f32) -> i32 {
    (weight * UNIT).round() as i32
}

fn declaration(head: &str, values: &[[f32; 2]]) -> String {
    let [early, late] =
        [0, 1].map(|end| values.iter().map(|pair| whole(pair[end])).collect::<Vec<_>>());
    let one_line = format!("{head} {early:?} {late:?}");
    if one_line.len() < LINE_WIDTH {
        return one_line;
    }
    // Tables keep their shape where a row's length divides their size.
    let columns = [16, 12, 7].into_iter().find(|&n| values.len().is_multiple_of(n)).unwrap_or(9);
    let block = |numbers: &[i32]| -> String {
        let row = |row: &[i32]| row.iter().map(|n| format!("{n:4},")).collect::<String>();
        numbers.chunks(columns).map(|numbers| format!("        {}\n", row(numbers))).collect()
    };
    format!("{head} [\n{}    ] [\n{}    ]", block(&early), block(&late))
}
