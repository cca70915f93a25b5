mod class;
mod feedback;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use plywise::Stop;
use plywise::teach::grading::{self, Task};
use plywise_dynamic::agent::parse_time;

use super::{Context, Status};
use crate::homework::Submission;
use crate::interrupt;
use crate::process::Program;
use crate::terminal::progress;

const EXAMPLES: &str = "Programs run with your rights; use --wrap to put them in a sandbox.

Examples:
  plywise grade alphabeta -- python3 search.py
  plywise grade table --submissions handed-in --csv gradebook.csv";

/// Test a student's search, in any language, and name the likely mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// Which search the program runs
    #[arg(ignore_case = true)]
    task: Topic,
    /// The program and its arguments
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Grade each .py file, executable and subfolder in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    submissions: Option<PathBuf>,
    /// Write a gradebook of the submissions
    #[arg(long, value_name = "FILE", requires = "submissions", conflicts_with = "command")]
    csv: Option<PathBuf>,
    /// The limit for each tree; the first gets two more seconds
    #[arg(long, value_name = "T", default_value = "3s", value_parser = parse_time)]
    time: Duration,
    /// Start each program through this command, such as a sandbox
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Topic {
    /// Reads every leaf
    Minimax,
    /// Prunes
    Alphabeta,
    /// Prunes, and remembers shared subtrees
    Table,
    /// Finds the value and a best move in any way, as negascout and MTD(f) do
    Value,
}

/// What is the same for every program.
struct Examiner {
    task: Task,
    time: Duration,
    seed: u64,
    wrapper: Option<Program>,
    stop: Stop,
}

impl Grade {
    pub fn run(self, context: &Context) -> Result<Status> {
        let task = match self.task {
            Topic::Minimax => Task::Minimax,
            Topic::Alphabeta => Task::AlphaBeta,
            Topic::Table => Task::Table,
            Topic::Value => Task::Value,
        };
        let wrapper = self.wrap.as_deref().map(Program::parse).transpose()?;
        wrapper.iter().try_for_each(Program::check)?;
        let examiner = Examiner {
            task,
            time: self.time,
            seed: context.seed,
            wrapper,
            stop: interrupt::handle(),
        };
        if let Some(folder) = &self.submissions {
            return class::grade(&examiner, folder, self.csv.as_deref(), context);
        }
        if self.command.is_empty() {
            bail!("nothing to grade; expected -- COMMAND, or --submissions DIR");
        }
        let program = Program::new(self.command)?;
        if examiner.wrapper.is_none() {
            program.check()?;
        }
        let spinner = progress::spinner();
        let Some(grade) = examiner.grade(&program) else { return Ok(Status::Interrupted) };
        drop(spinner);
        context.out.json(&feedback::row(task, &grade))?;
        context.out.text(feedback::in_full(task, &grade))?;
        Ok(if grade.failure.is_some() { Status::FoundFault } else { Status::Done })
    }
}

impl Examiner {
    /// `None` if it was interrupted.
    fn grade(&self, program: &Program) -> Option<grading::Grade> {
        let program =
            self.wrapper.as_ref().map_or(program.clone(), |wrapper| program.inside(wrapper));
        let grade = self
            .task
            .grade(&mut Submission::new(&program, self.task, self.time, &self.stop), self.seed);
        (!self.stop.is_raised()).then_some(grade)
    }
}
