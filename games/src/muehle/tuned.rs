use plywise::Evaluator;

use super::board::{
    CROSSINGS, Gaps, MIDDLES, Points, anticlockwise, clockwise, count_mills, neighbours,
};
use super::generation::{Phase, slides};
use super::position::Side;
use super::weights as w;
use super::{Muehle, Position};
use crate::weighted::{self, LATEST, SCALE, Share, Sum, Term, Weighted};

/// Weighs stones, room to move, blocked stones, and closed, open and running mills, by the phase
/// of the game. A lead of 100 scores about 73%.
#[derive(Clone, Copy, Debug)]
pub struct Tuned;

/// For each extra stone. Most endings are drawn with best play, but it is the weaker side that errs.
const PRESSURE: i32 = 35;

impl Evaluator<Muehle> for Tuned {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, game: &Muehle, position: &Position) -> i32 {
        weighted::evaluate::<_, Self>(game, position)
    }

    fn scale(&self) -> Option<i32> {
        Some(SCALE)
    }
}

impl Weighted<Muehle> for Tuned {
    const TERMS: &'static [Term] = w::TERMS;

    #[inline(always)]
    fn describe(game: &Muehle, position: &Position, sum: &mut impl Sum) -> i32 {
        let (Position { mover, opponent }, free) = (*position, position.free());
        let (own, enemy) = (Army::of(game, mover, free), Army::of(game, opponent, free));
        let (ours, theirs) = (mover.material() as i32, opponent.material() as i32);
        // The mover closes a mill first, or else can stop only one of the opponent's.
        let danger = match enemy.threats.count_ones() {
            0 => 0,
            1 if enemy.threats & own.reach != 0 => 1,
            1 => 2,
            _ => 3,
        };
        let initiative = 4 * own.threats.count_ones().min(2) as usize + danger;

        let in_hand = (mover.in_hand() + opponent.in_hand()) as i32;
        if in_hand > 0 {
            sum.add(w::PLACING_LEAD, 0, ours - theirs);
            sum.add(w::PLACING_INITIATIVE, 12 * (in_hand as usize % 2) + initiative, 1);
            own.describe_placing(&enemy, free, Share::<_, true>(sum));
            enemy.describe_placing(&own, free, Share::<_, false>(sum));
            return (LATEST + 2 - 2 * in_hand).max(0);
        }
        let rank = |stones: i32| (stones.clamp(3, 9) - 3) as usize;
        sum.add_points(PRESSURE * (ours - theirs));
        sum.add(w::LEAD, 0, ours - theirs);
        sum.add(w::STONES, 7 * rank(ours) + rank(theirs), 1);
        let flyers =
            usize::from(own.phase == Phase::Flying) + 2 * usize::from(enemy.phase == Phase::Flying);
        sum.add(w::INITIATIVE, 12 * flyers + initiative, 1);
        if flyers == 0 {
            own.describe_sliding(&enemy, free, Share::<_, true>(sum));
            enemy.describe_sliding(&own, free, Share::<_, false>(sum));
        } else {
            own.describe_flying(free, Share::<_, true>(sum));
            enemy.describe_flying(free, Share::<_, false>(sum));
        }
        (3 * (18 - ours - theirs)).clamp(0, LATEST)
    }
}

/// What one side's stones can do.
struct Army {
    phase: Phase,
    stones: Points,
    /// The points, free or not, whose line holds two of the stones.
    gaps: Points,
    /// The points next to a stone.
    beside: Points,
    slides: u32,
    /// Where a slide closes a mill.
    closing: Points,
    /// Where the next move can close a mill.
    threats: Points,
    /// Where the next move can put a stone.
    reach: Points,
}

impl Army {
    #[inline(always)]
    fn of(game: &Muehle, side: Side, free: Points) -> Self {
        let (phase, stones) = (game.phase(side), side.stones());
        let (gaps, beside) = (Gaps::of(stones).any(), neighbours(stones));
        let (mut count, mut closing) = (0, 0);
        for group in slides(stones, free) {
            count += group.targets.count_ones();
            closing |= group.closing;
        }
        let (threats, reach) =
            if phase == Phase::Sliding { (closing, beside) } else { (gaps & free, free) };
        Self { phase, stones, gaps, beside, slides: count, closing, threats, reach }
    }

    #[inline(always)]
    fn describe_placing<const MOVES: bool>(
        &self,
        enemy: &Army,
        free: Points,
        mut share: Share<impl Sum, MOVES>,
    ) {
        let (count, stones) = (Points::count_ones, self.stones);
        share.grade(w::PLACING_ROOM, self.slides);
        share.count(w::PLACING_BLOCKED, count(stones & !neighbours(free)));
        share.count(w::PLACING_TERRITORY, count(free & self.beside & !enemy.beside));
        share.count(w::PLACING_CROSSINGS, count(stones & CROSSINGS));
        share.count(w::PLACING_MIDDLES, count(stones & MIDDLES));
        share.count(w::PLACING_MILLS, count_mills(stones));
        share.count(w::PLACING_OPEN_MILLS, count(self.closing));
        share.count(w::PLACING_PINS, count(self.gaps & enemy.stones & self.beside));
        let (one_way, other_way) = pairings(stones, free);
        share.count(w::PLACING_PAIRINGS, count(one_way | other_way));
        share.grade(w::PLACING_FORKS, count(one_way & other_way));
    }

    #[inline(always)]
    fn describe_sliding<const MOVES: bool>(
        &self,
        enemy: &Army,
        free: Points,
        mut share: Share<impl Sum, MOVES>,
    ) {
        let (count, stones) = (Points::count_ones, self.stones);
        let (in_mills, mobile) = (self.gaps & stones, stones & neighbours(free));
        let territory = free & self.beside & !enemy.beside;
        share.grade(w::ROOM, self.slides);
        // A stone that stops an enemy mill is as good as blocked.
        share.grade(w::FREE_STONES, count(mobile & !enemy.gaps));
        share.grade(w::TERRITORY, count(territory));
        share.count(w::HINTERLAND, count(neighbours(territory) & free & !enemy.beside));
        share.count(w::CROSSINGS, count(stones & CROSSINGS));
        share.count(w::MIDDLES, count(stones & MIDDLES));
        share.count(w::MILLS, count_mills(stones));
        share.grade(w::MILLS_TO_OPEN, count(in_mills & mobile & !enemy.beside));
        share.count(w::PAIRS, count(self.gaps & free));
        share.count(w::UNGUARDED_PAIRS, count(self.gaps & free & !enemy.beside));
        share.count(w::UNGUARDED_MILLS, count(self.closing & !enemy.beside));
        // A stone that steps from one mill into another removes a stone with every move.
        share.count(w::RUNNING_MILLS, count(self.closing & neighbours(in_mills)));
        let spare = neighbours(stones & !neighbours(self.gaps & !stones) & !in_mills);
        share.count(w::NEAR_MILLS, count(self.gaps & free & neighbours(spare & free)));
        let pins = slides(stones, enemy.stones).iter().fold(0, |pins, way| pins | way.closing);
        share.count(w::PINS, count(pins));
    }

    /// Where at least one side flies, room no longer counts.
    #[inline(always)]
    fn describe_flying<const MOVES: bool>(&self, free: Points, mut share: Share<impl Sum, MOVES>) {
        if self.phase == Phase::Flying {
            let (one_way, other_way) = pairings(self.stones, free);
            share.grade(w::FLYING_FORKS, (one_way & other_way).count_ones());
        } else {
            share.count(w::CHASING_MILLS, count_mills(self.stones));
            share.count(w::CHASING_PAIRS, (self.gaps & free).count_ones());
            share.count(w::CHASING_ROOM, self.slides);
        }
    }
}

/// The free points on which a new stone makes a pair whose third point is free, for each of a
/// point's two lines.
#[inline(always)]
fn pairings(stones: Points, free: Points) -> (Points, Points) {
    let [stones, open] = [line_mates(stones), line_mates(free)];
    let one_each =
        |line: usize| free & (stones[line][0] & open[line][1] | stones[line][1] & open[line][0]);
    (one_each(0), one_each(1))
}

/// For each of a point's two lines, and each of that line's other two points: the points for which
/// that one is in `set`.
#[inline(always)]
fn line_mates(set: Points) -> [[Points; 2]; 2] {
    let (next, previous) = (anticlockwise(set), clockwise(set));
    let either = |middles: Points, corners: Points| middles & MIDDLES | corners & !MIDDLES;
    [
        [next, either(previous, anticlockwise(next))],
        [either(set << 8 | set >> 16, previous), either(set << 16 | set >> 8, clockwise(previous))],
    ]
}
