use std::path::PathBuf;

use anyhow::{Result, ensure};
use plywise::teach::trace::Cap;
use plywise_dynamic::explain::Format;
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::text_board;

use super::setup::Setup;
use super::{Context, Status};
use crate::files::write_output;
use crate::interrupt;
use crate::terminal::progress;

const MOST_AGENTS: usize = 4;

const EXAMPLES: &str = "Examples:
  plywise explain tree --position '[[[3,5],[6,9]],[[1,2],[0,-1]]]' --out cuts.svg
  plywise explain tree --position '[chance[3,12,9],chance[1/4:2,3/4:6]]' --agent star
  plywise explain connect4 --agent alphabeta:depth=3 --agent table:depth=3 --out both.html";

/// Show the tree that a search visits, with its windows, bounds and cut-offs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    #[command(flatten)]
    setup: Setup,
    /// Who searches: a textbook search such as minimax or star, uct, mcts, puct, or your own. Repeat it to compare. A game with chance takes expectimax in place of the default [default: alphabeta]
    #[arg(long, value_name = "A")]
    agent: Vec<String>,
    /// Write a page that steps through the search (.html), or a picture (.svg, .dot, .tex)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show at most this many nodes [default: 20000 in .html and JSON, 200 in .tex, else 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    max_nodes: Option<u32>,
    /// Show only this many plies below the root, however deep the search goes
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
}

impl Explain {
    pub fn run(mut self, context: &Context) -> Result<Status> {
        let game = self.setup.game(context)?;
        if self.agent.is_empty() {
            self.agent.push(if game.has_chance() { "expectimax" } else { "alphabeta" }.to_owned());
        }
        let format = self.out.as_deref().map_or(Ok(Format::Text), Format::of)?;
        ensure!(self.agent.len() <= MOST_AGENTS, "at most {MOST_AGENTS} agents can be compared");
        let is_only_json = context.out.is_json() && self.out.is_none();
        let usual = if is_only_json { Format::Html } else { format }.max_nodes();
        let cap = Cap::nodes(self.max_nodes.map_or(usual, |nodes| nodes as usize))
            .plies(self.plies.unwrap_or(u32::MAX));

        let (stop, spinner) = (interrupt::handle(), progress::spinner());
        let searches = self.agent.iter().map(|agent| {
            let spec = game.resolve(agent)?;
            let watched = crate::bot::explain(&game, (&spec, context.seed), cap, &stop)?;
            watched.map_or_else(|| game.explain(&spec, context.seed, cap, &stop), Ok)
        });
        let searches = searches.collect::<Result<Vec<_>>>()?;
        drop(spinner);
        if let Some(path) = &self.out {
            write_output(path, format.render(&searches))?;
        }
        if context.out.is_json() {
            for (search, agent) in searches.iter().zip(&self.agent) {
                context.out.json(&rows::Explanation::of(search, agent).to_json())?;
            }
        } else if let Some(path) = &self.out {
            for search in &searches {
                let lines = [vec![search.title.clone(), search.summary()], search.warnings()];
                context.out.text(lines.concat().join("\n"))?;
            }
            context.out.text(format_args!("Wrote {}", path.display()))?;
        } else {
            if game.board().is_some() {
                context.out.text(text_board::draw(&game) + "\n")?;
            }
            context.out.text(format.render(&searches))?;
        }
        if searches.iter().any(|search| search.omission().is_some()) {
            context
                .out
                .text("To see more, raise --max-nodes or --plies, or lower the agent's depth.")?;
        }
        Ok(if stop.is_raised() { Status::Interrupted } else { Status::Done })
    }
}
