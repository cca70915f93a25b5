//! The part of recording that needs no game types.

use foldhash::HashMap;

use super::chance::Outcomes;
use super::{Cap, Kind, Node, Trace, Value};
use crate::Score;
use crate::search::{Bound, Leaf, Window};

/// Gathers the nodes of a search. Whenever they outgrow the cap, it drops their deepest ply.
pub struct Log {
    cap: Cap,
    /// The path from the root to the current node.
    open: Vec<LoggedNode>,
    /// The finished nodes that are kept, each after its children.
    closed: Vec<LoggedNode>,
    entered: u64,
    /// The depth of the last root.
    root_depth: Option<u32>,
    /// Whether the search has windows to show.
    pub has_windows: bool,
    /// Whether it cuts only beyond the ends of a window.
    pub is_strict: bool,
    /// The bounds of its averages, for MAX.
    bounds: Option<[f64; 2]>,
    leaves: u64,
    /// How many scores came from the evaluator, directly or not.
    guesses: u64,
    /// The number of the node that last stored each look at each depth.
    stores: HashMap<(usize, u32), u64>,
}

struct LoggedNode {
    node: Node,
    /// How many nodes were entered before it.
    number: u64,
    ply: u32,
    is_kept: bool,
    /// All nodes below it, kept or not.
    descendants: u64,
    /// The log's counts when it was entered.
    leaves_before: u64,
    guesses_before: u64,
    /// In the mover's view, like the scores below.
    window: Window,
    /// The index of its move among its parent's.
    index: usize,
    /// What the last search of each move proved that the mover gets at least and at most; `None`
    /// for a move that was not tried.
    proofs: Vec<Option<(Score, Score)>>,
    table_bound: Option<Bound>,
    source: Option<u64>,
    skipped: Vec<String>,
}

impl Log {
    pub fn new(cap: Cap) -> Self {
        Self {
            cap,
            open: Vec::new(),
            closed: Vec::new(),
            entered: 0,
            root_depth: None,
            has_windows: false,
            is_strict: false,
            bounds: None,
            leaves: 0,
            guesses: 0,
            stores: HashMap::default(),
        }
    }

    /// Opens the node after its parent's move number `index`. Returns it if it is kept, for its
    /// move to be filled in.
    pub fn enter(
        &mut self,
        index: usize,
        maximises: bool,
        depth: u32,
        window: Window,
    ) -> Option<&mut Node> {
        let ply = self.open.len() as u32;
        let is_kept = ply == 0 || self.make_room(ply);
        self.has_windows |= window != Window::FULL;
        let is_re_search = match self.open.last_mut() {
            Some(parent) => {
                // A quiescence search goes on from a node that it has already evaluated.
                parent.node.kind = Kind::Inner;
                parent.proofs.resize(parent.proofs.len().max(index + 1), None);
                parent.proofs[index].is_some()
            }
            None => self.root_depth.replace(depth) == Some(depth),
        };
        self.open.push(LoggedNode {
            node: Node {
                depth,
                is_re_search,
                is_strict: self.is_strict,
                ..Node::new(Kind::Inner, maximises)
            },
            number: self.entered,
            ply,
            is_kept,
            descendants: 0,
            leaves_before: self.leaves,
            guesses_before: self.guesses,
            window,
            index,
            proofs: Vec::new(),
            table_bound: None,
            source: None,
            skipped: Vec::new(),
        });
        self.entered += 1;
        is_kept.then(|| self.node())
    }

    fn make_room(&mut self, ply: u32) -> bool {
        while ply <= self.cap.plies && self.closed.len() + ply as usize >= self.cap.nodes {
            let deepest = self.closed.iter().map(|entry| entry.ply).fold(ply, u32::max);
            if deepest == 1 {
                // Even the first ply does not fit, so it is kept as far as it has come.
                self.cap.plies = 0;
                break;
            }
            self.cap.plies = deepest - 1;
            self.closed.retain(|entry| entry.ply < deepest);
        }
        ply <= self.cap.plies
    }

    fn current(&mut self) -> &mut LoggedNode {
        self.open.last_mut().expect("searches tell only of a node that they have entered")
    }

    pub fn node(&mut self) -> &mut Node {
        &mut self.current().node
    }

    pub fn expand(&mut self, moves: usize) {
        self.current().proofs.resize(moves, None);
    }

    pub fn leaf(&mut self, kind: Leaf) {
        self.node().kind = Kind::Leaf(kind);
        self.leaves += 1;
        self.guesses += u64::from(kind == Leaf::Horizon);
    }

    /// The node averages over its `outcomes`, within bounds that are for its mover.
    pub fn chance(&mut self, outcomes: &dyn Fn() -> Outcomes, [lowest, highest]: [f64; 2]) {
        let entry = self.current();
        if entry.is_kept {
            entry.node.outcomes = outcomes();
        }
        entry.node.is_chance = true;
        let maximises = entry.node.maximises;
        self.bounds = Some(if maximises { [lowest, highest] } else { [-highest, -lowest] });
    }

    pub fn recall(&mut self, bound: Bound) {
        // The table does not tell whether its score is a guess.
        self.guesses += self.guesses.min(1);
        let source = self.table_key().and_then(|key| self.stores.get(&key).copied());
        let entry = self.current();
        (entry.node.kind, entry.table_bound) = (Kind::Recalled(None), Some(bound));
        entry.source = source;
    }

    pub fn store(&mut self, bound: Bound) {
        let entry = self.current();
        (entry.node.stored, entry.table_bound) = (true, Some(bound));
        let number = entry.number;
        if let Some(key) = self.table_key() {
            self.stores.insert(key, number);
        }
    }

    fn table_key(&mut self) -> Option<(usize, u32)> {
        Some((self.node().look?, self.node().depth))
    }

    /// The child that was just left is the best so far.
    pub fn improve(&mut self) {
        let (parent, entered) = (self.current().number, self.entered);
        let is_latest = |last: &&mut LoggedNode| {
            last.number > parent && last.number + last.descendants + 1 == entered
        };
        if let Some(child) = self.closed.last_mut().filter(is_latest) {
            child.node.improved = true;
        }
    }

    /// Skips the moves that were not tried, which `name` gives by index.
    pub fn cut(&mut self, name: &dyn Fn(usize) -> String) {
        let entry = self.current();
        let untried = (0..entry.proofs.len()).filter(|&index| entry.proofs[index].is_none());
        entry.node.skipped = untried.clone().count();
        if entry.is_kept {
            entry.skipped = untried.map(name).collect();
        }
    }

    /// Whether `score` cuts the node off, whether or not the search says so.
    pub fn reaches_beta(&mut self, score: Score) -> bool {
        let entry = self.current();
        entry.node.kind == Kind::Inner && score >= entry.window.beta
    }

    pub fn leave(&mut self, score: Score) {
        let entry = self.current();
        let proofs = entry.proofs.iter().map(|proof| proof.unwrap_or((Score::MIN, Score::MAX)));
        let proven = proofs.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        // A score outside the window is still exact if the children leave no doubt, and the books
        // write it so. A table knows only the window.
        let is_certain = match entry.node.kind {
            Kind::Leaf(_) => entry.node.skipped == 0,
            _ if entry.node.is_chance => {
                entry.proofs.iter().all(|proof| proof.is_some_and(|(floor, top)| floor == top))
            }
            _ => proven == Some((score, score)),
        };
        let by_search = if is_certain { Bound::Exact } else { entry.window.bound(score) };
        let value = Value { score, bound: entry.table_bound.unwrap_or(by_search) };
        let (maximises, index) = (entry.node.maximises, entry.index);
        entry.node.value = Some(if maximises { value } else { value.flipped() });
        self.close();
        if let Some(parent) = self.open.last_mut() {
            let value = if parent.node.maximises == maximises { value } else { value.flipped() };
            let floor = if value.bound == Bound::Upper { Score::MIN } else { value.score };
            let ceiling = if value.bound == Bound::Lower { Score::MAX } else { value.score };
            parent.proofs[index] = Some((floor, ceiling));
        }
    }

    fn close(&mut self) {
        if let Some(mut entry) = self.open.pop().filter(|entry| entry.is_kept) {
            entry.node.leaves = self.leaves - entry.leaves_before;
            entry.node.has_guesses = self.guesses > entry.guesses_before;
            self.closed.push(LoggedNode { descendants: self.entered - entry.number - 1, ..entry });
        }
    }

    /// Adds the kept nodes to `trace`, with one skipped node for each cut-off.
    pub fn finish(mut self, trace: &mut Trace) {
        while !self.open.is_empty() {
            self.close();
        }
        self.closed.sort_unstable_by_key(|entry| entry.number);
        let numbers: Vec<u64> = self.closed.iter().map(|entry| entry.number).collect();
        let (mut path, mut cuts) = (Vec::new(), Vec::new());
        for LoggedNode { mut node, ply, descendants, window, source, skipped, .. } in self.closed {
            path.truncate(ply as usize);
            (node.parent, node.hidden) = (path.last().copied(), descendants);
            let [alpha, beta] = [window.alpha, window.beta].map(to_twelve_digits);
            let window = if self.bounds.is_some() { Window { alpha, beta } } else { window };
            node.window = self.has_windows.then_some(if node.maximises { window } else { -window });
            if let Some(source) = source {
                node.kind = Kind::Recalled(numbers.binary_search(&source).ok());
            }
            if let Some(parent) = node.parent {
                trace.nodes[parent].hidden -= descendants + 1;
                trace.nodes[parent].leaves -= node.leaves;
            }
            cuts.push(skipped);
            path.push(trace.add(node));
        }
        for (id, moves) in cuts.into_iter().enumerate() {
            if !moves.is_empty() && trace.nodes[id].hidden == 0 {
                let mv = (moves.len() == 1).then(|| moves[0].clone());
                let stub = Node::new(Kind::Skipped(moves), !trace.nodes[id].maximises);
                trace.add(Node { parent: Some(id), mv, ..stub });
            }
        }
        trace.bounds = self.bounds;
        mark_best_lines(trace);
        if self.bounds.is_some() {
            let values = trace.nodes.iter_mut().filter_map(|node| node.value.as_mut());
            values.for_each(|value| value.score = to_twelve_digits(value.score));
        }
    }
}

/// Averages leave errors in the last digits, which would be shown as the steps of a null window.
fn to_twelve_digits(score: Score) -> Score {
    match score {
        Score::Value(number) => Score::Value(format!("{number:.11e}").parse().unwrap_or(number)),
        _ => score,
    }
}

/// A node that fails low does not know its best move, so the line ends there.
fn mark_best_lines(trace: &mut Trace) {
    for &root in &trace.roots {
        let mut next = trace.nodes[root].value.map(|_| root);
        while let Some(id) = next {
            trace.nodes[id].on_best_line = true;
            let score = |id: usize| trace.nodes[id].value.map(|value| value.score);
            let is_best = |&child: &usize| trace.nodes[child].improved && score(child) == score(id);
            next = trace.nodes[id]
                .children
                .iter()
                .copied()
                .rfind(is_best)
                .filter(|_| !trace.nodes[id].fails_low());
        }
    }
}
