//! The inputs of a sparse network: the board, and what each piece can do. A small network works that
//! out poorly for itself.

use super::board::{Squares, packed};
use super::side::Side;
use super::{Checkers, Position};

/// Eight planes of 32 squares, as the mover sees them, and then some counts.
#[inline(always)]
pub(super) fn bits(_: &Checkers, position: &Position) -> [u64; 5] {
    let [moving, waiting] = Side::both(position);
    let (ours, theirs) = (Summary::of(moving), Summary::of(waiting));
    // Turning the board reverses both planes, and swaps them.
    let both = |ours: u64, theirs: u64| ours | theirs.reverse_bits().rotate_left(32);
    [
        planes(moving.men(), moving.own_kings),
        planes(moving.enemy ^ moving.enemy_kings, moving.enemy_kings),
        both(ours.stuck, theirs.stuck),
        both(ours.in_contact, theirs.in_contact),
        ours.counts | theirs.counts << 14 | material(moving) << 28,
    ]
}

#[inline(always)]
fn planes(first: Squares, second: Squares) -> u64 {
    u64::from(packed(first)) | u64::from(packed(second)) << 32
}

/// One bit of `most + 1`.
#[inline(always)]
fn one_hot(count: u32, most: u32) -> u64 {
    1 << count.min(most)
}

struct Summary {
    /// The pieces that have no step, then those that have only unsafe ones.
    stuck: u64,
    /// The pieces that could be jumped, then those that can offer an exchange.
    in_contact: u64,
    /// 14 bits: its safe steps, its runaway men, and whether it has a king or an exposed piece.
    counts: u64,
}

impl Summary {
    #[inline(always)]
    fn of(side: Side) -> Self {
        let Side { own, enemy, own_kings, free, .. } = side;
        let (count, exposed) = (Squares::count_ones, side.exposed());
        let ([ahead_4, ahead_5], [back_4, back_5]) = (side.safe_forwards(), side.safe_backwards());
        let safe = [own & ahead_4, own & ahead_5, own_kings & back_4, own_kings & back_5];
        let has_step = own & (free >> 4 | free >> 5) | own_kings & (free << 4 | free << 5);
        let has_safe_step = safe[0] | safe[1] | safe[2] | safe[3];
        // The enemy would jump to the square that the piece left, and be jumped there in turn.
        let offers = |by: u32, across: u32| {
            (free & enemy >> by) >> by & (own << by | own << across & free >> across)
        };
        let [one, two, three] = side.runaways();
        Self {
            stuck: planes(own ^ has_step, has_step ^ has_safe_step),
            in_contact: planes(exposed, own & (offers(4, 5) | offers(5, 4))),
            counts: one_hot(count(safe[0]) + count(safe[1]) + count(safe[2]) + count(safe[3]), 8)
                | u64::from(one | two != 0) << 9
                | u64::from(one | two | three != 0) << 10
                | u64::from(count(one | two | three) > 1) << 11
                | u64::from(own_kings != 0) << 12
                | u64::from(exposed != 0) << 13,
        }
    }
}

/// 36 bits: the number of pieces, the mover's lead and, with none, who has the opposition.
#[inline(always)]
fn material(side: Side) -> u64 {
    let (ours, theirs) = (side.own.count_ones(), side.enemy.count_ones());
    one_hot(ours + theirs, 24)
        | one_hot((ours + 4).saturating_sub(theirs), 8) << 25
        | u64::from(ours == theirs) << (34 + side.opposition())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits_of(text: &str) -> [u64; 5] {
        let state = Checkers::new().definition().read_position(text).unwrap();
        bits(state.game(), state.position())
    }

    /// Saved networks depend on the place of each bit.
    #[test]
    fn both_colours_see_the_same_squares_and_counts() {
        let set = |numbers: &[u32]| numbers.iter().map(|number| 1 << (number - 1)).sum::<u64>();
        let counts = [7, 9, 10, 12, 14 + 4, 14 + 9, 14 + 10, 14 + 13, 28 + 10, 53 + 6];
        let expected = [
            set(&[4, 7, 8, 11, 27]) | set(&[9]) << 32,
            set(&[6, 19, 20, 21]),
            set(&[4]) | set(&[11, 20]) << 32,
            set(&[6]) | set(&[11]) << 32,
            counts.iter().map(|place| 1 << place).sum(),
        ];
        assert_eq!(bits_of("B:W6,19,20,21:B4,7,8,11,27,K9"), expected);
        assert_eq!(bits_of("W:W29,26,25,22,6,K24:B27,14,13,12"), expected);
    }
}
