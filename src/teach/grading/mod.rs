//! Testing a student's search on numbered trees.
//!
//! An answer is judged by what every correct search has in common, so no convention is favoured.
//! A failure is shrunk to a small tree, and its likely cause is judged over all trees.

mod diagnosis;
mod imitation;
mod judge;
mod shrink;
mod suite;

use self::judge::{Flaw, Symptom};
#[doc(hidden)]
pub use self::{shrink::shrink, suite::uneven_trees};
use super::Answer;
use super::tree::Tree;
use crate::search::Algorithm;

/// How many of the failing trees are shrunk, since each may end in a different dead end.
const SHRUNK: usize = 3;
/// The questions that shrinking a tree may cost. After a crash, each needs a new start.
const QUESTIONS: usize = 1500;
const QUESTIONS_AFTER_MISHAP: usize = 40;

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
        let trees = suite::trees(self, seed);
        let (total, mut cases, mut stopped) = (trees.len(), Vec::new(), None);
        for tree in trees {
            match self.ask(student, &tree) {
                Ok(case) => cases.push(case),
                Err(mishap) => {
                    stopped = Some(self.after_mishap(student, tree, mishap));
                    break;
                }
            }
        }
        let right = cases.iter().filter(|case| case.flaws.is_empty()).count();
        Grade { trees: total, right, failure: stopped.or_else(|| self.explain(student, &cases)) }
    }

    /// The library's search for this task.
    pub fn algorithm(self) -> Algorithm {
        match self {
            Task::Minimax => Algorithm::Minimax,
            Task::AlphaBeta => Algorithm::AlphaBeta,
            Task::Table => Algorithm::Table,
        }
    }

    fn ask(self, student: &mut dyn Student, tree: &Tree) -> Result<Case, Mishap> {
        let answer = student.answer(tree).inspect_err(|_| student.restart())?;
        Ok(Case { flaws: judge::flaws(self, tree, &answer), tree: tree.clone(), answer })
    }

    fn after_mishap(self, student: &mut dyn Student, tree: Tree, mut mishap: Mishap) -> Failure {
        let (kind, is_quick) = (mishap.diagnosis, mishap.is_quick);
        let mut fails = |tree: &Tree| {
            student.restart();
            let again = student.answer(tree).err().filter(|again| again.diagnosis == kind);
            again.map(|again| mishap = again).is_some()
        };
        let tree = match is_quick && fails(&tree) {
            true => shrink::shrink(tree, QUESTIONS_AFTER_MISHAP, &mut fails),
            false => tree,
        };
        self.failure((mishap.diagnosis, mishap.advice), tree, mishap.event, None)
    }

    fn explain(self, student: &mut dyn Student, cases: &[Case]) -> Option<Failure> {
        let first = cases.iter().find(|case| !case.flaws.is_empty())?;
        let (symptom, cause) = diagnosis::diagnose(self, cases);
        student.restart();
        // A move that is right the second time may have been drawn by lot.
        if symptom != Symptom::Move
            && self.ask(student, &first.tree).is_ok_and(|again| again.flaws.is_empty())
        {
            let difference = format!("After other trees, but not alone: {}", first.flaws[0].words);
            let actual = Some(first.answer.clone());
            return Some(self.failure(
                diagnosis::STALE_STATE,
                first.tree.clone(),
                difference,
                actual,
            ));
        }
        let shown = |case: &Case| {
            case.flaws.iter().find(|flaw| flaw.symptom == symptom).map(|flaw| flaw.words.clone())
        };
        let mut smallest: Option<Case> = None;
        let mut is_hopeless = false;
        for start in cases.iter().filter(|case| shown(case).is_some()).take(SHRUNK) {
            let mut last = start.clone();
            shrink::shrink(start.tree.clone(), QUESTIONS, &mut |tree| {
                let asked = (!is_hopeless).then(|| self.ask(student, tree));
                is_hopeless |= matches!(asked, Some(Err(_)));
                let failing = asked.and_then(Result::ok).filter(|case| shown(case).is_some());
                failing.map(|case| last = case).is_some()
            });
            smallest =
                smallest.into_iter().chain([last]).min_by_key(|case| shrink::weight(&case.tree));
        }
        let case = smallest?;
        let difference = shown(&case)?;
        Some(self.failure(cause, case.tree, difference, Some(case.answer)))
    }

    fn failure(
        self,
        (diagnosis, advice): diagnosis::Cause,
        tree: Tree,
        difference: String,
        actual: Option<Answer>,
    ) -> Failure {
        let expected = Answer::of(&tree.trace(self.algorithm()));
        Failure { diagnosis, advice, tree, difference, expected, actual }
    }
}
