use plywise::{Evaluator, Player};

use super::board::{ALL, Squares, coordinates, number_of, span, squares, turned};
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
const EVERY_OTHER_ROW: Squares = span(1, 4) | span(9, 12) | span(17, 20) | span(25, 28);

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
        let upright = [position.own, position.enemy, position.crowned()];
        let upside_down = [turned(upright[0]), turned(upright[1]), turned(upright[2])];
        let ([own, enemy, kings], waiting) = match position.mover() {
            Player::First => (upright, upside_down),
            Player::Second => (upside_down, upright),
        };
        describe_side(own, enemy, kings, Share::<_, true>(sum));
        describe_side(waiting[1], waiting[0], waiting[2], Share::<_, false>(sum));

        let (ours, theirs) = (own.count_ones() as i32, enemy.count_ones() as i32);
        let (lead, fewer) = (ours - theirs, ours.min(theirs));
        sum.add(w::AHEAD, fewer.min(11) as usize, lead.signum());
        let has_opposition = ((own | enemy) & EVERY_OTHER_ROW).count_ones() % 2;
        sum.add(w::OPPOSITION, has_opposition as usize, i32::from(lead == 0));
        if lead != 0 && fewer <= 4 {
            let (hunters, prey) = if lead > 0 { (own, enemy) } else { (enemy, own) };
            sum.add_points(lead.signum() * hunt(hunters & kings, prey));
        }
        ((24 - ours - theirs) * 7 / 4).clamp(0, LATEST)
    }
}

/// One side's features, with the board turned so that it plays Black.
#[inline(always)]
fn describe_side<const MOVES: bool>(
    own: Squares,
    enemy: Squares,
    kings: Squares,
    mut share: Share<impl Sum, MOVES>,
) {
    let count = Squares::count_ones;
    let (men, own_kings, enemy_kings) = (own & !kings, own & kings, enemy & kings);
    let free = ALL ^ own ^ enemy;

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

    // Where a piece could be jumped along each diagonal.
    let exposed = |by: u32| enemy >> by & free << by | enemy_kings << by & free >> by;
    let (exposed_4, exposed_5) = (exposed(4), exposed(5));
    // A piece that steps towards an enemy leaves a square for it to land on.
    let (safe_4, safe_5) = (free & !(enemy >> 4 | exposed_5), free & !(enemy >> 5 | exposed_4));
    let safe_steps = count(men << 4 & safe_4) + count(men << 5 & safe_5);
    share.grade(w::SAFE_STEPS, safe_steps);
    share.count(w::STEPS, count(men << 4 & free) + count(men << 5 & free));
    let mobile = safe_4 >> 4 | safe_5 >> 5;
    share.count(w::STUCK_IN_FRONT, count(men & !mobile & const { span(13, 28) }));
    share.count(w::WAITING_MOVES, count(men & mobile & const { span(5, 28) }));
    share.grade(w::EXPOSED, count(own & (exposed_4 | exposed_5)));

    // Men on a path to a crown that no enemy piece touches.
    let untouched = free & !(enemy >> 4 | enemy >> 5 | enemy_kings << 4 | enemy_kings << 5);
    let mut path = const { span(29, 32) } & free;
    for term in [w::RUNAWAYS_1, w::RUNAWAYS_2, w::RUNAWAYS_3] {
        let before = path >> 4 | path >> 5;
        share.count(term, count(before & men));
        path = before & untouched;
    }

    if own_kings != 0 {
        share.alike(w::PIECES, 1, count(own_kings));
        share.alike(w::PIECES, 2, u32::from(enemy_kings == 0));
        for king in members(own_kings) {
            share.alike(w::KING_ON, number_of(king) as usize - 1, 1);
        }
        let back_4 = free & !(enemy_kings << 4 | exposed_5);
        let back_5 = free & !(enemy_kings << 5 | exposed_4);
        share.count(w::TRAPPED_KINGS, count(own_kings & !(mobile | back_4 << 4 | back_5 << 5)));
        // The rows that a king has got behind.
        let passed = (1 << own_kings.ilog2()) - 1;
        share.count(w::MEN_AT_BAY, count(enemy & !kings & passed));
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
