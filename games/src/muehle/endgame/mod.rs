//! The endgame index: positions with empty hands, up to the board's 16 symmetries.
//!
//! The larger of the two sets of stones is turned into its *pattern*, the least of its images. A
//! rank is the number of that pattern, then the number of the other set on the points left over.
//! If the pattern is itself symmetric, the other set is turned into its least image too, and the
//! ranks of its other images go unused.

mod patterns;
mod rank_moves;
mod steps;

use plywise::solve::retrograde::{EndgameIndex, Material, Opening, RankMoves};
use plywise::{Evaluator, Player};

use self::patterns::{PATTERN_COUNTS, Patterns};
use super::board::{Points, SYMMETRIES, in_mills, least_image};
use super::generation::Phase;
use super::position::{STONES, Side};
use super::{Muehle, Position, Tuned};
use crate::bit_set::members;
use crate::subsets::choose;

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
        Patterns::of(more).frame(larger, fewer).rank(smaller)
    }

    #[inline(always)]
    fn position(&self, material: Material, rank: u64) -> Option<(Position, u32)> {
        let [more, fewer] = counts(material);
        let row = Patterns::of(more).row(rank / choose(24 - more, fewer), fewer);
        let (smaller, mut stabilisers) = (row.set(rank), 1);
        for image in row.other_images(smaller) {
            if image < smaller {
                return None;
            }
            stabilisers += u32::from(image == smaller);
        }
        let [own, enemy] = larger_first(material, [row.pattern(), smaller]);
        let (mover, opponent) =
            (Side::new(Player::First, own, 0), Side::new(Player::Second, enemy, 0));
        Some((Position { mover, opponent }, SYMMETRIES as u32 >> stabilisers.ilog2()))
    }

    #[inline(always)]
    fn predecessors(&self, game: &Muehle, position: &Position, out: &mut Vec<Position>) {
        let (last, stones) = (position.opponent, position.opponent.stones());
        let before = |ends: Points| Position {
            mover: last.with_stones(stones ^ ends),
            opponent: position.mover,
        };
        // A stone that has just closed a mill would have removed one.
        let moved = stones & !in_mills(stones);
        if game.phase(last) == Phase::Flying {
            for to in members(moved) {
                out.extend(members(position.free()).map(|from| before(1 << from | 1 << to)));
            }
        } else {
            out.extend(members(steps::of(moved, position.free())).map(steps::ends).map(before));
        }
    }

    #[inline(always)]
    fn opening(&self, game: &Muehle, position: &Position) -> Option<Opening> {
        let Position { mover, opponent } = *position;
        let plies = (2 * mover.in_hand()).saturating_sub(1).max(2 * opponent.in_hand());
        if plies == 0 {
            return None;
        }
        let hands = mover.in_hand() | opponent.in_hand() << 4 | u32::from(game.double_removal) << 8;
        let key = least_image(mover.stones(), opponent.stones()) | u64::from(hands) << 48;
        let pieces = mover.material() + opponent.material();
        Some(Opening::new(key, plies, pieces).with_estimate(Tuned.evaluate(game, position)))
    }

    fn rank_moves(&self, game: &Muehle, material: Material) -> impl RankMoves {
        rank_moves::Rows::new(material, game.flying)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use plywise::{Game, MoveList};

    use super::super::Move;
    use super::super::board::Gaps;
    use super::*;

    #[test]
    fn ranks_round_trip_in_all_49_materials() {
        assert_eq!(Index.materials().len(), 49);
        for (material, rank, position) in sample() {
            for image in (0..SYMMETRIES).map(|symmetry| position.image(symmetry)) {
                assert_eq!(Index.material(&image), Some(material));
                assert_eq!(Index.rank(material, &image), rank);
            }
        }
    }

    /// Some 200 positions of each material, with their ranks.
    fn sample() -> impl Iterator<Item = (Material, u64, Position)> {
        Index.materials().into_iter().flat_map(|material| {
            let ranks =
                (0..Index.size(material)).rev().step_by(Index.size(material) as usize / 200);
            ranks.filter_map(move |rank| Some((material, rank, Index.position(material, rank)?.0)))
        })
    }

    fn moves(game: &Muehle, position: &Position) -> MoveList<Move> {
        let mut moves = MoveList::new();
        game.moves(position, &mut moves);
        moves
    }

    #[test]
    fn moves_between_ranks_are_those_of_positions() {
        let located = |position: &Position| {
            let material = Index.material(position).unwrap();
            (material, Index.rank(material, position))
        };
        let mut answered = 0;
        for game in [true, false].map(|flying| Muehle::new().flying(flying)) {
            for (material, rank, position) in sample() {
                let (mut rows, mut found) = (Index.rank_moves(&game, material), BTreeSet::new());
                if let Some(staying) = rows.exits(rank, |it, rank| _ = found.insert((it, rank))) {
                    let (exits, others): (Vec<_>, Vec<_>) =
                        moves(&game, &position).into_iter().partition(|mv| mv.removals() > 0);
                    let exits = exits.iter().map(|&mv| located(&position.after(mv))).collect();
                    assert_eq!((staying as usize, found), (others.len(), exits), "{position:?}");
                    answered += 1;
                }
                let (mut found, mut before) = (Vec::new(), Vec::new());
                if rows.predecessors(rank, |rank| found.push(rank)) {
                    Index.predecessors(&game, &position, &mut before);
                    assert_eq!(found, Vec::from_iter(before.iter().map(|it| located(it).1)));
                }
            }
        }
        assert!(answered > 15_000, "{answered}");
    }

    #[test]
    fn with_empty_hands_no_move_closes_two_mills() {
        for (.., position) in sample() {
            let own = position.mover.stones();
            for mv in moves(&Muehle::new(), &position) {
                let gaps = Gaps::of(own ^ 1 << mv.from());
                assert_eq!(gaps.double() >> mv.to() & 1, 0, "{mv} at {position:?}");
            }
        }
    }

    /// Books store these keys.
    #[test]
    fn the_keys_of_the_opening_never_change() {
        for (double, key) in [(true, 0x0167_0000_0904_1020), (false, 0x0067_0000_0904_1020)] {
            let game = Muehle::new().double_removal(double).definition();
            let state = game.read_position("b a1,b4,d5 a7,g4 6 7").unwrap();
            let opening = Index.opening(game.game(), state.position()).unwrap();
            assert_eq!(opening.with_estimate(0), Opening::new(key, 13, 18));
        }
    }

    #[test]
    fn the_least_image_is_the_least_of_all_16() {
        for (.., position) in sample() {
            let images = (0..SYMMETRIES).map(|symmetry| position.image(symmetry));
            let both =
                |it: Position| u64::from(it.mover.stones()) << 24 | u64::from(it.opponent.stones());
            let least = least_image(position.mover.stones(), position.opponent.stones());
            assert_eq!(Some(least), images.map(both).min());
        }
    }
}
