//! The endgame index: positions with empty hands, up to the board's 16 symmetries.
//!
//! The larger of the two sets of stones is turned into its *pattern*, the least of its images. A
//! rank is the number of that pattern, then the number of the other set on the points left over.
//! If the pattern is itself symmetric, the other set is turned into its least image too, and the
//! ranks of its other images go unused.

use std::sync::OnceLock;

use plywise::Player;
use plywise::solve::retrograde::{EndgameIndex, Material};

use super::board::{ALL, Points, SYMMETRIES, image, in_mills, neighbours};
use super::generation::Phase;
use super::position::{STONES, Side};
use super::{Muehle, Position};
use crate::bit_set::members;
use crate::subsets::{self, Subsets, choose};

static SETS: Subsets<24> = Subsets::new();
static PATTERNS: [OnceLock<Patterns>; STONES as usize + 1] = [const { OnceLock::new() }; _];

/// `IMAGES[symmetry][ring][byte]`, since a choice among 16 formulas would be mispredicted.
static IMAGES: [[[Points; 256]; 3]; SYMMETRIES] = {
    let mut table = [[[0; 256]; 3]; SYMMETRIES];
    let mut index = 0;
    while index < SYMMETRIES * 3 * 256 {
        let (symmetry, ring, byte) = (index / 768, index / 256 % 3, index % 256);
        table[symmetry][ring][byte] = image((byte as Points) << (8 * ring), symmetry);
        index += 1;
    }
    table
};

#[inline(always)]
fn turned(points: Points, symmetry: u32) -> Points {
    let [inner, middle, outer] = &IMAGES[symmetry as usize % SYMMETRIES];
    let rings = points.to_le_bytes().map(usize::from);
    inner[rings[0]] | middle[rings[1]] | outer[rings[2]]
}

/// The sets of one number of stones, sorted into patterns.
struct Patterns {
    patterns: Vec<Points>,
    /// For each set by its rank: the number of its pattern, and a bit for each symmetry that
    /// turns it into that pattern.
    of_set: Vec<(u32, u16)>,
    /// For each pattern, a bit for each symmetry that leaves it as it is.
    stabilisers: Vec<u16>,
}

impl Patterns {
    #[inline(always)]
    fn of(stones: u32) -> &'static Self {
        PATTERNS[stones as usize].get_or_init(|| Self::new(stones))
    }

    fn new(stones: u32) -> Self {
        let mut all = Self { patterns: Vec::new(), of_set: Vec::new(), stabilisers: Vec::new() };
        for &set in SETS.all(stones) {
            let images: [Points; SYMMETRIES] = std::array::from_fn(|at| turned(set, at as u32));
            let least = images.into_iter().fold(set, Points::min);
            let ways = images.iter().rfold(0, |ways, &image| ways << 1 | u16::from(image == least));
            // Sets come in ascending order, so a pattern comes before its other images.
            let number = if least == set {
                all.patterns.push(set);
                all.stabilisers.push(ways);
                all.patterns.len() as u32 - 1
            } else {
                all.of_set[subsets::rank(least, 0) as usize].0
            };
            all.of_set.push((number, ways));
        }
        all
    }
}

/// How many patterns each number of stones has, so that sizes are known without listing them.
const PATTERN_COUNTS: [u64; STONES as usize + 1] =
    [1, 4, 30, 158, 757, 2830, 8774, 22188, 46879, 82880];

/// The mover's and the opponent's values in the order larger set, smaller set; and back again.
#[inline(always)]
fn larger_first<T>(material: Material, [one, other]: [T; 2]) -> [T; 2] {
    if material.mover::<1>() >= material.opponent() { [one, other] } else { [other, one] }
}

#[inline(always)]
fn counts(material: Material) -> [u32; 2] {
    larger_first(material, [material.mover::<1>()[0], material.opponent::<1>()[0]])
}

pub(super) struct Index;

impl EndgameIndex<Muehle> for Index {
    /// Once the hands are empty no move closes two mills, so that option makes no difference.
    fn rules(&self, game: &Muehle) -> String {
        format!("muehle:flying={}", if game.flying { "on" } else { "off" })
    }

    fn materials(&self) -> Vec<Material> {
        let pairs = (3..=STONES).flat_map(|mover| (3..=STONES).map(move |other| (mover, other)));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by_key(|&(mover, other)| mover + other);
        pairs.into_iter().map(|(mover, other)| Material::new([mover], [other])).collect()
    }

    fn size(&self, material: Material) -> u64 {
        let [more, fewer] = counts(material);
        PATTERN_COUNTS[more as usize] * choose(24 - more, fewer)
    }

    #[inline(always)]
    fn material(&self, &Position { mover, opponent }: &Position) -> Option<Material> {
        let count = |side: Side| [side.stones().count_ones()];
        (mover.in_hand() + opponent.in_hand() == 0)
            .then(|| Material::new(count(mover), count(opponent)))
    }

    #[inline(always)]
    fn rank(&self, material: Material, position: &Position) -> u64 {
        let [more, fewer] = counts(material);
        let [larger, smaller] =
            larger_first(material, [position.mover.stones(), position.opponent.stones()]);
        let (number, ways) = Patterns::of(more).of_set[subsets::rank(larger, 0) as usize];
        let mut least = ALL;
        for symmetry in members(ways) {
            least = least.min(turned(smaller, symmetry));
        }
        let pattern = turned(larger, ways.trailing_zeros());
        u64::from(number) * choose(24 - more, fewer) + subsets::rank(least, pattern)
    }

    #[inline(always)]
    fn position(&self, material: Material, rank: u64) -> Option<(Position, u32)> {
        let [more, fewer] = counts(material);
        let (patterns, per_pattern) = (Patterns::of(more), choose(24 - more, fewer));
        let number = (rank / per_pattern) as usize;
        let pattern = patterns.patterns[number];
        let smaller = SETS.unrank(fewer, rank % per_pattern, pattern);
        let mut stabilisers = 1;
        for symmetry in members(patterns.stabilisers[number] & !1) {
            let image = turned(smaller, symmetry);
            if image < smaller {
                return None;
            }
            stabilisers += u32::from(image == smaller);
        }
        let [own, enemy] = larger_first(material, [pattern, smaller]);
        let (mover, opponent) =
            (Side::new(Player::First, own, 0), Side::new(Player::Second, enemy, 0));
        Some((Position { mover, opponent }, SYMMETRIES as u32 >> stabilisers.ilog2()))
    }

    #[inline(always)]
    fn predecessors(&self, game: &Muehle, position: &Position, out: &mut Vec<Position>) {
        let (last, stones) = (position.opponent, position.opponent.stones());
        let flies = game.phase(last) == Phase::Flying;
        // A stone that has just closed a mill would have removed one.
        for to in members(stones & !in_mills(stones)) {
            for from in members(position.free() & if flies { ALL } else { neighbours(1 << to) }) {
                let mover = last.with_stones(stones ^ 1 << to ^ 1 << from);
                out.push(Position { mover, opponent: position.mover });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counts_of_patterns_are_right() {
        for stones in 0..=STONES {
            assert_eq!(Patterns::of(stones).patterns.len() as u64, PATTERN_COUNTS[stones as usize]);
        }
    }

    #[test]
    fn ranks_round_trip_in_all_49_materials() {
        assert_eq!(Index.materials().len(), 49);
        for material in Index.materials() {
            let size = Index.size(material);
            for rank in (0..size).rev().step_by(size as usize / 200) {
                let Some((position, _)) = Index.position(material, rank) else { continue };
                for image in (0..SYMMETRIES).map(|symmetry| position.image(symmetry)) {
                    assert_eq!(Index.material(&image), Some(material));
                    assert_eq!(Index.rank(material, &image), rank);
                }
            }
        }
    }
}
