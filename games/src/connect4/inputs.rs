//! What a network sees, and what it is measured against.

use num_traits::{PrimInt, WrappingSub, Zero};
use plywise::learn::{Inputs, Shape};
use plywise::{Definition, Player, Random};

use super::lines::{has_four, line_starts, threats};
use super::size::{Bits, Layout, Size};
use super::{Column, Connect4, Position};
use crate::bit_set::members;

pub fn register<S: Size>(definition: Definition<Connect4<S>>) -> Definition<Connect4<S>> {
    definition
        .with_inputs("raw", Raw)
        .with_inputs("features", Features)
        .with_rival("win-block-centre", win_block_centre)
        // John Tromp's test set holds every unforced position with eight stones.
        .with_withheld_positions(|_, position| position.occupied.count_ones() == 8)
}

/// Wins if it can, else blocks if it must, else plays as near the centre as it can.
fn win_block_centre<S: Size>(
    game: &Connect4<S>,
    position: &Position<S::Bits>,
    random: &mut Random,
) -> Option<Column> {
    let (size, Position { own, occupied }) = (game.size, *position);
    let playable = size.playable(occupied);
    let urgent = [own, position.enemy()].map(|stones| playable & threats(size, stones, occupied));
    let cells = urgent.into_iter().find(|cells| cells.any()).unwrap_or(playable);
    let columns = members(cells).map(|bit| bit / size.stride());
    let nearest = columns.min_by_key(|x| ((2 * x + 1).abs_diff(size.width()), random.bits()));
    nearest.map(|column| Column(column as u8))
}

/// The board from the bottom row up: the mover's stones, and the opponent's.
struct Raw;

impl<S: Size> Inputs<Connect4<S>> for Raw {
    fn shape(&self, game: &Connect4<S>) -> Shape {
        Shape::grid(game.size.height() as usize, game.size.width() as usize, 2)
    }

    #[inline(always)]
    fn write(&self, game: &Connect4<S>, position: &Position<S::Bits>, out: &mut [f32]) {
        let (shape, stride) = (self.shape(game), game.size.stride());
        for (side, stones) in [position.own, position.enemy()].into_iter().enumerate() {
            for bit in members(stones) {
                out[shape.index((bit % stride) as usize, (bit / stride) as usize, side)] = 1.0;
            }
        }
    }
}

/// Counts of lines and threats for the mover, the same for the opponent, and two on the board.
struct Features;

const PER_SIDE: usize = 15;

impl<S: Size> Inputs<Connect4<S>> for Features {
    fn shape(&self, _: &Connect4<S>) -> Shape {
        Shape::flat(2 * PER_SIDE + 2)
    }

    #[inline(always)]
    fn write(&self, game: &Connect4<S>, position: &Position<S::Bits>, out: &mut [f32]) {
        let (size, own, enemy) = (game.size, position.own, position.enemy());
        // When all else is full, a column's cells fall to the players in turn.
        let others_are_even = ((size.width() - 1) * size.height()).is_multiple_of(2);
        let is_first = position.mover() == Player::First;
        let rows = if is_first == others_are_even { size.odd_rows() } else { !size.odd_rows() };
        out[..PER_SIDE].copy_from_slice(&side_features(size, own, enemy, rows));
        out[PER_SIDE..2 * PER_SIDE].copy_from_slice(&side_features(size, enemy, own, !rows));
        out[2 * PER_SIDE] = f32::from(is_first);
        out[2 * PER_SIDE + 1] = count(position.occupied) / count(size.cells());
    }
}

#[inline(always)]
fn count(cells: impl Bits) -> f32 {
    cells.count_ones() as f32
}

/// The features of the side that has `stones`, and gets `rows` in the endgame.
#[inline(always)]
fn side_features<S: Size>(
    size: S,
    stones: S::Bits,
    enemy: S::Bits,
    rows: S::Bits,
) -> [f32; PER_SIDE] {
    let occupied = stones | enemy;
    let playable = size.playable(occupied);
    let (lines, in_pairs) = open_lines(size, stones, enemy);
    let (pair_gaps, gaps) = (in_pairs & !occupied, threats(size, stones, occupied));
    let (now, later) = (gaps & playable, gaps & !playable);
    let stops = threats(size, enemy, occupied) | size.bottom() << size.height();
    let below_stops = stops.wrapping_sub(&size.bottom()) & !stops;
    [
        f32::from(has_four(size, stones)),
        f32::from(now.any()),
        f32::from(now.count_ones() > 1),
        count(gaps & playable << 1_u32) / 2.0,
        count(later & rows) / 2.0,
        count(later & !rows) / 2.0,
        f32::from((later & rows & below_stops).any()),
        f32::from((gaps & gaps >> 1_u32).any()),
        lines[0] as f32 / 16.0,
        lines[1] as f32 / 8.0,
        lines[2] as f32 / 4.0,
        count(pair_gaps & playable) / 4.0,
        count(pair_gaps & !playable & rows) / 4.0,
        count(pair_gaps & !playable & !rows) / 4.0,
        count(stones & (size.column(size.width() / 2) | size.column((size.width() - 1) / 2))) / 4.0,
    ]
}

/// How many lines hold one, two and three of `stones` and none of `enemy`; and the cells of those
/// that hold two.
#[inline(always)]
fn open_lines<S: Size>(size: S, stones: S::Bits, enemy: S::Bits) -> ([u32; 3], S::Bits) {
    let (mut lines, mut in_pairs) = ([0; 3], S::Bits::zero());
    for step in size.directions() {
        let open = line_starts(size.cells() & !enemy, step);
        let [a, b, c, d] = [stones, stones >> step, stones >> (2 * step), stones >> (3 * step)];
        // The two low bits of each line's sum, at the line's first cell.
        let (odd, two) = (open & (a ^ b ^ c ^ d), open & (a & b ^ c & d ^ (a ^ b) & (c ^ d)));
        lines[0] += (odd & !two).count_ones();
        lines[1] += (two & !odd).count_ones();
        lines[2] += (odd & two).count_ones();
        let halves = (two & !odd) | (two & !odd) << step;
        in_pairs = in_pairs | halves | halves << (2 * step);
    }
    (lines, in_pairs)
}
