//! The command line as a whole: global flags, exit codes and errors.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use plywise::STACK_BYTES;
use plywise::plugin::Family;

use crate::AnyGame;
use crate::catalog::Catalog;
use crate::commands::{Command, Context, Status};
use crate::terminal::{Output, style};

/// Search, solve, teach and play two-player games.
#[derive(Parser)]
#[command(name = "plywise", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON Lines, and nothing else, on standard output
    #[arg(long, global = true, help_heading = "For every command")]
    json: bool,
    /// Fix all randomness
    #[arg(long, global = true, default_value_t = 0, value_name = "N")]
    #[arg(help_heading = "For every command")]
    seed: u64,
}

const AFTER_HELP: &str = "Games and agents are written NAME[:option=value,...].
Exit status: 0 done; 1 done, but something checked was wrong; 2 unusable input.";

/// Runs the command on the process's command line, offering the games of `families`.
pub fn run(families: impl IntoIterator<Item = Family<AnyGame>>) -> ExitCode {
    let Cli { command, json, seed } = Cli::parse();
    let context = Context { catalog: Catalog::new(families), out: Output::new(json), seed };
    let worker = std::thread::Builder::new().name("plywise".to_owned()).stack_size(STACK_BYTES);
    let done = worker
        .spawn(move || command.run(&context))
        .map_err(anyhow::Error::from)
        .and_then(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    match done {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::FoundFault) => ExitCode::from(1),
        Ok(Status::Interrupted) => ExitCode::from(crate::interrupt::EXIT_CODE),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(anstream::stderr(), "{} {error:#}", style::error("error:"));
            ExitCode::from(2)
        }
    }
}

/// What the user calls this program, which for a game of their own is not `plywise`.
pub fn program_name() -> String {
    let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("plywise".into(), |stem| stem.to_string_lossy().into_owned())
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
