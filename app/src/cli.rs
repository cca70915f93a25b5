//! The command line as a whole: global flags, exit codes and errors.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::error::ErrorKind::{DisplayHelp, UnknownArgument};
use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use plywise::plugin::Family;
use plywise::{STACK_BYTES, hardware};
use plywise_dynamic::catalog::Catalog;
use plywise_dynamic::game::{ExternalAgent, limit_warnings};
use plywise_dynamic::{AnyGame, agent, style};

use crate::bot;
use crate::commands::{self, AGENT_HELP, Command, Context, Status};
use crate::host::{self, Host};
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
As installed by pip, plywise also takes a game in Python: FILE.py or FILE.py:Class.
Exit status: 0 done; 1 done, but something checked was wrong; 2 unusable input.";

/// Runs the command on the process's command line, offering the games of `families`.
pub fn run(families: impl IntoIterator<Item = Family<AnyGame>>) -> ExitCode {
    let (arguments, families) = (std::env::args_os().collect(), families.into_iter().collect());
    run_in(Host { arguments, families, load_game: None }).into()
}

/// Runs the command of `host`, and returns the exit status. The process is the command's: it may
/// handle signals, and exit.
pub fn run_in(host: Host) -> u8 {
    let done = catch_unwind(AssertUnwindSafe(|| execute(host)));
    match done.unwrap_or_else(|panic| Err(games_error(panic))) {
        Ok(Status::Done) => 0,
        Ok(Status::FoundFault) => 1,
        Ok(Status::Interrupted) => crate::interrupt::EXIT_CODE,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            let _ = writeln!(anstream::stderr(), "{} {error:#}", style::error("error:"));
            2
        }
    }
}

fn execute(host: Host) -> anyhow::Result<Status> {
    let is_forbidden = std::env::var_os(bot::NO_ENGINE).is_some_and(|value| !value.is_empty());
    anyhow::ensure!(!is_forbidden, "this tournament forbids plywise's searches; use your own");
    let catalog = Catalog::new(host.families).with_external(external_agents());
    let matches = parse(&host.arguments, &catalog);
    let Cli { command, json, seed } = Cli::from_arg_matches(&matches)?;
    let catalog = host::add_files(catalog, &matches, host.load_game)?;
    let program = host.arguments.first().cloned().unwrap_or_default().into();
    let is_seeded = matches.value_source("seed") != Some(ValueSource::DefaultValue);
    let context =
        Context { catalog, out: Output::new(json), seed, is_seeded, cli: Cli::command, program };
    let (running, ended) = mpsc::channel::<()>();
    let worker = hardware::spawn(STACK_BYTES, move || {
        let _running = running;
        command.run(&context)
    })?;
    warn_of_overruns_until(&ended);
    worker.join().unwrap_or_else(|panic| resume_unwind(panic))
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
pub fn external_agents() -> [ExternalAgent; 3] {
    [commands::human(), bot::agent(), bot::function_agent()]
}

/// Listing the agents means making every game, so it waits until help is asked for.
fn parse(arguments: &[OsString], catalog: &Catalog) -> ArgMatches {
    Cli::command().try_get_matches_from(arguments).unwrap_or_else(|mut error| {
        if error.kind() != DisplayHelp {
            suggest_agent_option(&mut error);
            error.exit();
        }
        let agents = agent::help(&catalog.offers());
        let cli = Cli::command().mut_subcommands(|command| {
            let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            command.after_help(text.replace(AGENT_HELP, &agents))
        });
        cli.try_get_matches_from(arguments).err().unwrap_or(error).exit()
    })
}

/// A limit that is no flag of this command is likely meant for its agent.
fn suggest_agent_option(error: &mut clap::Error) {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let example = match &*flag {
        "--depth" => "alphabeta:depth=4",
        "--nodes" => "mcts:nodes=1000",
        _ => return,
    };
    if error.kind() == UnknownArgument {
        let tip = format!("a limit is an option of an agent, as in '{example}'");
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}

/// Rules in another language unwind with an `InputError` when they fail. A real panic goes on.
fn games_error(panic: Box<dyn std::any::Any + Send>) -> anyhow::Error {
    let report = panic.downcast::<plywise::InputError>();
    (*report.unwrap_or_else(|panic| resume_unwind(panic))).into()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
