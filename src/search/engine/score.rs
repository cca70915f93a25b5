//! Scores as the engine keeps them. A value is one `i32`, in which wins and losses lie beyond every
//! evaluation. With it goes a note of whether it came from the evaluator or from a draw by history.

use std::ops::Neg;

use crate::Score;
use crate::eval::{MAX_VALUE, WIN};

/// Above every score.
pub const INFINITY: i32 = WIN;

/// The value of winning `ply` plies below the root.
#[inline]
pub fn win_at(ply: u32) -> i32 {
    WIN - ply as i32
}

/// The plies to the end, if `value` is a win or a loss.
#[inline]
pub fn plies_to_end(value: i32) -> Option<u32> {
    (value.abs() > MAX_VALUE).then(|| (WIN - value.abs()) as u32)
}

#[inline]
pub fn is_win(value: i32) -> bool {
    value > MAX_VALUE
}

/// The same value with a win or a loss `plies` further off.
#[inline]
pub fn add_plies(value: i32, plies: i32) -> i32 {
    if value.abs() > MAX_VALUE { value - value.signum() * plies } else { value }
}

pub fn to_score(value: i32) -> Score {
    match plies_to_end(value) {
        Some(plies) if value > 0 => Score::Win(plies),
        Some(plies) => Score::Loss(plies),
        None => Score::Value(f64::from(value)),
    }
}

/// What a score depends on besides its own position. That decides whether it may be stored in the
/// transposition table, and whether it counts as a proof.
#[derive(Clone, Copy)]
pub struct DependsOn {
    /// A draw by repetition or move limit depends on the moves that led to it. This is the earliest
    /// ply of the current line that such a draw looked back to. At nodes deeper than that, the
    /// score holds only for this line (the graph history interaction problem).
    pub earliest_ply: i16,
    /// Whether the evaluator had a part in the score, so that a deeper search could change it.
    pub heuristic: bool,
}

impl DependsOn {
    pub const NOTHING: DependsOn = DependsOn { earliest_ply: i16::MAX, heuristic: false };
    pub const HEURISTIC: DependsOn = DependsOn { earliest_ply: i16::MAX, heuristic: true };

    /// For a score that was worked out from two others.
    #[inline]
    pub fn and(self, other: DependsOn) -> DependsOn {
        let earliest_ply = self.earliest_ply.min(other.earliest_ply);
        DependsOn { earliest_ply, heuristic: self.heuristic | other.heuristic }
    }
}

/// What a node is worth to its side to move, or a bound on that.
#[derive(Clone, Copy)]
pub struct NodeScore {
    pub value: i32,
    pub depends_on: DependsOn,
}

impl NodeScore {
    #[inline]
    pub fn proven(value: i32) -> Self {
        Self { value, depends_on: DependsOn::NOTHING }
    }

    #[inline]
    pub fn heuristic(value: i32) -> Self {
        Self { value, depends_on: DependsOn::HEURISTIC }
    }

    /// Raises this to the `score` of one more move if that is higher, and tells whether it reached
    /// `beta`. A cut-off depends only on the move that caused it; any other score, on all moves.
    #[inline]
    pub fn maximise(&mut self, score: NodeScore, beta: i32) -> bool {
        let is_cutoff = score.value >= beta;
        self.value = self.value.max(score.value);
        self.depends_on =
            if is_cutoff { score.depends_on } else { self.depends_on.and(score.depends_on) };
        is_cutoff
    }
}

impl Neg for NodeScore {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}
