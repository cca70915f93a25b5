use plywise::Evaluator;

use super::board::{CROSSINGS, Gaps, Points, count_mills, neighbours};
use super::generation::{Phase, slides};
use super::position::Side;
use super::{Muehle, Position};

/// Weighs stones, room to move, and closed, open and running mills, by the phase that each side is
/// in. A stone is worth about 100.
#[derive(Clone, Copy, Debug)]
pub struct Tuned;

/// The worth of a number of stones. Those near the losing two count for more, except the fourth,
/// whose loss brings the right to fly.
const MATERIAL: [i32; 16] = [0, 0, 0, 330, 390, 510, 620, 725, 825, 920, 0, 0, 0, 0, 0, 0];
/// The worth of a number of slides: the last few decide the game.
const ROOM: [i32; 16] = [-170, -105, -62, -35, -16, 0, 12, 22, 31, 39, 46, 52, 57, 61, 64, 66];

impl Evaluator<Muehle> for Tuned {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, game: &Muehle, position: &Position) -> i32 {
        let (Position { mover, opponent }, free) = (*position, position.free());
        let own = Prospects::of(game, mover, opponent, free);
        let enemy = Prospects::of(game, opponent, mover, free);
        // The mover closes a mill first, or else can stop only one of the opponent's.
        let initiative = match (own.threats, enemy.threats.count_ones()) {
            (0, 0) => 5,
            (0, 1) if enemy.threats & own.reach != 0 => -5,
            (0, _) => -60,
            _ => 70,
        };
        own.worth - enemy.worth + initiative
    }
}

struct Prospects {
    worth: i32,
    /// Where the side can close a mill with its next move.
    threats: Points,
    /// Where the side can put a stone with its next move.
    reach: Points,
}

impl Prospects {
    #[inline(always)]
    fn of(game: &Muehle, side: Side, other: Side, free: Points) -> Self {
        let count = |points: Points| points.count_ones() as i32;
        let stones = side.stones();
        let gaps = Gaps::of(stones).any();
        let (mut room, mut closing) = (0, 0);
        for group in slides(stones, free) {
            room += count(group.targets);
            closing |= group.closing;
        }
        let (pairs, mills) = (gaps & free, count_mills(stones) as i32);
        let material = MATERIAL[side.material() as usize % MATERIAL.len()];
        match game.phase(side) {
            Phase::Placing => {
                let shape = 8 * room + 6 * count(stones & CROSSINGS) + 8 * count(pairs) + 5 * mills;
                Self { worth: material + shape, threats: pairs, reach: free }
            }
            Phase::Sliding => {
                // A stone that steps from one mill into another removes a stone with every move.
                let running = closing & neighbours(gaps & stones);
                let unguarded = closing & !neighbours(other.stones());
                let shape = ROOM[room.min(15) as usize] + 14 * mills + 6 * count(pairs);
                let mills_to_come =
                    12 * count(closing) + 18 * count(unguarded) + 70 * count(running);
                // Level with a side that is still placing, which counts 8 for each slide.
                let worth = material + shape + mills_to_come + 50;
                Self { worth, threats: closing, reach: neighbours(stones) }
            }
            Phase::Flying => {
                Self { worth: material + 70 + 20 * count(pairs), threats: pairs, reach: free }
            }
        }
    }
}
