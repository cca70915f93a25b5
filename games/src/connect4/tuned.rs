use num_traits::PrimInt;
use plywise::{Evaluator, Player};

use super::follow_up::follow_up;
use super::lines::{line_starts, stones_in_lines, threats};
use super::size::{Bits, Layout, Size};
use super::weights as w;
use super::{Connect4, Position};
use crate::weighted::{self, LATEST, SCALE, Share, Sum, Term, Weighted};

/// Open lines, and threats judged by their row. A lead of 100 scores about 73%.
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
        weighted::evaluate::<_, Self>(game, position)
    }

    fn scale(&self) -> Option<i32> {
        Some(SCALE)
    }
}

impl<S: Size> Weighted<Connect4<S>> for Tuned {
    const TERMS: &'static [Term] = w::TERMS;

    #[inline(always)]
    fn describe(game: &Connect4<S>, position: &Position<S::Bits>, sum: &mut impl Sum) -> i32 {
        let (size, occupied) = (game.size, position.occupied);
        let others_are_even = ((size.width() - 1) * size.height()).is_multiple_of(2);
        let is_odd = (position.mover() == Player::First) == others_are_even;
        let own = Camp::of(size, position.own, occupied, is_odd);
        let enemy = Camp::of(size, position.enemy(), occupied, !is_odd);

        sum.add(w::TURN, usize::from(is_odd), 1);
        let ours = own.describe(size, &enemy, Share::<_, true>(sum));
        let theirs = enemy.describe(size, &own, Share::<_, false>(sum));
        let (odd, even, sign) = if is_odd { (ours, theirs, 1) } else { (theirs, ours, -1) };
        let case = 12 * odd[1].min(2) + 6 * odd[0].min(1) + 3 * even[1].min(1) + even[0].min(2);
        sum.add(w::ZUGZWANG, case as usize, sign);

        let (stones, cells) = (occupied.count_ones(), size.width() * size.height());
        let has_odd_count = (cells - stones) % 2 == 1;
        let answered = follow_up(size, [enemy.stones, own.stones], enemy.threats, has_odd_count);
        let is_safe = !answered.dangers.any();
        sum.add(w::FOLLOW_UP, usize::from(answered.lines.any()), -i32::from(is_safe));
        ((stones * 43 / cells) as i32).min(LATEST)
    }
}

/// One side's stones and prospects.
struct Camp<B> {
    stones: B,
    threats: B,
    is_odd: bool,
    /// The rows that fall to it in the endgame.
    rows: B,
}

impl<B: Bits> Camp<B> {
    #[inline(always)]
    fn of(size: impl Size<Bits = B>, stones: B, occupied: B, is_odd: bool) -> Self {
        let rows = if is_odd { size.odd_rows() } else { size.cells() ^ size.odd_rows() };
        Self { stones, threats: threats(size, stones, occupied), is_odd, rows }
    }

    /// Returns how many threats count, in the other side's rows and in its own.
    #[inline(always)]
    fn describe<const MOVES: bool>(
        &self,
        size: impl Size<Bits = B>,
        enemy: &Self,
        mut share: Share<impl Sum, MOVES>,
    ) -> [u32; 2] {
        let (count, seat) = (<B as PrimInt>::count_ones, 2 * usize::from(self.is_odd));
        // Play in a column ends at the first threat that the enemy has in a row of their own.
        let in_play = size.under(enemy.threats & enemy.rows);
        let open = self.stones | in_play & !enemy.stones;
        let claimed = self.stones | open & self.rows;
        for (direction, step) in size.directions().into_iter().enumerate() {
            let kind = direction.min(2);
            let [ones, twos] = stones_in_lines(self.stones, open, step);
            share.alike(w::LINES, 3 * kind, count(ones & !twos));
            share.alike(w::LINES, 3 * kind + 1, count(twos & !ones));
            share.alike(w::LINES, 3 * kind + 2, count(ones & twos));
            if kind > 0 {
                let lines = line_starts(claimed, step);
                share.alike(w::CLAIMED_LINES, seat + kind - 1, count(lines));
                share.alike(w::CLAIMED_PAIRS, seat + kind - 1, count(lines & twos & !ones));
            }
        }

        let threats = self.threats & in_play;
        let by_row = [count(threats & !self.rows), count(threats & self.rows)];
        share.alike(w::THREATS, seat, by_row[0]);
        share.alike(w::THREATS, seat + 1, by_row[1]);
        let (bottom, playable) = (size.bottom(), size.playable(self.stones | enemy.stones));
        share.count(w::LOW_THREATS, count(threats & (bottom | bottom << 1_u32 | bottom << 2_u32)));
        share.count(w::STACKED_THREATS, count(threats & threats >> 1_u32));
        share.count(w::URGENT_THREATS, count(threats & playable << 1_u32));
        let middle = size.column(size.width() / 2) | size.column((size.width() - 1) / 2);
        share.alike(w::CENTRE, seat, count(self.stones & middle & !self.rows));
        share.alike(w::CENTRE, seat + 1, count(self.stones & middle & self.rows));
        by_row
    }
}
