//! Listing and counting moves, a direction at a time.

use plywise::MoveList;

use super::board::{Direction, Squares};
use super::{Move, Position};
use crate::bit_set::members;

impl Position {
    /// Visits each direction with the mover's pieces that may go that way.
    #[inline(always)]
    fn for_each_direction(&self, mut visit: impl FnMut(Direction, Squares)) {
        let [left, right] = Direction::forwards(self.mover());
        visit(left, self.own);
        visit(right, self.own);
        if self.own_kings() != 0 {
            let [left, right] = Direction::forwards(self.mover().opponent());
            visit(left, self.own_kings());
            visit(right, self.own_kings());
        }
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub(super) fn jumpers(&self) -> Squares {
        let mut jumpers = 0;
        self.for_each_direction(
            #[inline(always)]
            |direction, pieces| jumpers |= pieces & direction.jump_origins(self.enemy, self.free()),
        );
        jumpers
    }

    #[inline(always)]
    pub(super) fn can_move(&self) -> bool {
        let [left, right] = Direction::forwards(self.mover());
        (left.ahead(self.own) | right.ahead(self.own)) & self.free() != 0
            || self.count_steps() > 0
            || self.jumpers() != 0
    }

    #[inline(always)]
    pub(super) fn count_steps(&self) -> u32 {
        let mut steps = 0;
        self.for_each_direction(
            #[inline(always)]
            |direction, pieces| steps += (direction.ahead(pieces) & self.free()).count_ones(),
        );
        steps
    }

    #[inline(always)]
    pub(super) fn list_steps(&self, out: &mut MoveList<Move>) {
        self.for_each_direction(
            #[inline(always)]
            |direction, pieces| {
                for from in members(pieces & direction.behind(self.free())) {
                    out.push(Move::step(from, direction.next(from)));
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn count_captures(&self) -> u32 {
        // Nearly all captures are a man's single jump, and those are counted as sets.
        let [left, right] = Direction::forwards(self.mover());
        let origins = [left, right].map(|way| way.jump_origins(self.enemy, self.free()));
        let (to_left, to_right) = (self.own & origins[0], self.own & origins[1]);
        let landings = left.ahead(left.ahead(to_left)) | right.ahead(right.ahead(to_right));
        if landings & (origins[0] | origins[1]) | self.own_kings() & self.jumpers() == 0 {
            return to_left.count_ones() + to_right.count_ones();
        }
        let mut count = 0;
        self.for_each_capture(|_| count += 1);
        count
    }

    #[inline(always)]
    pub(super) fn for_each_capture(&self, mut visit: impl FnMut(Move)) {
        let forwards = Direction::forwards(self.mover());
        let [left, right] = forwards.map(|way| way.jump_origins(self.enemy, self.free()));
        self.for_each_direction(
            #[inline(always)]
            |direction, pieces| {
                for from in members(pieces & direction.jump_origins(self.enemy, self.free())) {
                    let first = Move::step(from, from).jump(direction);
                    if self.own_kings() >> from & 1 == 1 {
                        self.jump_on(first, &Direction::ALL, &mut visit);
                    } else if (left | right) >> first.to() & 1 == 1 {
                        self.jump_on(first, &forwards, &mut visit);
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
