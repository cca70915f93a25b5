//! Scores as the engine keeps them: one `i32`, and what it rests on.

use std::ops::Neg;

use crate::Score;
use crate::eval::{MAX_VALUE, WIN};

/// Above every score.
pub const INFINITY: i32 = WIN;

/// The points for winning `ply` plies below the root.
#[inline]
pub fn win_at(ply: u32) -> i32 {
    WIN - ply as i32
}

/// The plies to the end, if `points` are a win or a loss.
#[inline]
pub fn plies_to_end(points: i32) -> Option<u32> {
    (points.abs() > MAX_VALUE).then(|| (WIN - points.abs()) as u32)
}

#[inline]
pub fn is_win(points: i32) -> bool {
    points > MAX_VALUE
}

/// The same points with a win or a loss `plies` further off.
#[inline]
pub fn delayed(points: i32, plies: i32) -> i32 {
    if points.abs() > MAX_VALUE { points - points.signum() * plies } else { points }
}

pub fn to_score(points: i32) -> Score {
    match plies_to_end(points) {
        Some(plies) if points > 0 => Score::Win(plies),
        Some(plies) => Score::Loss(plies),
        None => Score::Value(f64::from(points)),
    }
}

/// What a score rests on, which decides where it may be used again.
#[derive(Clone, Copy)]
pub struct Basis {
    /// The earliest ply of the current line that a draw by history looked back to. The score is a
    /// fact about its position only at that ply or above.
    pub earliest_ply: i16,
    /// Whether a deeper search could change it.
    pub guessed: bool,
}

impl Basis {
    pub const FACT: Basis = Basis { earliest_ply: i16::MAX, guessed: false };
    pub const GUESS: Basis = Basis { earliest_ply: i16::MAX, guessed: true };

    /// The basis of a score that rests on both.
    #[inline]
    pub fn and(self, other: Basis) -> Basis {
        let earliest_ply = self.earliest_ply.min(other.earliest_ply);
        Basis { earliest_ply, guessed: self.guessed | other.guessed }
    }
}

/// What a node is worth to its side to move, or a bound on that.
#[derive(Clone, Copy)]
pub struct Judgement {
    pub points: i32,
    pub basis: Basis,
}

impl Judgement {
    #[inline]
    pub fn fact(points: i32) -> Self {
        Self { points, basis: Basis::FACT }
    }

    #[inline]
    pub fn guess(points: i32) -> Self {
        Self { points, basis: Basis::GUESS }
    }

    /// Takes in what one more move is worth, and says whether that reached `beta`. A cut-off rests
    /// on its own move alone.
    #[inline]
    pub fn include(&mut self, option: Judgement, beta: i32) -> bool {
        let cuts = option.points >= beta;
        self.points = self.points.max(option.points);
        self.basis = if cuts { option.basis } else { self.basis.and(option.basis) };
        cuts
    }
}

impl Neg for Judgement {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { points: -self.points, ..self }
    }
}
