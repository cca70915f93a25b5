//! The tests behind `grade`: of programs, of Python functions and of a game's rules. Nothing here
//! prints.

mod function;
mod game;
mod program;
mod report;
mod rules;
mod session;
mod task;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use plywise::Stop;
use plywise::teach::grading::{Exam, Task};
use plywise_dynamic::catalog::Catalog;

use self::function::{DeepeningTest, SearchTest};
use self::game::Explorer;
use self::program::Submission;
pub use self::report::{Call, Example, Fault, Report};
use self::rules::RulesTest;
use self::session::Session;
pub use self::task::{Assignment, Defaults, Topic, TopicParser};
use crate::process::Program;

/// What is the same for every task and student.
pub struct Conditions {
    /// The limit for each answer.
    pub time: Duration,
    pub seed: u64,
    pub wrapper: Option<Program>,
    pub stop: Stop,
}

/// An assignment with its cases, which are made once for the whole class.
pub struct Test {
    pub assignment: Assignment,
    kind: Kind,
}

enum Kind {
    Program(Exam, Task),
    Search(SearchTest),
    Deepening(DeepeningTest),
    Rules(RulesTest),
}

impl Test {
    pub fn new(assignment: Assignment, catalog: &Catalog, conditions: &Conditions) -> Result<Self> {
        let Assignment { topic, function, game, is_strict, .. } = &assignment;
        let seed = conditions.seed;
        ensure!(
            function.is_some()
                || *topic == Topic::Rules
                || topic.task().is_some() && game.is_none(),
            "only functions can be graded {}; add --function NAME",
            if game.is_some() { "on a game" } else { "under a clock" }
        );
        let open = |name| Explorer::open(name, catalog, &conditions.stop);
        let game = game.as_deref().map(open).transpose()?;
        let with_rule = |exam: Exam| exam.strict_cuts(*is_strict);
        let kind = match (topic, topic.task()) {
            (_, Some(task)) if function.is_none() => {
                Kind::Program(with_rule(Exam::new(task, seed)), task)
            }
            (_, Some(task)) => {
                let mut test = SearchTest::new(task, game, seed)?;
                test.exam = with_rule(test.exam);
                Kind::Search(test)
            }
            (Topic::Deepening, _) => Kind::Deepening(DeepeningTest::new(game, seed)?),
            _ => {
                let game = game.context("there are no rules to compare with; add --game GAME")?;
                Kind::Rules(RulesTest::new(game, seed)?)
            }
        };
        Ok(Self { assignment, kind })
    }

    /// The name that a hand-in's Python file must define; `None` if the test takes a program.
    pub fn wanted(&self) -> Option<&str> {
        let method = (self.assignment.topic == Topic::Rules).then_some("outcome");
        self.assignment.function.as_deref().or(method)
    }

    /// The program that answers for the function or the rules in `file`.
    pub fn driver(&self, file: &Path) -> Result<Program> {
        let is_rules = self.assignment.topic == Topic::Rules;
        let name = self.assignment.function.as_deref().unwrap_or_default();
        Program::function(file, name, if is_rules { game::DRIVER } else { function::DRIVER })
    }

    /// An error is the fault of the instructor's game, not the student's.
    pub fn grade(&self, program: &Program, conditions: &Conditions) -> Result<Report> {
        let Conditions { time, wrapper, stop, .. } = conditions;
        let program = wrapper.as_ref().map_or(program.clone(), |wrapper| program.inside(wrapper));
        let session = Session::new(program, *time, stop.clone());
        Ok(match &self.kind {
            Kind::Program(exam, task) => exam.grade(&mut Submission::new(session, *task)).into(),
            Kind::Search(test) => test.grade(session),
            Kind::Deepening(test) => test.grade(session),
            Kind::Rules(test) => test.grade(session)?,
        })
    }
}
