//! Searches with the mistakes that students make, in each correct convention.
//!
//! They never decide whether a student passes. One that gives a student's wrong answers on every
//! tree names the mistake.

use foldhash::HashMap;

use crate::search::Bound;
use crate::teach::tree::{Node, Tree};

const INFINITY: f64 = f64::INFINITY;

/// A mistake, as it would look in negamax. Pairs say whether MAX and MIN make it.
#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    BestStartsAtZero([bool; 2]),
    /// The root's alpha and beta.
    RootWindow([f64; 2]),
    ChildNotNegated,
    LeafNotNegated,
    LeafNegated,
    AlwaysMaximises,
    RootMinimises,
    ValueNegated,
    /// What a child gets for alpha and beta.
    ChildWindow(fn(f64, f64) -> [f64; 2]),
    CutsAtOnce([bool; 2]),
    CutsBeforeTakingScore,
    ReturnsLastScore,
    SkipsLastChild,
    SkipsFirstChild,
    LastOfEqualMoves,
    /// What a score with this bound is stored as.
    Stores(fn(Bound) -> Bound),
}

/// For MAX and for MIN, a bit each: cut only on inequality, return beta at a cut-off, and return
/// alpha when no move beats it. Two more bits: narrow the window by a stored bound, and do not
/// prune at all.
#[derive(Clone, Copy, Debug)]
pub struct Convention(u8);

impl Convention {
    pub const FAIL_SOFT: Self = Self(0);
    pub const FAIL_HARD: Self = Self(0b11_1100);
    const NARROWS: u8 = 64;
    const NO_PRUNING: u8 = 128;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::NO_PRUNING).map(Self)
    }

    fn choices(self, side: usize) -> [bool; 3] {
        [0, 2, 4].map(|bit| self.0 >> (bit + side) & 1 == 1)
    }
}

/// The value and the move that a search with `mistake` finds.
pub fn imitate(tree: &Tree, mistake: Mistake, convention: Convention) -> (f64, usize) {
    let names = tree.shared_names();
    let mut search = Search { tree, names, mistake, convention, table: HashMap::default() };
    let (window, side) = match mistake {
        Mistake::RootWindow(window) => (window, 0),
        Mistake::RootMinimises => ([-INFINITY, INFINITY], 1),
        _ => ([-INFINITY, INFINITY], 0),
    };
    let (value, mv) = search.node(Tree::ROOT, side, window);
    (
        if matches!(mistake, Mistake::RootMinimises | Mistake::ValueNegated) {
            -value
        } else {
            value
        },
        mv,
    )
}

struct Search<'a> {
    tree: &'a Tree,
    /// Students can store only the nodes that have names.
    names: Vec<Option<String>>,
    mistake: Mistake,
    convention: Convention,
    table: HashMap<usize, (f64, Bound)>,
}

impl Search<'_> {
    fn node(&mut self, id: usize, side: usize, [alpha, beta]: [f64; 2]) -> (f64, usize) {
        if let Node::Leaf(number) = self.tree.nodes()[id] {
            let sign = match self.mistake {
                Mistake::LeafNotNegated | Mistake::AlwaysMaximises => 1.0,
                Mistake::LeafNegated => [-1.0, 1.0][side],
                _ => [1.0, -1.0][side],
            };
            return (sign * number, 0);
        }
        let bound = |score: f64, [alpha, beta]: [f64; 2]| match score {
            _ if score <= alpha => Bound::Upper,
            _ if score >= beta => Bound::Lower,
            _ => Bound::Exact,
        };
        if let Some(&(score, stored)) = self.table.get(&id)
            && (stored == Bound::Exact || stored == bound(score, [alpha, beta]))
        {
            return (score, 0);
        }
        let window =
            match self.table.get(&id).filter(|_| self.convention.0 & Convention::NARROWS != 0) {
                Some(&(score, Bound::Lower)) => [alpha.max(score), beta],
                Some(&(score, Bound::Upper)) => [alpha, beta.min(score)],
                _ => [alpha, beta],
            };
        let (score, mv) = self.branch(id, side, window);
        if let (Mistake::Stores(label), Some(_)) = (self.mistake, &self.names[id]) {
            self.table.insert(id, (score, label(bound(score, [alpha, window[1]]))));
        }
        (score, mv)
    }

    fn branch(&mut self, id: usize, side: usize, [floor, beta]: [f64; 2]) -> (f64, usize) {
        let (mistake, children) = (self.mistake, self.tree.children(id));
        let [is_strict, returns_beta, returns_alpha] = self.convention.choices(side);
        let prunes = self.convention.0 != Convention::NO_PRUNING
            && !matches!(mistake, Mistake::AlwaysMaximises);
        let starts_at_zero = matches!(mistake, Mistake::BestStartsAtZero(sides) if sides[side]);
        let (mut best, mut mv) = (if starts_at_zero { 0.0 } else { -INFINITY }, 0);
        let tried = match mistake {
            Mistake::SkipsFirstChild => 1..children.len(),
            Mistake::SkipsLastChild => 0..children.len() - 1,
            _ => 0..children.len(),
        };
        let mut alpha = floor;
        for index in tried {
            let child = children[index];
            let moves_again = self.tree.sign(child) == self.tree.sign(id);
            let window = match mistake {
                _ if moves_again => [alpha, beta],
                Mistake::ChildWindow(hand_down) => hand_down(alpha, beta),
                _ => [-beta, -alpha],
            };
            let next = if moves_again { side } else { 1 - side };
            let score = match (self.node(child, next, window).0, mistake) {
                (score, _) if moves_again => score,
                (score, Mistake::ChildNotNegated | Mistake::AlwaysMaximises) => score,
                (score, _) => -score,
            };
            let before = best;
            let is_better = match mistake {
                Mistake::ReturnsLastScore => true,
                Mistake::LastOfEqualMoves => score >= best,
                _ => score > best,
            };
            if is_better {
                (best, mv) = (score, index);
            }
            alpha = alpha.max(best);
            let is_hasty = matches!(mistake, Mistake::CutsAtOnce(sides) if sides[side]);
            if prunes && (is_hasty || alpha > beta || alpha == beta && !is_strict) {
                return match mistake {
                    Mistake::CutsBeforeTakingScore => (before, mv),
                    _ => (if returns_beta { beta } else { best }, mv),
                };
            }
        }
        (if returns_alpha { alpha } else { best }, mv)
    }
}
