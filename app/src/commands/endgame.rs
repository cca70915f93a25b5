use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use plywise::MAX_THREADS;
use plywise::solve::retrograde::{BuildProgress, EndgameBuilder, EndgameStats, RetrogradeError};
use plywise_dynamic::figures;

use super::{Context, Status};
use crate::interrupt;
use crate::terminal::{Table, progress, warn};

const EXAMPLES: &str = "Examples:
  plywise endgame build checkers --pieces 4 --dir tables
  plywise solve checkers --position W:WK19,K23:BK1 --endgames tables
  plywise play checkers --second engine:endgames=tables";

/// Build endgame tables, or count the results in them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Endgame {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(Build),
    /// Check the tables in a folder, and count their wins, draws and losses
    Stats(Folder),
}

#[derive(clap::Args)]
struct Folder {
    /// The game, as NAME[:option=value,...]
    game: String,
    /// The folder of the tables; one for each game and set of rules
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
}

/// Solve every position with few pieces; a build that was cut off resumes
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
struct Build {
    #[command(flatten)]
    folder: Folder,
    /// The most pieces on the board, both sides together
    #[arg(long, value_name = "N")]
    pieces: u32,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Endgame {
    pub fn run(self, context: &Context) -> Result<Status> {
        match self.action {
            Action::Build(build) => build.run(context),
            Action::Stats(Folder { game, dir }) => {
                print(context, &context.catalog.create(&game)?.endgame_stats(&dir)?)?;
                Ok(Status::Done)
            }
        }
    }
}

impl Build {
    fn run(self, context: &Context) -> Result<Status> {
        let (game, dir) = (context.catalog.create(&self.folder.game)?, &self.folder.dir);
        let mut builder = EndgameBuilder::new(self.pieces).stop(interrupt::handle());
        if let Some(threads) = self.threads {
            builder = builder.threads(threads.into());
        }
        let (began, bar, mut has_built) = (Instant::now(), progress::bar(100), false);
        let built = game.build_endgames(&builder, dir, &mut |progress| {
            let BuildProgress { material, plies, done, total, .. } = progress;
            let step =
                plies.map_or("counting moves".to_owned(), |n| format!("{n} plies from the end"));
            bar.set_position(100 * done / total.max(1));
            bar.set_message(format!("{material}: {step}"));
            has_built = true;
        });
        drop(bar);
        if let Err(RetrogradeError::Stopped) = built {
            warn("stopped; the finished tables are kept, and the same command resumes");
            return Ok(Status::Interrupted);
        }
        let mut stats = built?;
        stats.retain(|line| line.mover + line.opponent <= self.pieces);
        print(context, &stats)?;
        context.out.text(match has_built {
            true => format!("Built in {} into {}", figures::time(began.elapsed()), dir.display()),
            false => format!("All of these were in {} already", dir.display()),
        })?;
        Ok(Status::Done)
    }
}

fn print(context: &Context, stats: &[EndgameStats]) -> Result<()> {
    let titles =
        [">mover", ">opponent", ">wins", ">draws", ">losses", ">longest win", ">longest loss"];
    let mut table = Table::new(&titles);
    for line in stats {
        context.out.json(line)?;
        let pieces = [line.mover, line.opponent].map(|pieces| pieces.to_string());
        let counts = [line.wins, line.draws, line.losses].map(figures::count);
        let longest = [(line.wins, line.longest_win), (line.losses, line.longest_loss)]
            .map(|(count, plies)| if count == 0 { "-".to_owned() } else { plies.to_string() });
        table.row(pieces.into_iter().chain(counts).chain(longest));
    }
    context.out.text(table)?;
    Ok(context
        .out
        .text("Results are for the side to move, up to symmetry; lengths are in plies.")?)
}
