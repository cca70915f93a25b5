mod chart;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use plywise_dynamic::records::Loaded;
use plywise_dynamic::review::{Judged, Mark, review};
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::{figures, style};

use self::chart::chart;
use super::record_file::{RecordFile, heading, result_text};
use super::{AGENT_HELP, Context, Status};
use crate::files::{is_same_file, protect, write_whole};
use crate::terminal::{Table, progress, warn};
use crate::{interrupt, plot};

const MOST_CHARTS: usize = 20;

/// Compare each move of a recorded game with an agent's best
#[derive(clap::Args)]
#[command(after_help = format!("{AGENT_HELP}\n\nExample: plywise review checkers game.pdn --plot score.svg"))]
pub struct Review {
    #[command(flatten)]
    records: RecordFile,
    /// Who judges the moves
    #[arg(long, value_name = "A", default_value = "engine:nodes=500000")]
    agent: String,
    /// Give the agent the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    endgames: Option<PathBuf>,
    /// Plot the score over each game
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Let --plot replace a file
    #[arg(long, requires = "plot")]
    force: bool,
}

impl Review {
    pub fn run(self, context: &Context) -> Result<Status> {
        let mut spec = context.catalog.create(&self.records.game)?.resolve(&self.agent)?;
        spec.endgames = self.endgames.clone().or(spec.endgames);
        if let Some(path) = &self.plot {
            ensure!(!is_same_file(path, &self.records.file), "the plot would replace the records");
            protect(path, self.force)?;
        }
        let (stop, mut charts, mut games) = (interrupt::handle(), Vec::new(), 0);
        let status = self.records.for_each(context, |loaded| {
            let bar =
                progress::bar(loaded.record.plies.len() as u64).with_message(heading(&loaded));
            let moves = review(&loaded, &spec, context.seed, &stop, &mut || bar.inc(1))?;
            drop(bar);
            for judged in &moves {
                context.out.json(&rows::Judged::of(judged, loaded.number).to_json())?;
            }
            context.out.text(present(&loaded, &moves))?;
            games += usize::from(!moves.is_empty());
            if charts.len() < games.min(MOST_CHARTS) {
                charts.push(chart(&loaded, &moves));
            }
            Ok(!stop.is_raised())
        })?;
        if let Some(path) = &self.plot {
            write_whole(path, plot::svg(&charts)?)?;
            if games > MOST_CHARTS {
                warn(format_args!(
                    "the plot shows the first {MOST_CHARTS} games; --record picks another"
                ));
            }
        }
        Ok(if stop.is_raised() { Status::Interrupted } else { status })
    }
}

fn present(loaded: &Loaded, moves: &[Judged]) -> String {
    let title = style::strong(format_args!("{}: {}", heading(loaded), result_text(loaded)));
    if moves.is_empty() {
        return format!("{title}\nNo moves to review.\n");
    }
    let score = |score: plywise::Score| match score.plies() {
        Some(_) => score.to_string(),
        None => rounded(score.to_number()),
    };
    let mut table = Table::new(&[">Ply", "Player", "Move", ">Score", "Better", ">Score", ">Loss"]);
    let mut turns = String::new();
    for judged in moves {
        let player = loaded.game.player_name(judged.mover);
        let played = format!("{}{}", judged.played, judged.mark.symbol());
        let (after, before) = (score(judged.score), score(judged.best_score));
        if judged.mark.is_turning_point() {
            let (ply, played, best) =
                (judged.ply, style::warning(&played), style::good(&judged.best));
            turns += &format!(
                "\n  Ply {ply}: {player} played {played} ({after}); {best} was better ({before})"
            );
        }
        let loss = match judged.score.plies().or(judged.best_score.plies()) {
            Some(_) => String::new(),
            None => rounded(judged.loss()),
        };
        let better = (judged.mark != Mark::Best).then(|| [judged.best.clone(), before, loss]);
        let cells = [judged.ply.to_string(), player.to_owned(), played, after];
        table.row(cells.into_iter().chain(better.unwrap_or_default()));
    }
    let turns = if turns.is_empty() { " none" } else { &turns };
    format!("{title}\n\n{table}\n\n{}{turns}\n", style::strong("Turning points:"))
}

fn rounded(number: f64) -> String {
    figures::json_number((number * 1000.0).round() / 1000.0).to_string()
}
