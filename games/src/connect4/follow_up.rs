//! A proof with no search: the player who has just moved answers every stone from now on.
//!
//! Pair each column's free cells from the top down. When the opponent takes the lower cell of a
//! pair, the follower takes the upper one (Allis's "claimeven"). A column with an odd number of
//! free cells has its lowest left over; when the opponent takes such a cell, the follower takes
//! another. That needs an even number of them, and so an even number of free cells.
//!
//! If the follower has a threat that is a lower cell, its column is paired the other way round.
//! Play there ends at the threat, so the top cell drops out and the count changes by one. This is
//! why the first player needs one odd threat, and the second player two.
//!
//! If the cells that are left to the opponent hold no line, the follower cannot lose by one.
//!
//! Nothing here branches, so that the compiler can work on several moves at once.

use num_traits::{WrappingSub, Zero};

use super::lines::line_starts;
use super::size::{Bits, Layout, Size};

/// What comes of following up, as sets of cells.
#[derive(Clone, Copy)]
pub struct FollowUp<B> {
    /// The follower cannot lose by a line if this is empty.
    pub dangers: B,
    /// The follower gets a line if this is not empty and there are no dangers.
    pub lines: B,
    /// The cells, taken ones included, that lie under the threats that the follower is sure to get.
    pub in_play: B,
}

/// Follows up with `own` stones, which have `threats`, against `enemy`, who is to move.
#[inline(always)]
pub fn follow_up<S: Size>(
    size: S,
    [own, enemy]: [S::Bits; 2],
    threats: S::Bits,
    has_odd_count: bool,
) -> FollowUp<S::Bits> {
    let free = size.cells() & !(own | enemy);
    let waiting = free & !size.playable(own | enemy);

    let roofs = size.roofs() & !size.roofs().wrapping_sub(&(threats & waiting & !size.top_rows()));
    let (first, second) = (roofs.lowest(), (roofs ^ roofs.lowest()).lowest());
    let roofs = if has_odd_count { first } else { (first | second).only_if(second.any()) };
    let turned_columns = roofs.wrapping_sub(&(roofs >> size.height()));

    let answers = waiting & (size.top_rows() ^ turned_columns);
    let in_play = size.under(threats & answers);
    let (own, enemy) = (own | answers, enemy | free & !answers & in_play);

    let [upright, slanting @ ..] = size.directions();
    let mut lines = line_starts(own, upright);
    let mut dangers = line_starts(enemy, upright) | free.only_if(has_odd_count & first.is_zero());
    for step in slanting {
        // A line cannot be finished before one that runs alongside it lower down.
        let own_lines = line_starts(own, step);
        dangers = dangers | line_starts(enemy, step) & size.under(own_lines);
        lines = lines | own_lines;
    }
    FollowUp { dangers, lines, in_play }
}

impl<B: Bits> FollowUp<B> {
    /// The most plies to the follower's line, if there are no dangers and one is sure to come.
    #[inline(always)]
    pub fn plies_to_win<S: Size<Bits = B>>(&self, size: S, free: B) -> Option<u32> {
        // The opponent can put off each cell that is right under a threat, but not all of them.
        let threats = size.playable(self.in_play).count_ones();
        let plies = (free & self.in_play).count_ones() + if threats > 0 { 2 } else { 0 } - threats;
        self.lines.any().then_some(plies)
    }
}
