//! Asking a student about each tree, and finding a small one that shows a failure.

use super::judge::{self, Criteria, Symptom};
use super::{Case, Failure, Grade, Mishap, Student, Task, diagnosis, shrink, suite};
use crate::teach::Answer;
use crate::teach::tree::Tree;

/// How many of the failing trees are shrunk, since each may end in a different dead end.
const SHRUNK: usize = 3;
/// The questions that shrinking a tree may cost. After a crash, each needs a new start.
const QUESTIONS: usize = 1500;
const QUESTIONS_AFTER_MISHAP: usize = 40;

/// A task with its trees. Make it once, and grade a whole class with it.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Exam {
    criteria: Criteria,
    trees: Vec<Tree>,
    /// Whether a student can answer for other trees than these.
    shrinks: bool,
}

impl Exam {
    /// Some hundred trees, which `seed` chooses.
    pub fn new(task: Task, seed: u64) -> Self {
        let criteria = Criteria { task, largest: suite::LARGEST.into(), is_strict: false };
        Self { criteria, trees: suite::trees(task, seed), shrinks: true }
    }

    /// Just these `trees`, such as positions of a game searched to some depth. A failing one is
    /// not shrunk. Students know that leaves are whole numbers from `-largest` to `largest`.
    ///
    /// # Panics
    /// If MAX does not choose at a root, or a tree has chance and the task is neither
    /// [`Task::Expectimax`] nor [`Task::Value`].
    pub fn of(task: Task, mut trees: Vec<Tree>, largest: u32) -> Self {
        assert!(trees.iter().all(|tree| !tree.children(Tree::ROOT).is_empty()), "a root is a leaf");
        assert!(trees.iter().all(Tree::begins_with_max), "MAX does not choose at a root");
        assert!(!task.counts_leaves() || !trees.iter().any(Tree::has_chance), "a tree has chance");
        trees.sort_by_cached_key(shrink::weight);
        Self {
            criteria: Criteria { task, largest: largest.into(), is_strict: false },
            trees,
            shrinks: false,
        }
    }

    /// Sets whether an alpha-beta search fails that cuts when alpha only equals beta.
    #[must_use]
    pub fn strict_cuts(mut self, is_strict: bool) -> Self {
        self.criteria.is_strict = is_strict;
        self
    }

    /// Tests `student` on each tree, from the smallest.
    pub fn grade(&self, student: &mut dyn Student) -> Grade {
        let (mut cases, mut stopped) = (Vec::new(), None);
        for tree in &self.trees {
            match self.ask(student, tree) {
                Ok(case) => cases.push(case),
                Err(mishap) => {
                    stopped = Some(self.after_mishap(student, tree.clone(), mishap));
                    break;
                }
            }
        }
        let right = cases.iter().filter(|case| case.flaws.is_empty()).count();
        let failure = stopped.or_else(|| self.explain(student, &cases));
        Grade { trees: self.trees.len(), right, failure }
    }

    fn ask(&self, student: &mut dyn Student, tree: &Tree) -> Result<Case, Mishap> {
        let answer = student.answer(tree).inspect_err(|_| student.restart())?;
        let flaws = judge::flaws(self.criteria, tree, &answer, &|path| student.line(tree, path));
        Ok(Case { flaws, tree: tree.clone(), answer })
    }

    fn after_mishap(&self, student: &mut dyn Student, tree: Tree, mut mishap: Mishap) -> Failure {
        let (kind, is_quick) = (mishap.diagnosis, mishap.is_quick);
        let mut fails = |tree: &Tree| {
            student.restart();
            let again = student.answer(tree).err().filter(|again| again.diagnosis == kind);
            again.map(|again| mishap = again).is_some()
        };
        let tree = match self.shrinks && is_quick && fails(&tree) {
            true => shrink::shrink(tree, QUESTIONS_AFTER_MISHAP, &mut fails),
            false => tree,
        };
        self.failure((mishap.diagnosis, mishap.advice), tree, mishap.event, None)
    }

    fn explain(&self, student: &mut dyn Student, cases: &[Case]) -> Option<Failure> {
        let first = cases.iter().find(|case| !case.flaws.is_empty())?;
        let (symptom, cause) = diagnosis::diagnose(self.criteria, cases);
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
        let questions = if self.shrinks { QUESTIONS } else { 0 };
        for start in cases.iter().filter(|case| shown(case).is_some()).take(SHRUNK) {
            let mut last = start.clone();
            shrink::shrink(start.tree.clone(), questions, &mut |tree| {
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
        &self,
        (diagnosis, advice): diagnosis::Cause,
        tree: Tree,
        difference: String,
        actual: Option<Answer>,
    ) -> Failure {
        let Criteria { task, is_strict, .. } = self.criteria;
        let expected = Answer::of(&tree.trace(task.algorithm(), is_strict));
        Failure { diagnosis, advice, tree, difference, expected, actual }
    }
}
