//! Pen-and-paper exercises: for each student a different tree of equal difficulty.
//!
//! ```
//! use plywise::teach::worksheet::{Exercise, Worksheets};
//!
//! let sheets = Worksheets::new(Exercise::Ordering).depth(3).branching(3).generate(2, 0)?;
//! assert_ne!(sheets[0].tree, sheets[1].tree);
//! assert_eq!(sheets[0].answer.visited.len(), 9 + 3 - 1);
//! # Ok::<(), plywise::InputError>(())
//! ```

mod trees;

use std::collections::BTreeMap;

use foldhash::HashSet;

use self::trees::Shape;
use super::Answer;
use super::trace::Trace;
use super::tree::{Node, Tree};
use crate::search::Algorithm;
use crate::{InputError, Random};

/// No sheet has more leaves than this.
const MAX_LEAVES: usize = 256;
/// No class has more sheets than this.
pub const MAX_SHEETS: usize = 2000;
/// A deep cut-off needs a bound from three plies above a node that has children.
const DEEP_CUTOFF_DEPTH: u32 = 4;
const PILOT_TREES: usize = 300;
const TRIES_PER_SHEET: usize = 100_000;

/// What a sheet asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exercise {
    /// The value of every node.
    Minimax,
    /// The values, bounds and cut-offs of alpha-beta.
    AlphaBeta,
    /// The order of children in which alpha-beta reads the fewest leaves.
    Ordering,
    /// The value of every node, where chance moves after each player.
    Expectimax,
}

/// The options for the sheets of a class.
#[derive(Clone, Copy, Debug)]
pub struct Worksheets {
    exercise: Exercise,
    depth: Option<u32>,
    branching: Option<usize>,
    deep_cutoff: bool,
    is_strict: bool,
}

/// One student's exercise with its key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// The tree on the sheet. Its leaves all differ, so no rule about ties changes the answer,
    /// unless the exercise is on [strict cuts](Worksheets::strict_cuts).
    pub tree: Tree,
    /// Minimax or expectimax on that tree, which shows all of it.
    pub whole: Trace,
    /// For [`Exercise::Ordering`], the tree with the best child first at every node.
    pub ordered: Option<Tree>,
    /// How many leaves alpha-beta reads in `tree` as it stands.
    pub leaves_unordered: u64,
    /// The search that the exercise asks for, with the letters and moves of `tree`.
    pub key: Trace,
    /// What that search finds.
    pub answer: Answer,
}

/// The leaves that a search reads, and the cut-offs that it makes.
type Difficulty = (u64, usize);

impl Worksheets {
    /// Trees of depth 3 and branching 3.
    pub fn new(exercise: Exercise) -> Self {
        Self { exercise, depth: None, branching: None, deep_cutoff: false, is_strict: false }
    }

    /// Sets the plies from the root to each leaf, at least 2.
    #[must_use]
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Sets the children of each inner node, at least 2. From depth 4 on, the default is 2.
    #[must_use]
    pub fn branching(self, children: usize) -> Self {
        Self { branching: Some(children), ..self }
    }

    /// Demands a cut-off that only a bound from above the parent explains. The default depth is
    /// then 4.
    #[must_use]
    pub fn deep_cutoff(self, demanded: bool) -> Self {
        Self { deep_cutoff: demanded, ..self }
    }

    /// Sets whether the search cuts only when alpha is above beta. Each tree of
    /// [`Exercise::AlphaBeta`] then has a tie that the usual rule would cut at.
    #[must_use]
    pub fn strict_cuts(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// `count` different sheets, on each of which the search reads equally many leaves and makes
    /// equally many cut-offs. A larger `count` with the same `seed` begins with the same sheets.
    pub fn generate(&self, count: usize, seed: u64) -> Result<Vec<Sheet>, InputError> {
        let shape = self.shape(count)?;
        let (usual, mut random) = (self.usual_difficulty(shape), Random::new(seed));
        let mut used = HashSet::default();
        (0..count).map(|_| self.draw(shape, usual, &mut random, &mut used)).collect()
    }

    /// A sheet for each of `ids`, as hard as those of [`generate`](Self::generate). It depends on
    /// `seed` and its own ID alone, so two small trees may happen to be the same.
    pub fn generate_for(&self, ids: &[&str], seed: u64) -> Result<Vec<Sheet>, InputError> {
        let shape = self.shape(ids.len())?;
        let usual = self.usual_difficulty(shape);
        let sheet = |id: &&str| {
            let mut random = Random::stream(seed, crc32fast::hash(id.as_bytes()).into());
            self.draw(shape, usual, &mut random, &mut HashSet::default())
        };
        ids.iter().map(sheet).collect()
    }

    /// The next sheet of the `usual` difficulty whose tree is not yet `used`.
    fn draw(
        &self,
        shape: Shape,
        usual: Option<Difficulty>,
        random: &mut Random,
        used: &mut HashSet<Tree>,
    ) -> Result<Sheet, InputError> {
        let mut trees = std::iter::repeat_with(|| self.tree(shape, random)).take(TRIES_PER_SHEET);
        let fits = |tree: &Tree| {
            usual.is_some() && self.difficulty(tree) == usual && used.insert(tree.clone())
        };
        let too_few =
            || InputError::new("too few such trees exist; change the depth or the branching");
        trees.find(fits).map(|tree| self.sheet(tree)).ok_or_else(too_few)
    }

    /// The depth and the branching, if all options can be met.
    fn shape(&self, count: usize) -> Result<Shape, InputError> {
        let depth = self.depth.unwrap_or(if self.deep_cutoff { DEEP_CUTOFF_DEPTH } else { 3 });
        let branching = self.branching.unwrap_or(if depth < 4 { 3 } else { 2 });
        let uncut = match self.exercise {
            Exercise::Minimax => Some("minimax"),
            Exercise::Expectimax => Some("expectimax"),
            _ => None,
        };
        Err(InputError::new(if !(1..=MAX_SHEETS).contains(&count) {
            format!("the count of sheets cannot be {count}; expected 1 to {MAX_SHEETS}")
        } else if depth < 2 || branching < 2 {
            "the depth and the branching must each be at least 2".to_owned()
        } else if branching.checked_pow(depth).is_none_or(|leaves| leaves > MAX_LEAVES) {
            format!("depth {depth} with branching {branching} makes more than {MAX_LEAVES} leaves")
        } else if let Some(search) = uncut.filter(|_| self.deep_cutoff || self.is_strict) {
            let demand = if self.deep_cutoff { "a deep cut-off" } else { "a strict cut" };
            format!("{search} makes no cut-offs; {demand} needs alphabeta or ordering")
        } else if self.deep_cutoff && depth < DEEP_CUTOFF_DEPTH {
            format!("a deep cut-off needs a depth of at least {DEEP_CUTOFF_DEPTH}")
        } else {
            return Ok((depth, branching));
        }))
    }

    fn tree(&self, shape: Shape, random: &mut Random) -> Tree {
        match self.exercise {
            Exercise::Expectimax => trees::with_chance(shape, random),
            Exercise::AlphaBeta if self.is_strict => trees::with_ties(shape, random),
            _ => trees::without_ties(shape, random),
        }
    }

    fn alphabeta(&self, tree: &Tree) -> Trace {
        tree.trace(Algorithm::AlphaBeta, self.is_strict)
    }

    /// The commonest difficulty. It does not depend on the seed, so a resit is as hard.
    fn usual_difficulty(&self, shape: Shape) -> Option<Difficulty> {
        let (mut random, mut counts) = (Random::new(0), BTreeMap::new());
        for _ in 0..PILOT_TREES {
            if let Some(difficulty) = self.difficulty(&self.tree(shape, &mut random)) {
                *counts.entry(difficulty).or_insert(0) += 1;
            }
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(difficulty, _)| difficulty)
    }

    /// `None` for a tree that would teach too little.
    fn difficulty(&self, tree: &Tree) -> Option<Difficulty> {
        match self.exercise {
            Exercise::Minimax => return Some((0, 0)),
            _ if !has_one_best_move(tree) => return None,
            Exercise::Expectimax => return needs_its_probabilities(tree).then_some((0, 0)),
            _ => {}
        }
        let trace = self.alphabeta(tree);
        let cuts: Vec<_> =
            (0..trace.nodes.len()).filter(|&id| trace.nodes[id].skipped > 0).collect();
        let teaches = match self.exercise {
            Exercise::Ordering => {
                trace.report.leaves > self.alphabeta(&best_first(tree).1).report.leaves
            }
            _ if self.is_strict => {
                let usual = tree.trace(Algorithm::AlphaBeta, false);
                !cuts.is_empty() && trace.report.leaves > usual.report.leaves
            }
            _ => !cuts.is_empty(),
        };
        let is_deep_enough = !self.deep_cutoff || cuts.iter().any(|&id| is_deep_cutoff(&trace, id));
        (teaches && is_deep_enough).then_some((trace.report.leaves, cuts.len()))
    }

    fn sheet(&self, tree: Tree) -> Sheet {
        let whole = tree.trace(Algorithm::Minimax, false);
        let (key, ordered) = match self.exercise {
            Exercise::Minimax | Exercise::Expectimax => (whole.clone(), None),
            Exercise::AlphaBeta => (self.alphabeta(&tree), None),
            Exercise::Ordering => {
                let (nodes, ordered) = best_first(&tree);
                let mut key = self.alphabeta(&ordered);
                rename(&mut key, 0, &nodes, Tree::ROOT, &whole);
                (key, Some(ordered))
            }
        };
        let leaves_unordered = self.alphabeta(&tree).report.leaves;
        Sheet { answer: Answer::of(&key), tree, whole, ordered, leaves_unordered, key }
    }
}

fn has_one_best_move(tree: &Tree) -> bool {
    let values = tree.values();
    let is_best = |child: &&usize| (values[**child] - values[Tree::ROOT]).abs() < 1e-9;
    tree.children(Tree::ROOT).iter().filter(is_best).count() == 1
}

/// Whether a student who takes all outcomes as equally likely gets another value.
fn needs_its_probabilities(tree: &Tree) -> bool {
    let mut annotations = tree.annotations().to_vec();
    for listed in annotations.iter_mut().map(|it| &mut it.probabilities) {
        *listed = vec![1.0 / listed.len() as f64; listed.len()].into();
    }
    let even = Tree::annotated(tree.nodes(), &annotations, Tree::ROOT);
    (even.values()[Tree::ROOT] - tree.values()[Tree::ROOT]).abs() > 0.01
}

/// Whether no earlier sibling explains the cut-off at node `id`.
fn is_deep_cutoff(trace: &Trace, id: usize) -> bool {
    let (node, score) =
        (&trace.nodes[id], |id: usize| trace.nodes[id].value.map(|value| value.score));
    let siblings = node.parent.map_or(&[][..], |parent| &trace.nodes[parent].children);
    let explains = |&other: &usize| {
        let is_beyond =
            if node.maximises { score(id) > score(other) } else { score(id) < score(other) };
        is_beyond || score(id) == score(other) && !node.is_strict
    };
    !siblings.iter().take_while(|&&other| other != id).any(explains)
}

/// The nodes of `tree` with each one's children sorted from the best, and the tree that they make.
fn best_first(tree: &Tree) -> (Vec<Node>, Tree) {
    let (values, mut nodes) = (tree.values(), tree.nodes().to_vec());
    let mut pending = vec![(Tree::ROOT, 1.0)];
    while let Some((id, sign)) = pending.pop() {
        if let Node::Branch(children) = &mut nodes[id] {
            children.sort_by(|&a, &b| f64::total_cmp(&(sign * values[b]), &(sign * values[a])));
            pending.extend(children.iter().map(|&child| (child, -sign)));
        }
    }
    let ordered = Tree::new(&nodes, Tree::ROOT);
    (nodes, ordered)
}

/// Gives the node `id` of `key` and all below it the names that they had before they were sorted.
/// `whole` lists its nodes in the order of the tree's own.
fn rename(key: &mut Trace, id: usize, sorted: &[Node], original: usize, whole: &Trace) {
    key.nodes[id].letter.clone_from(&whole.nodes[original].letter);
    key.nodes[id].mv.clone_from(&whole.nodes[original].mv);
    for (child, &original) in
        key.nodes[id].children.clone().into_iter().zip(sorted[original].children())
    {
        rename(key, child, sorted, original, whole);
    }
}
