//! The command line as a whole: global flags, exit codes and errors.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::error::ErrorKind::DisplayHelp;
use clap::{CommandFactory, Parser};
use plywise::STACK_BYTES;
use plywise::plugin::Family;
use plywise_dynamic::catalog::Catalog;
use plywise_dynamic::game::{ExternalAgent, limit_warnings};
use plywise_dynamic::{AnyGame, agent, style};

use crate::bot;
use crate::commands::{self, AGENT_HELP, Command, Context, Status};
use crate::terminal::{Output, warn};

/// Search, solve, teach and play two-player games.
#[derive(Parser)]
#[command(name = "plywise", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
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
    let catalog = Catalog::new(families).with_external(external_agents());
    let Cli { command, json, seed } = parse(&catalog);
    let context = Context { catalog, out: Output::new(json), seed, cli: Cli::command };
    let worker = std::thread::Builder::new().name("plywise".to_owned()).stack_size(STACK_BYTES);
    let (running, ended) = mpsc::channel::<()>();
    let work = move || {
        let _running = running;
        command.run(&context)
    };
    let done = worker.spawn(work).map_err(anyhow::Error::from).and_then(|worker| {
        warn_of_overruns_until(&ended);
        worker.join().unwrap_or_else(|panic| Err(games_error(panic)))
    });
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

/// Names agents that ignore their limits, even while they search, until the channel closes.
fn warn_of_overruns_until(ended: &mpsc::Receiver<()>) {
    loop {
        let waited = ended.recv_timeout(Duration::from_millis(250));
        limit_warnings().into_iter().for_each(warn);
        if waited != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// The agents that this package adds to every game's searches.
pub fn external_agents() -> [ExternalAgent; 2] {
    [commands::human(), bot::agent()]
}

/// Listing the agents means making every game, so it waits until help is asked for.
fn parse(catalog: &Catalog) -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        if error.kind() != DisplayHelp {
            error.exit();
        }
        let agents = agent::help(&catalog.offers());
        let cli = Cli::command().mut_subcommands(|command| {
            let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            command.after_help(text.replace(AGENT_HELP, &agents))
        });
        cli.try_get_matches().err().unwrap_or(error).exit()
    })
}

/// Rules in another language unwind with an `InputError` when they fail. A real panic goes on.
fn games_error(panic: Box<dyn std::any::Any + Send>) -> anyhow::Error {
    let report = panic.downcast::<plywise::InputError>();
    (*report.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).into()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
