//! Listing and counting moves, with the pieces of one direction as a set.

use std::hint::select_unpredictable;

use plywise::{MoveList, Player};

use super::board::{Direction, Squares};
use super::{Move, Position};
use crate::bit_set::members;

impl Position {
    /// Visits the mover's pieces with the mover, and then its kings with the opponent, whose
    /// forward directions are their backward ones.
    #[inline(always)]
    fn for_each_heading(&self, mut visit: impl FnMut(Player, Squares)) {
        visit(self.mover(), self.own);
        if self.own_kings() != 0 {
            visit(self.mover().opponent(), self.own_kings());
        }
    }

    /// The squares from which a step leads left and right, as the men of `heading` move.
    #[inline(always)]
    fn step_origins(&self, heading: Player) -> [Squares; 2] {
        let [left, right] = Direction::forwards(heading);
        [left.behind(self.free()), right.behind(self.free())]
    }

    /// The same for jumps.
    #[inline(always)]
    fn jump_origins(&self, heading: Player) -> [Squares; 2] {
        let [left, right] = Direction::forwards(heading);
        [left.jump_origins(self.enemy, self.free()), right.jump_origins(self.enemy, self.free())]
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub(super) fn jumpers(&self) -> Squares {
        let mut jumpers = 0;
        self.for_each_heading(
            #[inline(always)]
            |heading, pieces| {
                let [left, right] = self.jump_origins(heading);
                jumpers |= pieces & (left | right);
            },
        );
        jumpers
    }

    #[inline(always)]
    pub(super) fn can_move(&self) -> bool {
        let [left, right] = self.step_origins(self.mover());
        self.own & (left | right) != 0 || self.count_steps() > 0 || self.jumpers() != 0
    }

    #[inline(always)]
    pub(super) fn count_steps(&self) -> u32 {
        let mut steps = 0;
        self.for_each_heading(
            #[inline(always)]
            |heading, pieces| steps += count_both(pieces, self.step_origins(heading)),
        );
        steps
    }

    #[inline(always)]
    pub(super) fn count_moves(&self, compulsory_captures: bool) -> u32 {
        // Nearly all captures are a man's single jump, and those are counted as sets.
        let (ways, origins) = (Direction::forwards(self.mover()), self.jump_origins(self.mover()));
        let landings = |side: usize| ways[side].ahead(ways[side].ahead(self.own & origins[side]));
        let jumps_on = (landings(0) | landings(1)) & (origins[0] | origins[1]) != 0;
        let mut captures = count_both(self.own, origins);
        if jumps_on || self.own_kings() != 0 && self.own_kings() & self.jumpers() != 0 {
            captures = 0;
            self.for_each_capture(|_| captures += 1);
        }
        captures + select_unpredictable(compulsory_captures & (captures > 0), 0, self.count_steps())
    }

    #[inline(always)]
    pub(super) fn list_steps(&self, out: &mut MoveList<Move>) {
        self.for_each_heading(
            #[inline(always)]
            |heading, pieces| {
                for (from, direction) in departures(heading, pieces, self.step_origins(heading)) {
                    out.push(Move::step(from, direction.next(from)));
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn for_each_capture(&self, mut visit: impl FnMut(Move)) {
        let [left, right] = self.jump_origins(self.mover());
        self.for_each_heading(
            #[inline(always)]
            |heading, pieces| {
                for (from, direction) in departures(heading, pieces, self.jump_origins(heading)) {
                    let first = Move::step(from, from).jump(direction);
                    if self.own_kings() >> from & 1 == 1 {
                        self.jump_on(first, &Direction::ALL, &mut visit);
                    } else if (left | right) >> first.to() & 1 == 1 {
                        self.jump_on(first, &Direction::forwards(heading), &mut visit);
                    } else {
                        visit(first);
                    }
                }
            },
        );
    }

    /// Visits every way to finish the capture `so_far`. A man stops on the last row by itself,
    /// since it has no forward direction left.
    fn jump_on(&self, so_far: Move, directions: &[Direction], visit: &mut impl FnMut(Move)) {
        let (prey, free) = (self.enemy ^ so_far.captured(), self.free() | 1 << so_far.from());
        let mut is_finished = true;
        for &direction in directions {
            if direction.jump_origins(prey, free) >> so_far.to() & 1 == 1 {
                self.jump_on(so_far.jump(direction), directions, visit);
                is_finished = false;
            }
        }
        if is_finished {
            visit(so_far);
        }
    }
}

#[inline(always)]
fn count_both(pieces: Squares, [left, right]: [Squares; 2]) -> u32 {
    (pieces & left).count_ones() + (pieces & right).count_ones()
}

/// Each of `pieces` that is among the origins of a direction, with that direction.
///
/// No move starts on the row that it is heading for, so both sets fit in one word. One loop in
/// place of two saves a mispredicted branch.
#[inline(always)]
fn departures(
    heading: Player,
    pieces: Squares,
    [left, right]: [Squares; 2],
) -> impl Iterator<Item = (u32, Direction)> {
    let (skipped, ways) = (4 * heading as u32, Direction::forwards(heading));
    let both = (pieces & left) >> skipped | (pieces & right) >> skipped << 32;
    members(both).map(move |bit| (bit % 32 + skipped, ways[bit as usize / 32 % 2]))
}
