//! A search's report in JSON and in words.

use plywise::{Report, Score, Verdict};
use serde_json::{Value, json};

use crate::figures;

/// The JSON fields of a search.
pub fn report_json(report: &Report<String>) -> Value {
    let mut row = json!({
        "move": report.best_move(),
        "line": report.line,
        "score": figures::json_number(report.score.to_number()),
        "result": report.result,
        "plies": report.plies,
        "depth": report.depth,
        "nodes": report.nodes,
        "leaves": report.leaves,
        "seconds": report.elapsed.as_secs_f64(),
    });
    if let Some(note) = table_note(report) {
        row["note"] = note.into();
    }
    row
}

/// What endgame tables say where the move limit leaves the result open.
fn table_note(report: &Report<String>) -> Option<String> {
    match report.without_history? {
        Score::Win(plies) => Some(format!("won without the move limit, in {plies} plies")),
        Score::Loss(plies) => Some(format!("lost without the move limit, in {plies} plies")),
        Score::Value(_) => None,
    }
}

/// The score in words.
pub fn score_text(report: &Report<String>) -> String {
    match (report.score, report.result) {
        (Score::Value(_), Some(Verdict::Draw)) => "draw".to_owned(),
        (Score::Win(_) | Score::Loss(_), Some(result)) if report.plies.is_none() => {
            result.to_string()
        }
        (score, _) => table_note(report).unwrap_or_else(|| score.to_string()),
    }
}

/// A report on one line.
pub fn summary(report: &Report<String>) -> String {
    let best = report.best_move().unwrap_or_else(|| "no move".to_owned());
    let (score, nodes) = (score_text(report), figures::count(report.nodes));
    format!("{best} (score {score}, depth {}, {nodes} nodes)", report.depth)
}
