//! `evolve`, `train` and `selfplay`, and what they share: their files, and the loop that runs and
//! reports them.

mod evolve;
mod figures;
mod selfplay;
mod size;
mod train;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
pub use evolve::Evolve;
use plywise::learn::Model;
use plywise::{InputError, MAX_THREADS, Stop};
use plywise_dynamic::files::network;
use plywise_dynamic::style;
pub use selfplay::Selfplay;
use serde_json::Value;
pub use train::Train;

use self::figures::Figures;
use super::{Context, Status};
use crate::files::{Draft, is_taken, write_whole};
use crate::terminal::{progress, warn};
use crate::{interrupt, plot};

/// A kill costs at most about this much work, and one step.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);
/// A large checkpoint waits this many times as long as the last took to write.
const CHECKPOINT_PATIENCE: u32 = 100;

/// A run of learning, a step at a time.
trait Run {
    /// The next step's figures, or `None` if it was stopped or its time is up.
    fn step(&mut self, stop: &Stop) -> Result<Option<Value>>;
    fn history(&self) -> Vec<Value>;
    fn model(&self) -> Model;
    fn checkpoint(&self) -> String;
    fn resume(&mut self, checkpoint: &str) -> Result<(), InputError>;

    /// The agent that plays best with its network.
    fn agent(&self) -> &'static str {
        "net"
    }

    /// A file to write at the end, beside those of every run.
    fn further_output(&self) -> Option<&PathBuf> {
        None
    }

    /// What goes into that file, or `None` if it was stopped.
    fn further_contents(&self, _: &Stop) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

/// The flags of every run.
#[derive(clap::Args)]
struct Session {
    /// The game, as NAME[:option=value,...]; the games command lists them
    game: String,
    /// Write the network here. Until the run ends, FILE.checkpoint lets the same command go on
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write the figures as CSV
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Plot the learning curve
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Start afresh even if there is a checkpoint
    #[arg(long)]
    restart: bool,
    /// Threads; unless a run goes by the clock, the results are the same for any number [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Session {
    /// Runs until there are `steps` steps, those of a checkpoint included.
    fn drive(
        &self,
        context: &Context,
        run: &mut dyn Run,
        steps: usize,
        figures: &Figures,
    ) -> Result<Status> {
        let outputs = [&self.out].into_iter().chain(&self.csv).chain(&self.plot);
        let outputs: Vec<PathBuf> = outputs.chain(run.further_output()).cloned().collect();
        self.check_outputs(&outputs)?;
        context.out.outlive_reader();
        let checkpoint = self.checkpoint_path();
        if let Some(path) = self.checkpoint_to_resume() {
            resume(run, &path, steps)?;
        } else {
            for path in outputs.iter().filter(|path| path.is_file()) {
                warn(format_args!("{} will be replaced", path.display()));
            }
        }
        let save =
            |run: &dyn Run| checkpoint.iter().try_for_each(|to| write_whole(to, run.checkpoint()));
        let show = |row: &Value| context.out.json(row).and(context.out.text(figures.line(row)));
        context.out.text(format_args!("{}\n\n{}", describe(&run.model()), figures.heading()))?;
        let mut rows = run.history();
        rows.iter().try_for_each(show)?;

        let (stop, bar) = (interrupt::handle(), progress::bar(steps as u64));
        let mut due = Instant::now();
        while rows.len() < steps {
            bar.set_position(rows.len() as u64);
            let Some(row) = run.step(&stop)? else { break };
            let now = Instant::now();
            if now >= due {
                save(run)?;
                due = now + CHECKPOINT_INTERVAL.max(now.elapsed() * CHECKPOINT_PATIENCE);
            }
            show(&row)?;
            rows.push(row);
        }
        drop(bar);
        if rows.is_empty() {
            warn(format_args!(
                "stopped before the first {} ended; nothing was written",
                figures.step
            ));
            return Ok(Status::Interrupted);
        }
        save(run)?;
        self.write_results(&run.model(), &rows, figures)?;
        let out = self.out.display();
        let mut is_stopped = rows.len() < steps && stop.is_raised();
        if let Some(path) = run.further_output().filter(|_| !is_stopped) {
            match run.further_contents(&stop)? {
                Some(contents) => write_whole(path, contents)?,
                None => is_stopped = true,
            }
        }
        if is_stopped {
            warn(format_args!(
                "stopped; {out} is the network so far, and the same command goes on"
            ));
            return Ok(Status::Interrupted);
        }
        if let Some(path) = checkpoint {
            std::fs::remove_file(&path)
                .with_context(|| format!("cannot remove {}", path.display()))?;
        }
        context.out.text(format_args!(
            "\n{}\nWrote {out}. Use it as the agent {}:file={out}, or in a search as eval={out}.",
            style::faint(&figures.footnote),
            run.agent()
        ))?;
        Ok(Status::Done)
    }

    /// Finds a file that cannot be written now, and not after the run.
    fn check_outputs(&self, outputs: &[PathBuf]) -> Result<()> {
        if is_taken(&self.out) {
            let out = self.out.display();
            ensure!(
                network::read(&self.out).is_ok(),
                "{out} exists and is no network; name another file"
            );
        }
        let mut seen = Vec::new();
        for path in outputs.iter().chain(&self.checkpoint_path()) {
            if is_device(path) {
                continue;
            }
            Draft::new(path)?;
            let whole = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            ensure!(!seen.contains(&whole), "{} is named for two outputs", path.display());
            seen.push(whole);
        }
        Ok(())
    }

    fn checkpoint_path(&self) -> Option<PathBuf> {
        (!is_device(&self.out)).then(|| self.out.with_added_extension("checkpoint"))
    }

    fn checkpoint_to_resume(&self) -> Option<PathBuf> {
        self.checkpoint_path().filter(|path| path.exists() && !self.restart)
    }

    fn write_results(&self, model: &Model, rows: &[Value], figures: &Figures) -> Result<()> {
        write_whole(&self.out, model.to_json())?;
        if let Some(path) = &self.csv {
            write_whole(path, figures.csv(rows)?)?;
        }
        if let Some(path) = &self.plot {
            write_whole(path, plot::svg(&figures.charts(rows))?)?;
        }
        Ok(())
    }
}

fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn resume(run: &mut dyn Run, path: &Path, steps: usize) -> Result<()> {
    let cannot = || format!("cannot go on from {} (--restart discards it)", path.display());
    run.resume(&network::json_text(path)?).with_context(cannot)?;
    let done = run.history().len();
    ensure!(done <= steps, "{}: it is already past the end of this run", cannot());
    warn(format_args!("going on from {}, with {done} of {steps} done", path.display()));
    Ok(())
}

fn describe(model: &Model) -> String {
    let network = model.network();
    format!(
        "{}: inputs {} ({}), hidden layers {}, {} weights",
        style::good(model.game()),
        model.inputs(),
        model.shape(),
        network.layers(),
        plywise_dynamic::figures::count(network.weights().len() as u64)
    )
}

fn to_row(figures: &impl serde::Serialize) -> Value {
    serde_json::json!(figures)
}
