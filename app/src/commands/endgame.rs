use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{DecimalBytes, HumanDuration};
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
                print(context, &context.catalog.create(&game)?.verify_endgames(&dir)?)?;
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
        let needed = game.endgame_disk_space(&builder, dir)?;
        if needed > 0 {
            ensure_room(needed, free_space(dir), dir)?;
            context
                .out
                .text(format!("The new tables take {} of disk space.", DecimalBytes(needed)))?;
        }
        let (began, bar, mut has_built) = (Instant::now(), progress::bar(100), false);
        let built = game.build_endgames(&builder, dir, &mut |progress| {
            bar.set_position(100 * progress.done / progress.total.max(1));
            bar.set_message(describe(progress, began.elapsed()));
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

/// The bytes that are free where `dir` is or will be, if the system tells.
fn free_space(dir: &Path) -> Option<u64> {
    let dir = std::path::absolute(dir).ok()?;
    fs4::available_space(dir.ancestors().find(|it| it.exists())?).ok()
}

fn ensure_room(needed: u64, free: Option<u64>, dir: &Path) -> Result<()> {
    let free = free.unwrap_or(u64::MAX);
    ensure!(
        needed <= free,
        "the new tables take {}, but only {} are free for {}; make room, or build fewer pieces",
        DecimalBytes(needed),
        DecimalBytes(free),
        dir.display()
    );
    Ok(())
}

/// What a build is doing, and how long the rest will take at the pace so far.
fn describe(progress: BuildProgress, elapsed: Duration) -> String {
    let BuildProgress { material, plies, done, total, opening_nodes, .. } = progress;
    if let Some(nodes) = opening_nodes {
        return format!("proving the opening ({} nodes)", figures::count(nodes));
    }
    let step = plies.map_or("counting moves".to_owned(), |n| format!("{n} plies from the end"));
    if done == 0 || elapsed < Duration::from_secs(2) {
        return format!("{material}: {step}");
    }
    let left = elapsed.mul_f64(total.saturating_sub(done) as f64 / done as f64);
    format!("about {} left; {material}: {step}", HumanDuration(left))
}

fn print(context: &Context, stats: &[EndgameStats]) -> Result<()> {
    let titles =
        [">mover", ">opponent", ">wins", ">draws", ">losses", ">longest win", ">longest loss"];
    let mut table = Table::new(&titles);
    for line in stats {
        context.out.json(&serde_json::to_value(line)?)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_is_refused_if_its_tables_do_not_fit() {
        let dir = tempfile::tempdir().unwrap().path().join("not/yet/made");
        let free = free_space(&dir);
        assert!(ensure_room(1, free, &dir).is_ok());
        let error = ensure_room(1 << 60, free, &dir).unwrap_err().to_string();
        assert!(error.starts_with("the new tables take 1.15 EB, but only"), "{error}");
    }
}
