//! What a network sees.

use plywise::Definition;
use plywise::learn::{Inputs, Shape};

use super::rules::{CENTRE, CORNERS, Cells, LINES, completing, has_line};
use super::{Position, TicTacToe};

pub(super) fn register(definition: Definition<TicTacToe>) -> Definition<TicTacToe> {
    definition.with_inputs("raw", Raw).with_inputs("features", Features)
}

/// The swaps left to the mover and to the opponent.
fn swaps(position: &Position) -> [f32; 2] {
    [position.mover, position.mover.opponent()].map(|player| position.swaps_left(player).into())
}

/// The board from row 1 up: the mover's marks, the opponent's, and in every cell their swaps left.
struct Raw;

const GRID: Shape = Shape::grid(3, 3, 4);

impl Inputs<TicTacToe> for Raw {
    fn shape(&self, _: &TicTacToe) -> Shape {
        GRID
    }

    fn write(&self, _: &TicTacToe, position: &Position, out: &mut [f32]) {
        let ((own, enemy), [own_swaps, enemy_swaps]) = (position.sides(), swaps(position));
        for cell in 0..9 {
            let mark = |marks: Cells| f32::from(marks >> cell & 1);
            let channels = [mark(own), mark(enemy), own_swaps, enemy_swaps];
            out[GRID.index(cell % 3, cell / 3, 0)..][..4].copy_from_slice(&channels);
        }
    }
}

/// Counts of lines and marks for the mover, then the same for the opponent.
struct Features;

const PER_SIDE: usize = 8;

impl Inputs<TicTacToe> for Features {
    fn shape(&self, _: &TicTacToe) -> Shape {
        Shape::flat(2 * PER_SIDE)
    }

    #[inline(always)]
    fn write(&self, _: &TicTacToe, position: &Position, out: &mut [f32]) {
        let ((own, enemy), [own_swaps, enemy_swaps]) = (position.sides(), swaps(position));
        out[..PER_SIDE].copy_from_slice(&side_features(own, enemy, own_swaps));
        out[PER_SIDE..].copy_from_slice(&side_features(enemy, own, enemy_swaps));
    }
}

#[inline(always)]
fn side_features(marks: Cells, enemy: Cells, swaps: f32) -> [f32; PER_SIDE] {
    let threats = completing(marks) & !(marks | enemy);
    let is_begun = |line: &&Cells| enemy & **line == 0 && (marks & **line).count_ones() == 1;
    [
        f32::from(has_line(marks)),
        f32::from(threats != 0),
        f32::from(threats.count_ones() > 1),
        LINES.iter().filter(is_begun).count() as f32 / 4.0,
        f32::from(marks & CENTRE != 0),
        (marks & CORNERS).count_ones() as f32 / 2.0,
        marks.count_ones() as f32 / 4.0,
        swaps,
    ]
}
