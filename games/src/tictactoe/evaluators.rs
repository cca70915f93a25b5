use plywise::Evaluator;

use super::rules::{CENTRE, Cells, LINES, completing};
use super::{Position, TicTacToe};

/// Own minus the opponent's: 50 for each line in which a mark blocks two enemy marks, 10 for each
/// line with two marks and a free cell, and 1 for the centre.
#[derive(Clone, Copy, Debug)]
pub struct Classic;

impl Evaluator<TicTacToe> for Classic {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, _: &TicTacToe, position: &Position) -> i32 {
        let (own, enemy) = position.sides();
        let lines = sum_over_lines(own, enemy, |own, enemy| match (own, enemy) {
            (1, 2) => 50,
            (2, 0) => 10,
            _ => 0,
        });
        lines + i32::from(own & CENTRE != 0) - i32::from(enemy & CENTRE != 0)
    }
}

/// Sees wins at once and forks, and otherwise counts open lines and swaps left.
#[derive(Clone, Copy, Debug)]
pub struct Tuned;

impl Evaluator<TicTacToe> for Tuned {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, _: &TicTacToe, position: &Position) -> i32 {
        let (own, enemy) = position.sides();
        let threats = |marks| (completing(marks) & position.free()).count_ones();
        if threats(own) > 0 {
            return 1000;
        }
        if threats(enemy) > 1 && position.swappable() == 0 {
            return -900;
        }
        let swaps = |player| i32::from(position.swaps_left(player));
        let lines = sum_over_lines(own, enemy, |own, enemy| match (own, enemy) {
            (1, 0) => 10,
            (2, 0) => 25,
            _ => 0,
        });
        lines + 60 * (swaps(position.mover) - swaps(position.mover.opponent()))
    }
}

/// Own minus the opponent's `worth` of each line, given the two sides' marks in it.
#[inline(always)]
fn sum_over_lines(own: Cells, enemy: Cells, worth: impl Fn(u32, u32) -> i32) -> i32 {
    let mut sum = 0;
    for line in LINES {
        let (own, enemy) = ((own & line).count_ones(), (enemy & line).count_ones());
        sum += worth(own, enemy) - worth(enemy, own);
    }
    sum
}
