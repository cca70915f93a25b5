use anyhow::Result;
use plywise::{Report, Score, Verdict};
use serde_json::{Value, json};

use super::setup::Batch;
use super::{Context, Status};
use crate::agent::{self, AgentSpec};
use crate::terminal::{board, figures, progress, style};
use crate::{AnyGame, interrupt};

/// Find the best move in a position
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nExample: plywise search checkers --agent engine:time=2s", agent::HELP))]
pub struct Search {
    #[command(flatten)]
    batch: Batch,
    /// Who searches
    #[arg(long, value_name = "A", default_value = "engine")]
    agent: AgentSpec,
}

impl Search {
    pub fn run(self, context: &Context) -> Result<Status> {
        let rules = self.batch.rules(context)?;
        let mut agent = rules.agent(&self.agent, context.seed)?;
        let is_single = self.batch.positions.is_none();
        // Ctrl-C ends a single search with its best move so far, and a batch at once.
        let stop = if is_single { interrupt::handle() } else { plywise::Stop::new() };
        let spinner = progress::spinner();
        self.batch.for_each(context, &rules, |game| {
            if !self.batch.keep_table {
                agent.clear();
            }
            let report =
                agent.analyse(game, &stop, &mut |so_far| spinner.set_message(summary(so_far)))?;
            context.out.json(&report_json(&report))?;
            if !context.out.is_json() {
                let brief = || format!("{}: {}", game.position(), summary(&report));
                context.out.text(if is_single { in_full(game, &report) } else { brief() })?;
            }
            Ok(if stop.is_raised() { Status::Interrupted } else { Status::Done })
        })
    }
}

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

fn in_full(game: &AnyGame, report: &Report<String>) -> String {
    let Some(best) = report.best_move() else { return board::draw(game) };
    let rate = figures::rate(report.nodes, report.elapsed);
    let facts = [
        ("Best move", style::good(best)),
        ("Score", score_text(report)),
        ("Line", report.line.join(" ")),
        ("Depth", report.depth.to_string()),
        (
            "Nodes",
            format!("{} ({} leaves)", figures::count(report.nodes), figures::count(report.leaves)),
        ),
        ("Time", format!("{} ({rate})", figures::time(report.elapsed))),
    ];
    let facts = facts.map(|(label, value)| format!("{label:<11}{value}"));
    format!("{}\n\n{}", board::draw(game), facts.join("\n"))
}
