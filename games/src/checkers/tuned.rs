use plywise::Evaluator;

use super::board::{Squares, coordinates, number_of, span, squares};
use super::side::Side;
use super::weights as w;
use super::{Checkers, Position};
use crate::bit_set::members;
use crate::weighted::{self, LATEST, SCALE, Share, Sum, Term, Weighted};

/// Weighs material, the back row, tempo, formations, safe moves and runaway men. The side that is
/// ahead trades pieces and closes in with its kings. A lead of 100 scores about 73%.
#[derive(Clone, Copy, Debug)]
pub struct Tuned;

/// The first bit of each row on which a man can stand.
const ROWS: [u32; 7] = [0, 4, 9, 13, 18, 22, 27];
const DOUBLE_CORNERS: Squares = squares(&[1, 5, 28, 32]);
const LEFT: Squares = squares(&[1, 5, 9, 13, 17, 21, 25, 29]);
const RIGHT: Squares = LEFT << 3;

impl Evaluator<Checkers> for Tuned {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, game: &Checkers, position: &Position) -> i32 {
        weighted::evaluate::<_, Self>(game, position)
    }

    fn scale(&self) -> Option<i32> {
        Some(SCALE)
    }
}

impl Weighted<Checkers> for Tuned {
    const TERMS: &'static [Term] = w::TERMS;

    #[inline(always)]
    fn describe(_: &Checkers, position: &Position, sum: &mut impl Sum) -> i32 {
        let [moving, waiting] = Side::both(position);
        describe_side(moving, Share::<_, true>(sum));
        describe_side(waiting, Share::<_, false>(sum));

        let (own, enemy, kings) = (moving.own, moving.enemy, moving.own_kings | moving.enemy_kings);
        let (ours, theirs) = (own.count_ones() as i32, enemy.count_ones() as i32);
        let (lead, fewer) = (ours - theirs, ours.min(theirs));
        sum.add(w::AHEAD, fewer.min(11) as usize, lead.signum());
        sum.add(w::OPPOSITION, moving.opposition() as usize, i32::from(lead == 0));
        if lead != 0 && fewer <= 4 {
            let (hunters, prey) = if lead > 0 { (own, enemy) } else { (enemy, own) };
            sum.add_points(lead.signum() * hunt(hunters & kings, prey));
        }
        ((24 - ours - theirs) * 7 / 4).clamp(0, LATEST)
    }
}

#[inline(always)]
fn describe_side<const MOVES: bool>(side: Side, mut share: Share<impl Sum, MOVES>) {
    let Side { own, enemy, own_kings, enemy_kings, free } = side;
    let (count, men) = (Squares::count_ones, side.men());

    share.alike(w::PIECES, 0, count(men));
    for (row, first) in ROWS.into_iter().enumerate() {
        share.alike(w::ROWS, 16 * row + (men >> first & 15) as usize, 1);
    }
    share.alike(w::LAST_DEFENCE, (men & 15) as usize, u32::from(enemy_kings == 0));
    share.alike(w::FORMATIONS, 0, count(men & men >> 4));
    share.alike(w::FORMATIONS, 1, count(men & men >> 5));
    share.alike(w::FORMATIONS, 2, count(men & men >> 4 & men >> 8));
    share.alike(w::FORMATIONS, 3, count(men & men >> 5 & men >> 10));
    share.alike(w::FORMATIONS, 4, count(men & men << 4 & men << 5));
    share.alike(w::FORMATIONS, 5, count(men & !(own << 4 | own << 5 | own >> 4 | own >> 5)));
    share.alike(w::FORMATIONS, 6, count(men & LEFT).abs_diff(count(men & RIGHT)));
    share.alike(w::FORMATIONS, 7, count(men & enemy >> 4 & const { squares(&[28]) }));
    share.alike(w::FORMATIONS, 8, count(men & free << 4 & free << 5 & const { span(17, 28) }));

    let [safe_4, safe_5] = side.safe_forwards();
    share.grade(w::SAFE_STEPS, count(men & safe_4) + count(men & safe_5));
    share.count(w::STEPS, count(men << 4 & free) + count(men << 5 & free));
    let mobile = safe_4 | safe_5;
    share.count(w::STUCK_IN_FRONT, count(men & !mobile & const { span(13, 28) }));
    share.count(w::WAITING_MOVES, count(men & mobile & const { span(5, 28) }));
    share.grade(w::EXPOSED, count(side.exposed()));

    let [one, two, three] = side.runaways();
    share.count(w::RUNAWAYS_1, count(one));
    share.count(w::RUNAWAYS_2, count(two));
    share.count(w::RUNAWAYS_3, count(three));

    if own_kings != 0 {
        share.alike(w::PIECES, 1, count(own_kings));
        share.alike(w::PIECES, 2, u32::from(enemy_kings == 0));
        for king in members(own_kings) {
            share.alike(w::KING_ON, number_of(king) as usize - 1, 1);
        }
        let [back_4, back_5] = side.safe_backwards();
        share.count(w::TRAPPED_KINGS, count(own_kings & !(mobile | back_4 | back_5)));
        // The rows that a king has got behind.
        let passed = (1 << own_kings.ilog2()) - 1;
        share.count(w::MEN_AT_BAY, count(enemy & !enemy_kings & passed));
    }
}

/// For the side that is ahead: it should trade, bring its kings near the prey, and drive the prey
/// out of its refuges. Results cannot teach this, since such positions are won either way.
#[inline(always)]
fn hunt(hunters: Squares, prey: Squares) -> i32 {
    let mut distance = 0;
    for hunter in members(hunters) {
        let distances = members(prey).map(|target| DISTANCES[hunter as usize][target as usize]);
        distance += i32::from(distances.min().unwrap_or(0).max(2)) - 2;
    }
    let trades = 5 - prey.count_ones() as i32;
    25 * trades * trades - 8 * distance - 20 * (prey & DOUBLE_CORNERS).count_ones() as i32
}

/// A king's steps between any two bits.
static DISTANCES: [[u8; 35]; 35] = {
    let mut table = [[0; 35]; 35];
    let mut pair = 0;
    while pair < 35 * 35 {
        let (one, other) = (coordinates(number_of(pair / 35)), coordinates(number_of(pair % 35)));
        let (columns, rows) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
        let steps = if columns > rows { columns } else { rows };
        table[pair as usize / 35][pair as usize % 35] = steps as u8;
        pair += 1;
    }
    table
};
