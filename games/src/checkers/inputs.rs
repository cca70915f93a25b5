//! What a network sees. The board is turned so that the side in question plays as Black does.

use plywise::learn::{Inputs, Shape};
use plywise::{Definition, Player};

use super::bits::bits;
use super::board::{CENTRE, Squares, bit_of, coordinates, span, turned};
use super::{Checkers, Position};
use crate::bit_set::members;

pub(super) fn register(definition: Definition<Checkers>) -> Definition<Checkers> {
    definition.with_inputs("raw", Raw).with_inputs("features", Features).with_bit_inputs(bits)
}

#[inline(always)]
fn seen_by(player: Player, squares: Squares) -> Squares {
    if player == Player::First { squares } else { turned(squares) }
}

/// The board from the mover's back row on: its men and kings, then the opponent's.
struct Raw;

const GRID: Shape = Shape::grid(8, 8, 4);

/// Where the inputs of each bit's square begin.
const FIRST_INPUTS: [u8; 64] = {
    let (mut inputs, mut number) = ([0; 64], 1);
    while number <= 32 {
        let (column, row) = coordinates(number);
        inputs[bit_of(number) as usize] = GRID.index(row as usize, column as usize, 0) as u8;
        number += 1;
    }
    inputs
};

impl Inputs<Checkers> for Raw {
    fn shape(&self, _: &Checkers) -> Shape {
        GRID
    }

    #[inline(always)]
    fn write(&self, _: &Checkers, position: &Position, out: &mut [f32]) {
        let (own, enemy, kings) = (position.own, position.enemy, position.crowned());
        let kinds = [own & !kings, own & kings, enemy & !kings, enemy & kings];
        for (channel, pieces) in kinds.into_iter().enumerate() {
            for bit in members(seen_by(position.mover(), pieces)) {
                out[usize::from(FIRST_INPUTS[bit as usize % 64]) + channel] = 1.0;
            }
        }
    }
}

/// Counts of pieces, places and moves for the mover, then the same for the opponent.
struct Features;

const PER_SIDE: usize = 10;

impl Inputs<Checkers> for Features {
    fn shape(&self, _: &Checkers) -> Shape {
        Shape::flat(2 * PER_SIDE)
    }

    #[inline(always)]
    fn write(&self, _: &Checkers, position: &Position, out: &mut [f32]) {
        let opponent = position.mover().opponent();
        let passed = Position::new(opponent, position.enemy, position.own, position.crowned());
        out[..PER_SIDE].copy_from_slice(&mover_features(position));
        out[PER_SIDE..].copy_from_slice(&mover_features(&passed));
    }
}

#[inline(always)]
fn mover_features(position: &Position) -> [f32; PER_SIDE] {
    let count = |squares: Squares| squares.count_ones() as f32;
    let (kings, jumpers) = (position.own_kings(), position.jumpers());
    let men = seen_by(position.mover(), position.own & !kings);
    [
        f32::from(!position.can_move()),
        count(men) / 4.0,
        count(kings) / 4.0,
        f32::from(jumpers != 0),
        f32::from(jumpers.count_ones() > 1),
        position.count_steps() as f32 / 8.0,
        count(men & const { span(1, 4) }) / 4.0,
        count(men & const { span(21, 28) }) / 4.0,
        count(men & CENTRE) / 4.0,
        count(kings & CENTRE) / 4.0,
    ]
}
