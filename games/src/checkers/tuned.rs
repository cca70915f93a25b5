use plywise::{Evaluator, Player};

use super::board::{ALL, CENTRE, Squares, coordinates, number_of, span, squares, turned};
use super::{Checkers, Position};
use crate::bit_set::members;

/// Weighs material, the back row, the centre, safe moves, tempo and runaway men. The side that is
/// ahead trades pieces and closes in with its kings. A man is worth about 100.
#[derive(Clone, Copy, Debug)]
pub struct Tuned;

const MAN: i32 = 100;
const KING: i32 = 135;
const EDGES: Squares = squares(&[1, 2, 3, 4, 5, 12, 13, 20, 21, 28, 29, 30, 31, 32]);
const DOUBLE_CORNERS: Squares = squares(&[1, 5, 28, 32]);

impl Evaluator<Checkers> for Tuned {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, _: &Checkers, position: &Position) -> i32 {
        let (black, white) = (position.pieces(Player::First), position.pieces(Player::Second));
        let kings = position.crowned();
        let (black_material, white_material) = (material(black, kings), material(white, kings));
        let lead = black_material - white_material;
        // The same lead is worth more with fewer pieces left.
        let trading = 250 * lead / (black_material + white_material).max(1);
        let mut score = lead + trading + placement::<true>(black, white, kings)
            - placement::<false>(white, black, kings);
        if count(black | white) <= 10 && kings != 0 {
            score += match count(black) - count(white) {
                0 => 0,
                1.. => hunt(black & kings, white),
                _ => -hunt(white & kings, black),
            };
        }
        3 + if position.mover() == Player::First { score } else { -score }
    }
}

#[inline(always)]
fn count(squares: Squares) -> i32 {
    squares.count_ones() as i32
}

#[inline(always)]
fn material(pieces: Squares, kings: Squares) -> i32 {
    MAN * count(pieces) + (KING - MAN) * count(pieces & kings)
}

/// How well one side's pieces stand. Squares are named as for Black.
#[inline(always)]
fn placement<const BLACK: bool>(own: Squares, enemy: Squares, kings: Squares) -> i32 {
    let seen = |squares: Squares| if BLACK { squares } else { turned(squares) };
    let ahead = |squares: Squares, by: u32| if BLACK { squares << by } else { squares >> by };
    let behind = |squares: Squares, by: u32| if BLACK { squares >> by } else { squares << by };
    let (men, own_kings, free) = (own & !kings, own & kings, ALL ^ own ^ enemy);
    let men_on = |squares: Squares| count(men & seen(squares));

    // The back row matters while there are enemy men to keep out.
    let guards = 2 * men_on(const { squares(&[1, 3]) }) + men_on(const { squares(&[2, 3]) });
    let back_row = guards * count(enemy & !kings).min(6) * 2 / 3;

    // The sum of the men's rows, a bit at a time. Advancing costs waiting moves early on, and
    // brings kings late.
    let rows = men_on(const { span(5, 8) | span(13, 16) | span(21, 24) })
        + 2 * men_on(const { span(9, 16) | span(25, 28) })
        + 4 * men_on(const { span(17, 28) });
    let tempo = rows * (14 - count(own | enemy)) / 5;

    let attacked = |by: u32| behind(enemy, by) | ahead(enemy & kings, by);
    let safe = free & !(attacked(4) | attacked(5));
    let mobility = count(ahead(own, 4) & safe) + count(ahead(own, 5) & safe);

    // Men within three rows of a crown, on a path that no enemy piece touches.
    let mut path = seen(const { span(29, 32) }) & free;
    for _ in 0..2 {
        path |= (behind(path, 4) | behind(path, 5)) & safe;
    }
    let runaways = count((behind(path, 4) | behind(path, 5)) & men);

    let centre = 3 * count(men & CENTRE) - 2 * men_on(const { squares(&[5, 12, 13, 20, 21, 28]) });
    let king_activity = 6 * count(own_kings & CENTRE) - 7 * count(own_kings & EDGES);
    back_row + tempo + 2 * mobility + 14 * runaways + centre + king_activity
}

/// For the side that is ahead: its kings should be near the prey, and the prey out of its refuges.
#[inline(always)]
fn hunt(hunters: Squares, prey: Squares) -> i32 {
    let mut distance = 0;
    for hunter in members(hunters) {
        let distances = members(prey).map(|target| DISTANCES[hunter as usize][target as usize]);
        distance += i32::from(distances.min().unwrap_or(0).max(2)) - 2;
    }
    -4 * distance - 12 * count(prey & DOUBLE_CORNERS)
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
