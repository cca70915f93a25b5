//! Guesses at who stands better.

use num_traits::PrimInt;
use plywise::{Evaluator, Player};

use super::lines::{line_starts, threats};
use super::size::{Bits, Layout, Size};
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

/// Open lines, and threats judged by their row.
///
/// When the rest of the board fills up, a column's cells fall to the players in turn: on the usual
/// board the odd rows go to the first player and the even rows to the second. A threat in one's
/// own row is the one that wins the endgame.
#[derive(Clone, Copy, Debug)]
pub struct Tuned;

impl<S: Size> Evaluator<Connect4<S>> for Tuned {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, game: &Connect4<S>, position: &Position<S::Bits>) -> i32 {
        let (size, own, enemy) = (game.size, position.own, position.enemy());
        let own_threats = threats(size, own, position.occupied);
        let enemy_threats = threats(size, enemy, position.occupied);
        let others_are_even = ((size.width() - 1) * size.height()).is_multiple_of(2);
        let owns_odd_rows = (position.mover() == Player::First) == others_are_even;
        let own_rows = if owns_odd_rows { size.odd_rows() } else { !size.odd_rows() };

        open_lines(size, own, enemy, [2, 7, 7]) - open_lines(size, enemy, own, [2, 7, 7])
            + threat_value(size, own_threats, enemy_threats, own_rows)
            - threat_value(size, enemy_threats, own_threats, !own_rows)
    }
}

/// The worth of `threats` to the player who gets `rows` in the endgame.
#[inline(always)]
fn threat_value<S: Size>(size: S, threats: S::Bits, enemy_threats: S::Bits, rows: S::Bits) -> i32 {
    // Play in a column ends at the first threat that the enemy has in a row of their own.
    let reachable = threats & size.under(enemy_threats & !rows);
    let stacked = reachable & reachable >> 1_u32;
    let count = |cells: S::Bits| cells.count_ones() as i32;
    15 * count(reachable)
        + 20 * count(reachable & rows)
        + 60 * i32::from((reachable & rows).any())
        + 100 * count(stacked)
}

/// The sum of `weights` over the lines with one, two or three of `stones` and none of `enemy`.
#[inline(always)]
fn open_lines<S: Size>(size: S, stones: S::Bits, enemy: S::Bits, weights: [i32; 3]) -> i32 {
    let mut sum = 0;
    for step in size.directions() {
        let open = line_starts(size.cells() & !enemy, step);
        // Adds up each line's four cells in binary, at the line's first cell.
        let (pair_ones, pair_twos) = (stones ^ stones >> step, stones & stones >> step);
        let (far_ones, far_twos) = (pair_ones >> (2 * step), pair_twos >> (2 * step));
        let ones = open & (pair_ones ^ far_ones);
        let twos = open & (pair_twos ^ far_twos ^ pair_ones & far_ones);
        sum += weights[0] * ones.count_ones() as i32
            + weights[1] * twos.count_ones() as i32
            + (weights[2] - weights[1] - weights[0]) * (ones & twos).count_ones() as i32;
    }
    sum
}
