//! Testing a student's search on numbered trees.
//!
//! An answer is judged by what every correct search has in common, so no convention is favoured.
//! A failure is shrunk to a small tree, and its likely cause is judged over all trees.

mod averages;
mod diagnosis;
mod exam;
mod imitation;
mod judge;
mod shrink;
mod suite;

use self::judge::Flaw;
#[doc(hidden)]
pub use self::{exam::Exam, shrink::shrink, suite::uneven_trees};
use super::Answer;
use super::tree::Tree;
use crate::search::Algorithm;

/// Which search a student has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// It reads every leaf, from left to right.
    Minimax,
    /// It prunes.
    AlphaBeta,
    /// It prunes, and remembers shared subtrees.
    Table,
    /// Any search that finds the value and a best move, such as negascout or MTD(f).
    Value,
    /// It finds the value and a best move in trees with chance nodes.
    Expectimax,
}

/// The search that is being graded.
///
/// ```
/// use plywise::teach::Answer;
/// use plywise::teach::grading::{Mishap, Student, Task};
/// use plywise::teach::tree::Tree;
///
/// struct Guesser;
///
/// impl Student for Guesser {
///     fn answer(&mut self, _: &Tree) -> Result<Answer, Mishap> {
///         Ok(Answer::new(0.0, Some(0), Vec::new()))
///     }
///
///     fn restart(&mut self) {}
/// }
///
/// assert!(Task::Minimax.grade(&mut Guesser, 0).failure.is_some());
/// ```
pub trait Student {
    /// Searches `tree`, whose root is no leaf and whose numbers are whole, from -99 to 99.
    fn answer(&mut self, tree: &Tree) -> Result<Answer, Mishap>;

    /// Starts afresh, with no memory of earlier trees.
    fn restart(&mut self);

    /// What the student calls the way to a node of `tree`, if not its `path` of child indices.
    #[doc(hidden)]
    fn line(&self, tree: &Tree, path: &[usize]) -> Option<String> {
        let _ = (tree, path);
        None
    }
}

/// Why a [`Student`] gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mishap {
    /// The code for [`Failure::diagnosis`].
    pub diagnosis: &'static str,
    /// What happened.
    pub event: String,
    /// What to do about it.
    pub advice: &'static str,
    /// Whether it is worth provoking again on smaller trees. A hang is not.
    pub is_quick: bool,
}

impl Mishap {
    /// A mishap that is quick to repeat.
    pub fn new(diagnosis: &'static str, event: String, advice: &'static str) -> Self {
        Self { diagnosis, event, advice, is_quick: true }
    }
}

/// How a student did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// How many trees the test has.
    pub trees: usize,
    /// How many were answered rightly. A [`Mishap`] ends the test.
    pub right: usize,
    /// `None` if the student passed.
    pub failure: Option<Failure>,
}

/// What went wrong, on the smallest tree that was found to show it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// A code for the likely cause, such as `no-deep-cutoffs`.
    pub diagnosis: &'static str,
    /// The likely cause in words; empty if no known mistake fits.
    pub advice: &'static str,
    /// The tree.
    pub tree: Tree,
    /// What is wrong on this tree.
    pub difference: String,
    /// What the library's own search answers.
    pub expected: Answer,
    /// What the student answered, if anything.
    pub actual: Option<Answer>,
}

/// One tree of the test, and how it went.
#[derive(Clone)]
struct Case {
    tree: Tree,
    answer: Answer,
    flaws: Vec<Flaw>,
}

impl Task {
    /// Tests `student` on some hundred trees, which `seed` chooses.
    pub fn grade(self, student: &mut dyn Student, seed: u64) -> Grade {
        Exam::new(self, seed).grade(student)
    }

    /// Whether an answer must list the leaves that were read.
    #[doc(hidden)]
    pub fn counts_leaves(self) -> bool {
        !matches!(self, Task::Value | Task::Expectimax)
    }

    /// The library's search for this task, on a tree without chance.
    pub fn algorithm(self) -> Algorithm {
        match self {
            Task::Minimax | Task::Expectimax => Algorithm::Minimax,
            Task::AlphaBeta | Task::Value => Algorithm::AlphaBeta,
            Task::Table => Algorithm::Table,
        }
    }
}
