//! Evaluators that are a weighted sum of features, so that `examples/fit` can fit their weights.
//!
//! Each feature has a weight for early in the game and one for late, and a position blends the
//! two. The sum is a log of the odds: [`SCALE`] points mean an expected score of 73%.

use plywise::Game;

/// The points that multiply the odds of winning by e.
pub const SCALE: i32 = 100;
/// Weights are in this fraction of a point.
pub const PARTS: i32 = 4;
/// The lateness at which only the late weights count. At 0 only the early ones do.
pub const LATEST: i32 = 32;

/// A named table of weights, of which a position picks some.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// Its name in the source.
    pub name: &'static str,
    /// Its place in [`Weighted::TERMS`].
    pub place: usize,
    /// Each early weight plus the late one times 2<sup>32</sup>, so that one sum does for both.
    pub weights: &'static [i64],
}

/// Whatever takes note of a position's features.
pub trait Sum {
    /// Counts weight `index` of `term`, `amount` times.
    fn add(&mut self, term: Term, index: usize, amount: i32);

    /// Counts points that are set by hand, on top of what is fitted.
    fn add_points(&mut self, points: i32);
}

/// An evaluator that can list its features.
pub trait Weighted<G: Game> {
    /// All its tables.
    const TERMS: &'static [Term];

    /// Tells `sum` the features of `position`, seen from the side to move, and returns its
    /// lateness, from 0 to [`LATEST`].
    fn describe(game: &G, position: &G::Position, sum: &mut impl Sum) -> i32;
}

/// An early and a late weight as one number.
#[inline(always)]
pub const fn pack(early: i32, late: i32) -> i64 {
    early as i64 + ((late as i64) << 32)
}

/// The early and the late weight.
#[inline(always)]
pub const fn unpack(both: i64) -> [i32; 2] {
    [both as i32, ((both + (1 << 31)) >> 32) as i32]
}

/// What `W` makes of `position` when `weight` gives the packed weights.
#[inline(always)]
pub fn evaluate_with<G: Game, W: Weighted<G>>(
    game: &G,
    position: &G::Position,
    weight: impl Fn(Term, usize) -> i64,
) -> i32 {
    let mut total = Total { weight, packed: 0, points: 0 };
    let lateness = W::describe(game, position, &mut total);
    let [early, late] = unpack(total.packed);
    total.points + (early * (LATEST - lateness) + late * lateness) / (LATEST * PARTS)
}

/// What `W` makes of `position` with its own weights.
#[inline(always)]
pub(crate) fn evaluate<G: Game, W: Weighted<G>>(game: &G, position: &G::Position) -> i32 {
    evaluate_with::<G, W>(
        game,
        position,
        #[inline(always)]
        |term, index| term.weights[index],
    )
}

struct Total<F> {
    weight: F,
    packed: i64,
    points: i32,
}

impl<F: Fn(Term, usize) -> i64> Sum for Total<F> {
    #[inline(always)]
    fn add(&mut self, term: Term, index: usize, amount: i32) {
        self.packed += (self.weight)(term, index) * i64::from(amount);
    }

    #[inline(always)]
    fn add_points(&mut self, points: i32) {
        self.points += points;
    }
}

/// One player's features. A term has separate weights for the side to move, in its first half, and
/// for the side that waits, since most things are worth more with the move.
pub(crate) struct Share<'a, S, const MOVES: bool>(pub &'a mut S);

impl<S: Sum, const MOVES: bool> Share<'_, S, MOVES> {
    const SIGN: i32 = if MOVES { 1 } else { -1 };

    /// Counts something of which each is worth the same.
    #[inline(always)]
    pub fn count(&mut self, term: Term, amount: u32) {
        self.0.add(term, usize::from(!MOVES), Self::SIGN * amount as i32);
    }

    /// Counts something with a weight for each amount. The last serves all greater ones.
    #[inline(always)]
    pub fn grade(&mut self, term: Term, amount: u32) {
        let half = term.weights.len() / 2;
        self.0.add(term, usize::from(!MOVES) * half + (amount as usize).min(half - 1), Self::SIGN);
    }

    /// Counts a weight of a term that is the same for both sides.
    #[inline(always)]
    pub fn alike(&mut self, term: Term, index: usize, amount: u32) {
        self.0.add(term, index, Self::SIGN * amount as i32);
    }
}

pub(crate) const fn pack_all<const N: usize>(early: [i32; N], late: [i32; N]) -> [i64; N] {
    let (mut packed, mut index) = ([0; N], 0);
    while index < N {
        packed[index] = pack(early[index], late[index]);
        index += 1;
    }
    packed
}

/// Declares each `NAME = [early weights] [late weights];` as a [`Term`], and all as `TERMS`.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident = $early:tt $late:tt;)*) => {
        use $crate::weighted::{Term, pack_all};

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Place { $($name),* }

        $($(#[$doc])* pub const $name: Term = Term {
            name: stringify!($name),
            place: Place::$name as usize,
            weights: &pack_all($early, $late),
        };)*

        pub const TERMS: &[Term] = &[$($name),*];
    };
}
pub(crate) use terms;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_weights_add_up_separately() {
        assert_eq!(unpack(3 * pack(-5, 7) - pack(2, 30)), [-17, -9]);
    }
}
