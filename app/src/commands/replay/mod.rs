mod stepping;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use plywise_dynamic::records::Loaded;
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::{figures, style, text_board};

use super::record_file::{RecordFile, heading, result_text};
use super::{Context, Status};
use crate::files::{Draft, is_same_file, protect};

/// Check a file of game records, step through it, or convert it to the clean form
#[derive(clap::Args)]
#[command(after_help = "Examples:
  plywise replay checkers games.pdn --record 3 --step
  plywise replay muehle playok.txt --out clean.pgn")]
pub struct Replay {
    #[command(flatten)]
    records: RecordFile,
    /// Draw the board after each move; on a terminal, wait for Enter
    #[arg(long, conflicts_with = "out")]
    step: bool,
    /// Write the readable records in the clean form to this file, or to standard output for -
    #[arg(long, value_name = "F")]
    out: Option<PathBuf>,
    /// Let --out replace a file
    #[arg(long, requires = "out")]
    force: bool,
}

impl Replay {
    pub fn run(self, context: &Context) -> Result<Status> {
        match &self.out {
            Some(path) if path == Path::new("-") => self.print_clean(context),
            Some(path) => self.convert(context, path),
            None if self.step && !context.out.is_json() => {
                let mut stepper = stepping::Stepper::new(&context.out);
                self.records.for_each(context, |loaded| stepper.step_through(&loaded))
            }
            None => self.list(context),
        }
    }

    fn list(&self, context: &Context) -> Result<Status> {
        let (mut count, mut bad, mut last) = (0, 0, None);
        let status = self.records.for_each(context, |loaded| {
            (count, bad) = (count + 1, bad + u64::from(loaded.record.fault.is_some()));
            match context.out.is_json() {
                true => context.out.json(&rows::Record::of(&loaded).to_json())?,
                false => context.out.text(summary(&loaded))?,
            }
            last = Some(loaded.game);
            Ok(true)
        })?;
        match last.filter(|_| count == 1) {
            Some(game) => {
                let (picture, position) = (text_board::draw(&game), game.position());
                context.out.text(format_args!("\n{picture}\nPosition: {position}"))?;
            }
            None => context.out.text(format_args!("\n{}", totals(count, bad)))?,
        }
        Ok(status)
    }

    fn print_clean(&self, context: &Context) -> Result<Status> {
        ensure!(!context.out.is_json(), "--json and --out - cannot share standard output");
        self.records.for_each(context, |loaded| {
            io::stdout().write_all(clean(&loaded)?.as_bytes())?;
            Ok(true)
        })
    }

    fn convert(&self, context: &Context, path: &Path) -> Result<Status> {
        protect(path, self.force)?;
        let (mut draft, mut count, mut bad) = (Draft::new(path)?, 0, 0);
        let status = self.records.for_each(context, |loaded| {
            (count, bad) = (count + 1, bad + u64::from(loaded.record.fault.is_some()));
            draft.add(clean(&loaded)?.as_bytes())?;
            context.out.json(&rows::Record::of(&loaded).to_json())?;
            Ok(true)
        })?;
        let is_whole = bad == 0 && self.records.record.is_none();
        ensure!(
            is_whole || !is_same_file(path, &self.records.file),
            "{} is left as it was, since records would be lost; name another file",
            path.display()
        );
        if count > bad {
            draft.finish()?;
            let written = figures::count(count - bad);
            context.out.text(format_args!(
                "{}; wrote {written} to {}",
                totals(count, bad),
                path.display()
            ))?;
        }
        Ok(status)
    }
}

/// Half a game would pass for a whole one, so a bad record gives nothing.
fn clean(loaded: &Loaded) -> Result<String> {
    if loaded.record.fault.is_some() {
        return Ok(String::new());
    }
    let text = loaded.record.to_text();
    Ok(text.with_context(|| format!("cannot write record {}", loaded.number))? + "\n")
}

fn summary(loaded: &Loaded) -> String {
    let end = match loaded.record.fault {
        Some(_) => style::error("then unreadable"),
        None => result_text(loaded),
    };
    let plies = loaded.record.plies.len();
    format!("{}: {plies} {}, {end}", heading(loaded), if plies == 1 { "ply" } else { "plies" })
}

fn totals(count: u64, bad: u64) -> String {
    let noun = if count == 1 { "record" } else { "records" };
    format!("{} {noun}, {} unreadable", figures::count(count), figures::count(bad))
}
