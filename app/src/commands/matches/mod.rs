pub mod present;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use plywise::InputError;
use plywise::arena::Sprt;
use plywise_dynamic::arena::{Entrant, Series};
use plywise_dynamic::rows;

use super::pairing::Pairing;
use super::setup::Setup;
use super::{AGENT_HELP, Context, Status};
use crate::interrupt;
use crate::terminal::progress;

/// Play two agents against each other, and measure the difference in strength
#[derive(clap::Args)]
#[command(after_help = format!("{AGENT_HELP}\n\nExample: plywise match connect4 engine mcts --games 100 --time 20ms"))]
pub struct Match {
    #[command(flatten)]
    setup: Setup,
    /// The agent whose results are reported
    a: String,
    /// Its opponent
    b: String,
    #[command(flatten)]
    pairing: Pairing,
    /// Stop once it is clear whether A leads by E0 or by E1 Elo
    #[arg(long, value_name = "E0,E1", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Write the games into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Match {
    pub fn run(self, context: &Context) -> Result<Status> {
        let (game, pairing) = (self.setup.game(context)?, &self.pairing);
        let specs = [game.resolve(&self.a)?, game.resolve(&self.b)?];
        let a = Entrant::from_spec(&game, &specs[0], pairing.time)?;
        let b = Entrant::from_spec(&game, &specs[1], pairing.time)?;
        let series = Series {
            entrants: [&a, &b],
            conditions: &pairing.conditions(&game, 1, context.seed)?,
            games: pairing.games,
            jobs: pairing.jobs(specs[0].threads().max(specs[1].threads())),
            sprt: self.sprt,
        };
        let create = |folder: &PathBuf| {
            let cannot = || format!("cannot write into {}", folder.display());
            new_file(folder, game.record_extension()).with_context(cannot)
        };
        let mut records = self.out.as_ref().map(create).transpose()?;

        let (stop, bar) = (interrupt::handle(), progress::bar(pairing.games));
        let summary = series.play(&stop, &mut |played, tally| {
            if let Some((path, file)) = &mut records {
                let record = rows::Played::of(played, [&a.name, &b.name]).text;
                let written = file.write_all(format!("{record}\n").as_bytes());
                written.with_context(|| format!("cannot write {}", path.display()))?;
            }
            bar.inc(1);
            bar.set_message(present::results(tally));
            Ok(())
        })?;
        drop(bar);
        present::report(&context.out, &summary, pairing.max_plies)?;
        if let Some((path, _)) = &records {
            context.out.text(format_args!("The games are in {}", path.display()))?;
        }
        Ok(if stop.is_raised() { Status::Interrupted } else { Status::Done })
    }
}

/// `games.pgn`, or else `games-2.pgn` and so on: an earlier match is never overwritten.
fn new_file(folder: &Path, extension: &str) -> std::io::Result<(PathBuf, File)> {
    std::fs::create_dir_all(folder)?;
    let mut path = folder.join(format!("games.{extension}"));
    for number in 2_u64.. {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((path, created?)),
        }
        path = folder.join(format!("games-{number}.{extension}"));
    }
    Err(ErrorKind::AlreadyExists.into())
}

fn parse_sprt(text: &str) -> Result<Sprt, InputError> {
    let number = |part: &str| part.trim().parse::<f64>().ok();
    let leads = text.split_once(',').and_then(|(lower, upper)| number(lower).zip(number(upper)));
    let (lower, upper) =
        leads.ok_or_else(|| InputError::new("expected two leads in Elo, such as 0,20"))?;
    Sprt::new(lower, upper)
}
