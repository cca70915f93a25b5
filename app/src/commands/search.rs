use anyhow::Result;
use plywise::Report;
use plywise_dynamic::report::{score_text, summary};
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::{AnyGame, agent, figures, style, text_board};

use super::setup::Batch;
use super::{AGENT_HELP, Context, Status};
use crate::interrupt;
use crate::terminal::progress;

/// Find the best move in a position
#[derive(clap::Args)]
#[command(after_help = format!("{AGENT_HELP}\n\nExample: plywise search checkers --agent engine:time=2s"))]
pub struct Search {
    #[command(flatten)]
    batch: Batch,
    /// Who searches
    #[arg(long, value_name = "A", default_value = agent::DEFAULT)]
    agent: String,
}

impl Search {
    pub fn run(self, context: &Context) -> Result<Status> {
        let rules = self.batch.rules(context)?;
        let mut agent = rules.agent(&rules.resolve(&self.agent)?, context.seed)?;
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
            context.out.json(&rows::Search::of(&report).to_json())?;
            if !context.out.is_json() {
                let brief = || format!("{}: {}", game.position(), summary(&report));
                context.out.text(if is_single { in_full(game, &report) } else { brief() })?;
            }
            Ok(if stop.is_raised() { Status::Interrupted } else { Status::Done })
        })
    }
}

fn in_full(game: &AnyGame, report: &Report<String>) -> String {
    let Some(best) = report.best_move() else { return text_board::draw(game) };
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
    format!("{}\n\n{}", text_board::draw(game), facts.join("\n"))
}
