use num_traits::PrimInt;
use plywise::Evaluator;

use super::lines::stones_in_lines;
use super::size::{Layout, Size};
use super::{Connect4, Position};

/// 1, 10 and 100 for each line of four cells that holds one, two or three own stones and no enemy
/// stone, own minus the opponent's.
#[derive(Clone, Copy, Debug)]
pub struct Classic;

impl<S: Size> Evaluator<Connect4<S>> for Classic {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, game: &Connect4<S>, position: &Position<S::Bits>) -> i32 {
        let (own, enemy) = (position.own, position.enemy());
        open_lines(game.size, own, enemy, [1, 10, 100])
            - open_lines(game.size, enemy, own, [1, 10, 100])
    }
}

/// The sum of `weights` over the lines with one, two or three of `stones` and none of `enemy`.
#[inline(always)]
fn open_lines<S: Size>(size: S, stones: S::Bits, enemy: S::Bits, weights: [i32; 3]) -> i32 {
    let mut sum = 0;
    for step in size.directions() {
        let [ones, twos] = stones_in_lines(stones, size.cells() & !enemy, step);
        sum += weights[0] * ones.count_ones() as i32
            + weights[1] * twos.count_ones() as i32
            + (weights[2] - weights[1] - weights[0]) * (ones & twos).count_ones() as i32;
    }
    sum
}
