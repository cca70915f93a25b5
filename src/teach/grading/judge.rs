//! What every correct search has in common.
//!
//! Cutting on equality reads the fewest leaves, and all conventions read those. Cutting only on
//! inequality while failing hard reads the most: it still cuts wherever a leaf lies strictly
//! outside the window, and so do all others. Anything between the two is accepted. A search may
//! also start with any window that holds every leaf.

use foldhash::HashSet;

use super::Task;
use crate::teach::Answer;
use crate::teach::tree::{Node, Tree};

const INFINITY: f64 = f64::INFINITY;
/// An average may be off by this much, as when it is printed with three decimals.
const TOLERANCE: f64 = 1e-3;

/// What answers are judged by.
#[derive(Clone, Copy, Debug)]
pub struct Criteria {
    pub task: Task,
    /// Students know that no leaf is further from 0.
    pub largest: f64,
    /// Whether a cut on equality is wrong.
    pub is_strict: bool,
}

/// The student's own words for a path, if there are any.
type Line<'a> = &'a dyn Fn(&[usize]) -> Option<String>;

/// A kind of wrong answer, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symptom {
    Value,
    BadPath,
    Repeated,
    Order,
    Skipped,
    Move,
    MissedCutoff,
    SearchedAgain,
}

/// One thing that is wrong with an answer.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub symptom: Symptom,
    pub words: String,
    pub missed: Option<Missed>,
}

/// A cut-off that was not made.
#[derive(Clone, Copy, Debug)]
pub struct Missed {
    pub at_max: bool,
    /// The parent's own best score is no reason for it.
    pub is_deep: bool,
    /// It takes the root's best score.
    pub needs_root: bool,
}

impl Flaw {
    fn new(symptom: Symptom, words: String) -> Self {
        Self { symptom, words, missed: None }
    }
}

pub fn is_near(average: f64, other: f64) -> bool {
    (average - other).abs() <= TOLERANCE + 1e-9 * average.abs()
}

/// All that is wrong with `answer`.
pub fn flaws(criteria: Criteria, tree: &Tree, answer: &Answer, line: Line) -> Vec<Flaw> {
    let (task, values, mut flaws) = (criteria.task, tree.values(), Vec::new());
    let is_best = |worth: f64| {
        worth == values[Tree::ROOT] || tree.has_chance() && is_near(values[Tree::ROOT], worth)
    };
    let shown =
        |number: f64| (if tree.has_chance() { (number * 1e6).round() / 1e6 } else { number }) + 0.0;
    let value = shown(values[Tree::ROOT]);
    if !is_best(answer.value) {
        let words = format!("The value is {value}, not {}.", shown(answer.value));
        flaws.push(Flaw::new(Symptom::Value, words));
    }
    let chosen = answer.mv.and_then(|mv| Some((mv, values[tree.follow(&[mv])?])));
    flaws.extend(
        match chosen {
            Some((_, worth)) if is_best(worth) => None,
            Some((mv, worth)) => {
                let (mv, worth) = (line(&[mv]).unwrap_or(mv.to_string()), shown(worth));
                Some(format!("Move {mv} is worth {worth}, but the best is worth {value}."))
            }
            None if line(&[0]).is_some() => Some("The move is not a legal one.".to_owned()),
            None => Some("The move is not the index of one of the root's children.".to_owned()),
        }
        .map(|words| Flaw::new(Symptom::Move, words)),
    );
    if !task.counts_leaves() {
        return flaws;
    }
    if let Some(flaw) = flaw_in_list(task, tree, &answer.visited, line) {
        flaws.push(flaw);
        return flaws;
    }
    flaws.extend(
        skipped(criteria, tree, answer, line).map(|words| Flaw::new(Symptom::Skipped, words)),
    );
    if task != Task::Minimax {
        let (met, exact) = (HashSet::default(), HashSet::default());
        let visited = sorted(&answer.visited);
        let mut replay = Replay { tree, values, visited, line, met, exact, flaws };
        let open = [-INFINITY, INFINITY];
        replay.visit(
            Tree::ROOT,
            &mut Vec::new(),
            Windows { window: open, below_root: open, parent: INFINITY },
        );
        flaws = replay.flaws;
    }
    flaws
}

fn name(path: &[usize], line: Line) -> String {
    line(path).unwrap_or_else(|| format!("{path:?}"))
}

fn sorted(visited: &[Vec<usize>]) -> Vec<&[usize]> {
    let mut paths: Vec<_> = visited.iter().map(Vec::as_slice).collect();
    paths.sort_unstable();
    paths
}

fn flaw_in_list(task: Task, tree: &Tree, visited: &[Vec<usize>], line: Line) -> Option<Flaw> {
    let is_leaf = |path: &[usize]| tree.follow(path).is_some_and(|id| tree.children(id).is_empty());
    if let Some(path) = visited.iter().find(|path| !is_leaf(path)) {
        let path = &path[..path.len().min(20)];
        return Some(Flaw::new(Symptom::BadPath, format!("{path:?} is not the path of a leaf.")));
    }
    let mut read = HashSet::default();
    if let Some(path) = visited.iter().find(|&path| !read.insert(path)) {
        return Some(Flaw::new(
            Symptom::Repeated,
            format!("The leaf {} is read more than once.", name(path, line)),
        ));
    }
    // A table may put its best move first.
    let [early, late] = visited.array_windows().find(|[a, b]| a > b && task != Task::Table)?;
    let [early, late] = [early, late].map(|path| name(path, line));
    Some(Flaw::new(
        Symptom::Order,
        format!("The leaf {early} is read before {late}, which is left of it."),
    ))
}

/// What `answer` leaves unread, though even a search with the window of `criteria` needs it.
pub fn skipped(criteria: Criteria, tree: &Tree, answer: &Answer, line: Line) -> Option<String> {
    let Criteria { task, largest, is_strict } = criteria;
    if task == Task::Table {
        // A table that is keyed by content may rightly take equal subtrees for one.
        let name = |parent, index: usize| (tree.json(parent, &[], false), index);
        let named = |path: &Vec<usize>| {
            let (&index, above) = path.split_last()?;
            Some(name(tree.follow(above)?, index))
        };
        let read: HashSet<_> = answer.visited.iter().filter_map(named).collect();
        let [least, most] = [-largest, largest].map(|unread| {
            value_with(tree, Tree::ROOT, &|parent, index| {
                (!read.contains(&name(parent, index))).then_some(unread)
            })
            .clamp(-largest, largest)
        });
        return (least != most)
            .then(|| "The leaves that were read do not settle the value.".to_owned());
    }
    let (mut path, window) = (Vec::new(), (task != Task::Minimax).then_some([-largest, largest]));
    let read = sorted(&answer.visited);
    if search_within(tree, Tree::ROOT, &mut path, (window, is_strict), &read).is_some() {
        return None;
    }
    let path = name(&path, line);
    Some(match task {
        Task::Minimax => format!("The leaf {path} is not read, but minimax reads every leaf."),
        _ if is_strict => format!("The leaf {path} is not read, though no strict cut skips it."),
        _ => format!("The leaf {path} is not read, though it could change the value."),
    })
}

/// Negamax that cuts if it has a `window`, on equality too unless it `is_strict`. It gives up at the
/// first leaf that is not among the `read` ones, and leaves `path` there.
fn search_within(
    tree: &Tree,
    id: usize,
    path: &mut Vec<usize>,
    (window, is_strict): (Option<[f64; 2]>, bool),
    read: &[&[usize]],
) -> Option<f64> {
    if let Node::Leaf(number) = tree.nodes()[id] {
        return read.binary_search(&&path[..]).ok().map(|_| tree.sign(id) * number);
    }
    let mut best = -INFINITY;
    for (index, &child) in tree.children(id).iter().enumerate() {
        path.push(index);
        let turn = tree.sign(id) * tree.sign(child);
        let handed = window.map(|[alpha, beta]| seen_after(turn, [alpha.max(best), beta]));
        best = best.max(turn * search_within(tree, child, path, (handed, is_strict), read)?);
        path.pop();
        if window.is_some_and(|[_, beta]| best > beta || best == beta && !is_strict) {
            break;
        }
    }
    Some(best)
}

/// A window as a child's mover sees it. `turn` is -1, or 1 if the same player moves again.
fn seen_after(turn: f64, [alpha, beta]: [f64; 2]) -> [f64; 2] {
    if turn > 0.0 { [alpha, beta] } else { [-beta, -alpha] }
}

/// The value of `id` for MAX if `other` may replace the number of each leaf, by parent and index.
fn value_with(tree: &Tree, id: usize, other: &dyn Fn(usize, usize) -> Option<f64>) -> f64 {
    let value = |(index, &child): (usize, &usize)| match tree.nodes()[child] {
        Node::Leaf(number) => other(id, index).unwrap_or(number),
        Node::Branch(_) => value_with(tree, child, other),
    };
    tree.combine(id, &tree.children(id).iter().enumerate().map(value).collect::<Vec<_>>())
}

/// Follows a student's path through the tree with the true values, and notes needless work.
struct Replay<'a> {
    tree: &'a Tree,
    values: Vec<f64>,
    /// Sorted.
    visited: Vec<&'a [usize]>,
    line: Line<'a>,
    /// The nodes that the student may have entered so far.
    met: HashSet<usize>,
    /// Those whose first search gave their exact value.
    exact: HashSet<usize>,
    flaws: Vec<Flaw>,
}

/// What is known on entering a node, from its mover's view.
#[derive(Clone, Copy)]
struct Windows {
    window: [f64; 2],
    /// The window of a search that never hands down the root's best score.
    below_root: [f64; 2],
    /// The beta that the parent's best score alone gives.
    parent: f64,
}

impl Replay<'_> {
    fn reads_below(&self, path: &[usize]) -> bool {
        let first = self.visited.partition_point(|&leaf| leaf < path);
        self.visited.get(first).is_some_and(|leaf| leaf.starts_with(path))
    }

    fn visit(&mut self, id: usize, path: &mut Vec<usize>, windows: Windows) {
        let is_read = self.reads_below(path);
        if is_read && self.exact.contains(&id) {
            let words = format!(
                "The shared node at {} is searched again, though its exact value was known.",
                name(path, self.line)
            );
            self.flaws.push(Flaw::new(Symptom::SearchedAgain, words));
        }
        // Tables differ in what they make of a stored bound, so a second search is not followed.
        if !is_read || !self.met.insert(id) {
            return self.pass_over(id);
        }
        let sign = self.tree.sign(id);
        let ([alpha, beta], mut best, mut refuter) = (windows.window, -INFINITY, None);
        for (index, &child) in self.tree.children(id).iter().enumerate() {
            let turn = sign * self.tree.sign(child);
            let handed =
                |[alpha, beta]: [f64; 2]| seen_after(turn, [best.clamp(alpha, beta), beta]);
            let below_root =
                if path.is_empty() { windows.below_root } else { handed(windows.below_root) };
            path.push(index);
            if let Some(score) = refuter.take_if(|_| self.reads_below(path)) {
                self.note_missed_cutoff(path, sign, score, windows);
            }
            let (score, is_leaf) =
                (sign * self.values[child], self.tree.children(child).is_empty());
            if !is_leaf {
                let (window, [_, parent]) =
                    (handed(windows.window), seen_after(turn, [best, INFINITY]));
                self.visit(child, path, Windows { window, below_root, parent });
            } else if score > beta && self.reads_below(path) {
                refuter = Some(score);
            }
            path.pop();
            best = best.max(score);
        }
        if alpha < best && best < beta {
            self.exact.insert(id);
        }
    }

    fn pass_over(&mut self, id: usize) {
        self.met.insert(id);
        self.tree.children(id).iter().for_each(|&child| self.pass_over(child));
    }

    /// The child at `path` was searched though its left neighbour's `score` is above beta.
    fn note_missed_cutoff(&mut self, path: &[usize], sign: f64, score: f64, windows: Windows) {
        let [leaf, limit] = [score, windows.window[1]].map(|number| sign * number + 0.0);
        let relation = if sign > 0.0 { "> beta" } else { "< alpha" };
        let words = format!(
            "{} is searched, but the leaf before it is a cut-off: {leaf} {relation} {limit}.",
            name(path, self.line)
        );
        let missed = Missed {
            at_max: sign > 0.0,
            is_deep: score <= windows.parent,
            needs_root: score <= windows.below_root[1],
        };
        self.flaws.push(Flaw { symptom: Symptom::MissedCutoff, words, missed: Some(missed) });
    }
}
