use std::fmt;

use crate::Score;
use crate::search::{Bound, Leaf, Window};

/// One node of a [`Trace`](super::Trace). Scores and windows are from MAX's view.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// The node above it; `None` for a root.
    pub parent: Option<usize>,
    /// The nodes below it, in the order in which they were tried.
    pub children: Vec<usize>,
    /// The move that leads here; `None` for a root, or a node that stands for several moves.
    pub mv: Option<String>,
    /// The letter of an inner node of a numbered tree.
    pub letter: Option<String>,
    /// The index of its position's look.
    pub look: Option<usize>,
    /// The plies that a textbook search had left here.
    pub depth: u32,
    /// Whether MAX chooses here.
    pub maximises: bool,
    /// What happened here.
    pub kind: Kind,
    /// The window on entry, in a search that has one.
    pub window: Option<Window>,
    /// What was found; `None` if the node was skipped, or the search stopped inside it.
    pub value: Option<Value>,
    /// Whether it repeats the search of an earlier sibling, or an earlier pass from the root.
    pub is_re_search: bool,
    /// Whether it was its parent's best child when it was done.
    pub improved: bool,
    /// Whether it lies on the line that both players would choose.
    pub on_best_line: bool,
    /// Whether its value went into the table.
    pub stored: bool,
    /// How many of its moves a cut-off skipped.
    pub skipped: usize,
    /// How many nodes below it the cap left out, apart from those that its children count.
    pub hidden: u64,
}

/// What happened at a [`Node`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// Its moves were tried.
    Inner,
    /// It was scored without looking further.
    Leaf(Leaf),
    /// The table answered, with what this node stored, unless the cap left that out.
    Recalled(Option<usize>),
    /// A cut-off skipped it. It stands for these moves, or lies below a skipped move.
    Skipped(Vec<String>),
    /// Monte Carlo tree search came through it.
    #[non_exhaustive]
    Sampled {
        /// How often.
        visits: u64,
        /// Whether its value is proven, and not a mean.
        proven: bool,
    },
}

/// A score, and what it says about the true one. It prints as `3`, `≥ 6` or `≤ −2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    /// The score for MAX.
    pub score: Score,
    /// Whether that is exact or only a bound.
    pub bound: Bound,
}

impl Node {
    pub(super) fn new(kind: Kind, maximises: bool) -> Self {
        Self {
            parent: None,
            children: Vec::new(),
            mv: None,
            letter: None,
            look: None,
            depth: 0,
            maximises,
            kind,
            window: None,
            value: None,
            is_re_search: false,
            improved: false,
            on_best_line: false,
            stored: false,
            skipped: 0,
            hidden: 0,
        }
    }

    /// `MAX` or `MIN`.
    #[doc(hidden)]
    pub fn side(&self) -> &'static str {
        if self.maximises { "MAX" } else { "MIN" }
    }

    /// Whether a cut-off skipped it.
    pub fn is_skipped(&self) -> bool {
        matches!(self.kind, Kind::Skipped(_))
    }

    /// Why moves were skipped here, if any were: `6 ≥ beta 5`.
    #[doc(hidden)]
    pub fn cut_reason(&self) -> Option<String> {
        let score = score_text(self.value.filter(|_| self.skipped > 0)?.score);
        let Some(window) = self.window.filter(|_| self.fails_high()) else {
            return Some(format!("{score} is enough"));
        };
        Some(match self.maximises {
            true => format!("{score} ≥ beta {}", limit_text(window.beta)),
            false => format!("{score} ≤ alpha {}", limit_text(window.alpha)),
        })
    }

    /// Whether its value is so good for its chooser that the opponent will not come here.
    pub(super) fn fails_high(&self) -> bool {
        self.window.zip(self.value).is_some_and(|(window, value)| match self.maximises {
            true => value.score >= window.beta,
            false => value.score <= window.alpha,
        })
    }

    /// Whether its value is no better for its chooser than what that player was already sure of.
    pub(super) fn fails_low(&self) -> bool {
        self.window.zip(self.value).is_some_and(|(window, value)| match self.maximises {
            true => value.score <= window.alpha,
            false => value.score >= window.beta,
        })
    }
}

impl Value {
    pub(super) fn exact(score: Score) -> Self {
        Self { score, bound: Bound::Exact }
    }

    /// The same value for the opponent.
    pub(super) fn flipped(self) -> Self {
        let bound = match self.bound {
            Bound::Exact => Bound::Exact,
            Bound::Lower => Bound::Upper,
            Bound::Upper => Bound::Lower,
        };
        Self { score: -self.score, bound }
    }

    /// `exactly 3`, `at least 6` or `at most −2`.
    #[doc(hidden)]
    pub fn in_words(self) -> String {
        format!("{} {}", self.pick(["exactly", "at least", "at most"]), score_text(self.score))
    }

    fn pick(self, [exact, lower, upper]: [&str; 3]) -> &str {
        match self.bound {
            Bound::Exact => exact,
            Bound::Lower => lower,
            Bound::Upper => upper,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.pick(["", "≥ ", "≤ "]), score_text(self.score))
    }
}

/// `[−∞, 5]`.
#[doc(hidden)]
pub fn window_text(window: Window) -> String {
    format!("[{}, {}]", limit_text(window.alpha), limit_text(window.beta))
}

pub(super) fn score_text(score: Score) -> String {
    score.to_string().replace('-', "−")
}

/// One end of a window. A null window in floats has one like 3.0000000000000004, written `3+ε`.
pub(super) fn limit_text(score: Score) -> String {
    match score {
        Score::Loss(0) => "−∞".to_owned(),
        Score::Win(0) => "∞".to_owned(),
        Score::Value(_) => {
            let own = score_text(score);
            let beside = [(score.next_down(), "+ε"), (score.next_up(), "−ε")];
            let mut beside = beside.into_iter().map(|(other, step)| score_text(other) + step);
            beside.find(|text| text.chars().count() + 3 < own.chars().count()).unwrap_or(own)
        }
        _ => score_text(score),
    }
}
