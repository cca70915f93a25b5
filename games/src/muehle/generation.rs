//! Listing and counting moves, a set of points at a time.

use plywise::MoveList;

use super::board::{self, Gaps, Points, anticlockwise, clockwise, inwards, outwards, removable};
use super::position::{HAND, Side};
use super::{Move, Muehle, Position};
use crate::bit_set::members;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Placing,
    Sliding,
    Flying,
}

/// Moves that are alike but for their target: all from the hand, all in one direction, or all
/// flights of one stone.
#[derive(Clone, Copy)]
pub(super) struct Group {
    origin: Origin,
    /// Where the moves end.
    pub targets: Points,
    /// Those of the targets on which a mill closes.
    pub closing: Points,
    /// Those of the targets on which two mills close.
    double: Points,
}

#[derive(Clone, Copy)]
enum Origin {
    Point(u32),
    /// The stone comes from this many steps clockwise of its target.
    AlongRing(u32),
    /// The stone comes from the point whose index is this much higher than its target's.
    AlongSpoke(i32),
}

impl Group {
    #[inline(always)]
    fn move_to(&self, to: u32) -> Move {
        let from = match self.origin {
            Origin::Point(from) => from,
            Origin::AlongRing(steps) => to & 24 | (to + steps) & 7,
            Origin::AlongSpoke(offset) => to.wrapping_add_signed(offset),
        };
        Move::new(from, to)
    }
}

/// The slides of `stones`. A stone leaves one of its target's two lines, so it can close only the
/// other.
#[inline(always)]
pub(super) fn slides(stones: Points, free: Points) -> [Group; 4] {
    let gaps = Gaps::of(stones);
    let group = |origin, reached: Points, gaps: Points| {
        let targets = reached & free;
        Group { origin, targets, closing: targets & gaps, double: 0 }
    };
    [
        group(Origin::AlongRing(7), clockwise(stones), gaps.spoke | gaps.ahead),
        group(Origin::AlongRing(1), anticlockwise(stones), gaps.spoke | gaps.behind),
        group(Origin::AlongSpoke(-8), outwards(stones), gaps.side),
        group(Origin::AlongSpoke(8), inwards(stones), gaps.side),
    ]
}

impl Muehle {
    #[inline(always)]
    pub(super) fn phase(&self, side: Side) -> Phase {
        if side.in_hand() > 0 {
            Phase::Placing
        } else if self.flying && side.stones().count_ones() == 3 {
            Phase::Flying
        } else {
            Phase::Sliding
        }
    }

    #[inline(always)]
    pub(super) fn for_each_group(&self, position: &Position, mut visit: impl FnMut(Group)) {
        let (stones, targets) = (position.mover.stones(), position.free());
        let anywhere = |from, others| {
            let gaps = Gaps::of(others);
            let double = if self.double_removal { gaps.double() & targets } else { 0 };
            Group { origin: Origin::Point(from), targets, closing: gaps.any() & targets, double }
        };
        match self.phase(position.mover) {
            Phase::Placing => visit(anywhere(HAND, stones)),
            Phase::Sliding => {
                // Spelt out, so that each direction's arithmetic is known at compile time.
                let [first, second, third, fourth] = slides(stones, targets);
                visit(first);
                visit(second);
                visit(third);
                visit(fourth);
            }
            Phase::Flying => {
                for from in members(stones) {
                    visit(anywhere(from, stones ^ 1 << from));
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn list_moves(&self, position: &Position, out: &mut MoveList<Move>) {
        self.for_each_group(
            position,
            #[inline(always)]
            |group| {
                list_closings(group, position.opponent.stones(), out);
                for to in members(group.targets ^ group.closing) {
                    out.push(group.move_to(to));
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn count(&self, position: &Position) -> u32 {
        let (mut quiet, mut single, mut double) = (0, 0, 0);
        self.for_each_group(
            position,
            #[inline(always)]
            |group| {
                quiet += (group.targets ^ group.closing).count_ones();
                single += (group.closing ^ group.double).count_ones();
                double += group.double.count_ones();
            },
        );
        let enemy = position.opponent.stones();
        let pairs = if double > 0 { removable_pairs(enemy).count().max(1) as u32 } else { 0 };
        quiet + single * removable(enemy).count_ones().max(1) + double * pairs
    }

    /// A move that closes one mill and removes a stone, if there is one.
    #[inline(always)]
    pub(super) fn any_removal(&self, position: &Position) -> Option<Move> {
        let (enemy, mut found) = (position.opponent.stones(), None);
        self.for_each_group(
            position,
            #[inline(always)]
            |group| {
                if let Some(to) = members(group.closing & !group.double).next() {
                    found = Some(group.move_to(to));
                }
            },
        );
        Some(found?.removing(members(removable(enemy)).next()?))
    }
}

/// Adds the moves of `group` that close a mill, once for each choice of removals.
#[inline(always)]
pub(super) fn list_closings(group: Group, enemy: Points, out: &mut MoveList<Move>) {
    for to in members(group.closing) {
        let mv = group.move_to(to);
        if enemy == 0 {
            out.push(mv);
        } else if group.double >> to & 1 == 1 && enemy.count_ones() > 1 {
            list_double_removals(mv, enemy, out);
        } else {
            for point in members(removable(enemy)) {
                out.push(mv.removing(point));
            }
        }
    }
}

#[cold]
fn list_double_removals(mv: Move, enemy: Points, out: &mut MoveList<Move>) {
    out.extend(removable_pairs(enemy).map(|(one, other)| mv.removing_both(one, other)));
}

/// The pairs of stones that can be removed in at least one order, each once.
fn removable_pairs(enemy: Points) -> impl Iterator<Item = (u32, u32)> {
    let in_order = move |first: u32, second: u32| {
        removable(enemy) >> first & 1 == 1 && removable(enemy ^ 1 << first) >> second & 1 == 1
    };
    members(enemy)
        .flat_map(move |one| {
            members(enemy & board::ALL << (one + 1)).map(move |other| (one, other))
        })
        .filter(move |&(one, other)| in_order(one, other) || in_order(other, one))
}
