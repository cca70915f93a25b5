mod class;
mod feedback;
mod gradescope;
mod marks;
mod rows;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use clap::value_parser;
use plywise::MAX_THREADS;
use plywise_dynamic::agent::parse_time;

use self::class::Class;
use self::marks::{Files, Marked};
use super::{Context, Status};
use crate::grading::{Assignment, Conditions, Defaults, Test, Topic, TopicParser};
use crate::intake::Intake;
use crate::interrupt;
use crate::process::Program;
use crate::terminal::progress;

const EXAMPLES: &str =
    "A task may have options of its own, as TASK:points=5,partial=0,function=NAME,game=GAME;
rules takes class=NAME. Programs run with your rights; use --wrap to put them in a sandbox.

Examples:
  plywise grade alphabeta -- python3 search.py
  plywise grade value --function negascout --game connect4 -- search.py
  plywise grade rules --game isolation.py -- my_isolation.py
  plywise grade alphabeta:points=6 --and table:points=4 --submissions download.zip --out marks";

/// Test a student's search or rules, name the likely mistake, and give marks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("source").args(["command", "hand_in", "submissions", "autograder"]))]
pub struct Grade {
    /// What the student has written
    #[arg(value_parser = TopicParser(Topic::value_variants()))]
    task: String,
    /// The program and its arguments, or the file that has the function or the rules
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// One more task
    #[arg(long, value_name = "TASK", value_parser = TopicParser(Topic::value_variants()), hide_possible_values = true)]
    and: Vec<String>,
    /// Grade a class: a folder or a zip, plain or from Moodle, Canvas or Gradescope
    #[arg(long, value_name = "DIR")]
    submissions: Option<PathBuf>,
    /// Grade one student's folder or zip
    #[arg(long, value_name = "PATH")]
    hand_in: Option<PathBuf>,
    /// Where several files could be the program, take the one that matches, such as 'search*.py'; repeat for several
    #[arg(long, value_name = "PATTERN", conflicts_with = "command")]
    main: Vec<String>,
    /// The limit for each tree; the first gets two more seconds
    #[arg(long, value_name = "T", default_value = "3s", value_parser = parse_time)]
    time: Duration,
    /// Start each program through this command, such as a sandbox
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<String>,
    /// Grade this many students at a time [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    jobs: Option<u16>,
    #[command(flatten)]
    defaults: Defaults,
    #[command(flatten)]
    files: Files,
    /// Write one student's marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", help_heading = "Marks")]
    #[arg(conflicts_with_all = ["submissions", "autograder"])]
    results: Option<PathBuf>,
    /// Grade nothing, but write a Gradescope autograder for these tasks
    #[arg(long, value_name = "DIR", help_heading = "Marks", conflicts_with = "wrap")]
    autograder: Option<PathBuf>,
}

impl Grade {
    pub fn run(self, context: &Context) -> Result<Status> {
        let tasks = [std::slice::from_ref(&self.task), &self.and].concat();
        let assignments = Assignment::read_all(&tasks, &self.defaults)?;
        let paths = [&self.submissions, &self.hand_in, &self.autograder];
        if self.command.is_empty() && paths.iter().all(|path| path.is_none()) {
            bail!("nothing to grade; expected -- COMMAND, or --submissions DIR");
        }
        let wrapper = self.wrap.as_deref().map(Program::parse).transpose()?;
        wrapper.iter().try_for_each(Program::check)?;
        let conditions =
            Conditions { time: self.time, seed: context.seed, wrapper, stop: interrupt::handle() };
        let status = self.carry_out(assignments, &conditions, context);
        // An interrupted game in Python seems to have failed.
        if conditions.stop.is_raised() { Ok(Status::Interrupted) } else { status }
    }

    fn carry_out(
        &self,
        assignments: Vec<Assignment>,
        conditions: &Conditions,
        context: &Context,
    ) -> Result<Status> {
        let test = |assignment| Test::new(assignment, &context.catalog, conditions);
        let tests = &assignments.into_iter().map(test).collect::<Result<Vec<_>>>()?;
        if let Some(folder) = &self.autograder {
            gradescope::write_autograder(folder, tests, conditions, &self.main, context)?;
            return Ok(Status::Done);
        }
        if let Some(download) = &self.submissions {
            let read = Intake::read;
            let class =
                Class::read(read, download, tests, &self.main, &self.files.paths(), conditions)?;
            let jobs = self.jobs.map_or_else(plywise::hardware::cores, usize::from);
            return class.grade_all(jobs, &self.files, context);
        }
        let spinner = progress::spinner();
        let marked = match &self.hand_in {
            Some(path) => {
                Class::read(Intake::of_one, path, tests, &self.main, &[], conditions)?.grade(0)?
            }
            None => self.grade_command(tests, conditions)?,
        };
        drop(spinner);
        if conditions.stop.is_raised() {
            return Ok(Status::Interrupted);
        }
        self.results.iter().try_for_each(|file| gradescope::write_results(file, &marked))?;
        let has_points = tests.len() > 1 || marked.max_points() != 1.0;
        context.out.json(&rows::student(&marked))?;
        context.out.text(feedback::in_full(&marked, has_points))?;
        Ok(if marked.passed() { Status::Done } else { Status::FoundFault })
    }

    fn grade_command<'a>(&self, tests: &'a [Test], conditions: &Conditions) -> Result<Marked<'a>> {
        let grade = |test: &'a Test| {
            let program = if test.wanted().is_none() {
                Program::new(&self.command)?
            } else {
                test.driver(self.python_file()?)?
            };
            if conditions.wrapper.is_none() {
                program.check()?;
            }
            Ok((&test.assignment, test.grade(&program, conditions)?))
        };
        Ok(Marked { tasks: tests.iter().map(grade).collect::<Result<_>>()?, notes: Vec::new() })
    }

    /// Out of habit, `python3` may stand before it.
    fn python_file(&self) -> Result<&Path> {
        let words: Vec<_> = self.command.iter().map(Path::new).collect();
        let is_python =
            |word: &Path| word.file_name().is_some_and(|it| it.to_string_lossy().starts_with("py"));
        ensure!(
            words.len() == 1 || words.len() == 2 && is_python(words[0]),
            "functions and rules are taken from one file; expected -- FILE.py"
        );
        Ok(words[words.len() - 1])
    }
}
