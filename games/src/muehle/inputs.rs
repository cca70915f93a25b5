//! What a network sees.

use plywise::Definition;
use plywise::learn::{Inputs, Shape};

use super::board::{CROSSINGS, Gaps, NAMES, Points, count_mills, neighbours};
use super::generation::{Phase, slides};
use super::position::{STONES, Side};
use super::{Muehle, Position};
use crate::bit_set::members;

pub(super) fn register(definition: Definition<Muehle>) -> Definition<Muehle> {
    definition.with_inputs("raw", Raw).with_inputs("features", Features)
}

/// The board from row 1 up: the mover's stones, and the opponent's. The middle of the grid, which
/// is no point, holds the share of stones in hand.
struct Raw;

const GRID: Shape = Shape::grid(7, 7, 2);

impl Inputs<Muehle> for Raw {
    fn shape(&self, _: &Muehle) -> Shape {
        GRID
    }

    #[inline(always)]
    fn write(&self, _: &Muehle, position: &Position, out: &mut [f32]) {
        for (channel, side) in [position.mover, position.opponent].into_iter().enumerate() {
            for point in members(side.stones()) {
                let name = NAMES[point as usize].as_bytes();
                out[GRID.index((name[1] - b'1').into(), (name[0] - b'a').into(), channel)] = 1.0;
            }
            out[GRID.index(3, 3, channel)] = side.in_hand() as f32 / STONES as f32;
        }
    }
}

/// Counts of stones, mills and room for the mover, then the same for the opponent.
struct Features;

const PER_SIDE: usize = 12;

impl Inputs<Muehle> for Features {
    fn shape(&self, _: &Muehle) -> Shape {
        Shape::flat(2 * PER_SIDE)
    }

    #[inline(always)]
    fn write(&self, game: &Muehle, position: &Position, out: &mut [f32]) {
        out[..PER_SIDE].copy_from_slice(&side_features(game, position.mover, position.free()));
        out[PER_SIDE..].copy_from_slice(&side_features(game, position.opponent, position.free()));
    }
}

#[inline(always)]
fn side_features(game: &Muehle, side: Side, free: Points) -> [f32; PER_SIDE] {
    let count = |points: Points| points.count_ones() as f32;
    let (stones, phase) = (side.stones(), game.phase(side));
    let gaps = Gaps::of(stones).any();
    let (mut room, mut closing) = (0.0, 0);
    for group in slides(stones, free) {
        room += count(group.targets);
        closing |= group.closing;
    }
    let is_sliding = matches!(phase, Phase::Sliding);
    let threats = if is_sliding { closing } else { gaps & free };
    [
        f32::from(side.material() < 3 || is_sliding && room == 0.0),
        (side.material() as f32 - 6.0) / 2.0,
        side.in_hand() as f32 / STONES as f32,
        f32::from(matches!(phase, Phase::Flying)),
        count_mills(stones) as f32 / 2.0,
        count(gaps & free) / 2.0,
        f32::from(threats != 0),
        f32::from(threats.count_ones() > 1),
        f32::from(closing & neighbours(gaps & stones) != 0),
        room / 8.0,
        count(stones & !neighbours(free)) / 4.0,
        count(stones & CROSSINGS) / 4.0,
    ]
}
