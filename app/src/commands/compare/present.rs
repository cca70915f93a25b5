//! Measurements as a table, a spreadsheet and a chart.

use anyhow::Result;
use plywise_dynamic::compare::Measurement;
use plywise_dynamic::figures;
use plywise_dynamic::report::score_text;

use crate::files::{self, Cell};
use crate::plot::{Chart, Series};
use crate::terminal::Table;

pub const FOOTNOTE: &str = "\"fewer\" and \"faster\" are against the first agent; \"branching\" is the effective branching factor.";
pub const ENGINE_FOOTNOTE: &str =
    "The engine also plays out captures and threats past the depth, so its score may differ.";

/// In place of a figure that the agent did not report.
const NONE: &str = "-";

/// `runs` are of one game, sorted by depth.
pub fn table(runs: &[Measurement]) -> Table {
    let titles = [
        "agent",
        ">depth",
        ">score",
        ">move",
        ">nodes",
        ">fewer",
        ">time",
        ">faster",
        ">branching",
    ];
    let mut table = Table::new(&titles);
    for same_depth in runs.chunk_by(|a, b| a.depth == b.depth) {
        let base = &same_depth[0].report;
        for run @ Measurement { report, .. } in same_depth {
            let figure =
                |is_known: bool, text: String| if is_known { text } else { NONE.to_owned() };
            table.row([
                run.agent.clone(),
                figure(run.has_depth, run.depth.to_string()),
                figure(run.has_score, score_text(report)),
                report.best_move().unwrap_or_default(),
                figure(run.has_figures, figures::count(report.nodes)),
                ratio(base.nodes as f64, report.nodes as f64),
                figures::time(report.elapsed),
                ratio(base.elapsed.as_secs_f64(), report.elapsed.as_secs_f64()),
                figure(run.has_depth, format!("{:.2}", run.branching())),
            ]);
        }
    }
    table
}

fn ratio(base: f64, own: f64) -> String {
    match base / own {
        _ if base == 0.0 || own == 0.0 => NONE.to_owned(),
        ratio if ratio < 10.0 => format!("{ratio:.1}x"),
        ratio => format!("{}x", figures::count(ratio.round() as u64)),
    }
}

pub fn csv(runs: &[Measurement]) -> Result<Vec<u8>> {
    let titles =
        ["game", "agent", "depth", "score", "move", "nodes", "leaves", "seconds", "branching"];
    let row = |run: &Measurement| {
        let figure =
            |number| if run.has_figures { Cell::Number(number) } else { Cell::Text(String::new()) };
        vec![
            Cell::Text(run.game.clone()),
            Cell::Text(run.agent.clone()),
            figure(f64::from(run.depth)),
            figure(run.report.score.to_number()),
            Cell::Text(run.report.best_move().unwrap_or_default()),
            figure(run.report.nodes as f64),
            figure(run.report.leaves as f64),
            Cell::Number(run.report.elapsed.as_secs_f64()),
            figure(run.branching()),
        ]
    };
    files::csv(&titles, runs.iter().map(row))
}

/// `runs` are of one game, with each agent's together.
pub fn chart(title: &str, runs: &[Measurement]) -> Chart {
    let series = |own: &[Measurement]| Series {
        name: own[0].agent.clone(),
        points: own.iter().map(|run| (f64::from(run.depth), run.report.nodes as f64)).collect(),
    };
    let series = runs
        .chunk_by(|a, b| a.agent == b.agent)
        .filter(|own| own[0].report.nodes > 0)
        .map(series)
        .collect();
    Chart {
        title: title.to_owned(),
        x_label: "depth in plies",
        y_label: "nodes",
        logarithmic: true,
        series,
    }
}
