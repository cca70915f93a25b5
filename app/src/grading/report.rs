//! How one student did on one task.

use plywise::teach::Answer;
use plywise::teach::grading::{Failure, Grade, Mishap};
use plywise::teach::tree::Tree;

use super::game::Subtree;

pub const NOT_RUN: &str = "not-run";

pub struct Report {
    /// How many trees or positions the test has.
    pub cases: usize,
    pub right: usize,
    /// `None` if the student passed.
    pub fault: Option<Fault>,
}

pub struct Fault {
    /// A code for the likely cause.
    pub diagnosis: &'static str,
    /// The likely cause in words; empty if no known mistake fits.
    pub advice: &'static str,
    /// What is wrong in the example.
    pub difference: String,
    pub example: Example,
}

/// Where a fault shows.
pub enum Example {
    /// Nothing could be asked.
    None,
    /// A search to a given depth. `call` says how a function was asked.
    Tree { tree: Tree, expected: Answer, actual: Option<Answer>, call: Option<Call> },
    /// A search under a clock, after these `moves` if it was in a game.
    Clock { seconds: f64, moves: Option<Vec<String>> },
    /// The moves after which two sets of rules differ.
    Line { moves: Vec<String>, is_shortest: bool },
}

/// What a function was given.
pub struct Call {
    pub subtree: Subtree,
    /// The way from the start of the game; `None` in a numbered tree.
    pub moves: Option<Vec<String>>,
}

impl Report {
    /// For a submission in which there is nothing to test.
    pub fn not_run(cause: String) -> Self {
        let fault = Fault::of(Mishap::new(NOT_RUN, cause, ""), Example::None);
        Self { cases: 0, right: 0, fault: Some(fault) }
    }
}

impl From<Grade> for Report {
    fn from(grade: Grade) -> Self {
        let fault = grade.failure.map(|failure| {
            let Failure { diagnosis, advice, tree, difference, expected, actual, .. } = failure;
            let example = Example::Tree { tree, expected, actual, call: None };
            Fault { diagnosis, advice, difference, example }.without_idle_example()
        });
        Self { cases: grade.trees, right: grade.right, fault }
    }
}

impl Fault {
    pub fn of(mishap: Mishap, example: Example) -> Self {
        let Mishap { diagnosis, advice, event, .. } = mishap;
        Self { diagnosis, advice, difference: event, example }.without_idle_example()
    }

    /// A file that cannot be loaded fails whatever it is asked.
    fn without_idle_example(self) -> Self {
        if self.diagnosis == NOT_RUN { Self { example: Example::None, ..self } } else { self }
    }

    pub fn message(&self) -> String {
        format!("{} {}", self.difference, self.advice).trim_end().to_owned()
    }
}
