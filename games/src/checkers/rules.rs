use plywise::game::{DrawRules, Noise, Progress, portable_hash};
use plywise::{Game, MoveList, Outcome, Player};

use super::board::{CROWNING, span};
use super::{Move, Position};
use crate::draw_options::name_with_options;

/// The rules of checkers.
///
/// ```
/// use plywise_games::checkers::Checkers;
///
/// let casual = Checkers::new().compulsory_captures(false).repetition(0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkers {
    pub(super) compulsory_captures: bool,
    pub(super) move_limit: u32,
    pub(super) repetition: u32,
}

impl Checkers {
    /// The standard rules: captures are compulsory, and a third occurrence or 80 plies without
    /// progress are a draw.
    pub fn new() -> Self {
        Self { compulsory_captures: true, move_limit: 80, repetition: 3 }
    }

    /// Whether a player who can capture must. A capture that is begun always runs to its end.
    #[must_use]
    pub fn compulsory_captures(self, compulsory_captures: bool) -> Self {
        Self { compulsory_captures, ..self }
    }

    /// A draw after this many plies with no capture and no move of a man; 0 for never.
    #[must_use]
    pub fn move_limit(self, plies: u32) -> Self {
        Self { move_limit: plies, ..self }
    }

    /// A draw when a position stands this many times; 0 for never.
    #[must_use]
    pub fn repetition(self, occurrences: u32) -> Self {
        Self { repetition: occurrences, ..self }
    }

    pub(super) fn name(&self) -> String {
        let options = |game: &Self| {
            let duty = if game.compulsory_captures { "compulsory" } else { "optional" };
            [
                format!("captures={duty}"),
                format!("draw={}", game.move_limit),
                format!("repetition={}", game.repetition),
            ]
        };
        name_with_options("checkers", &options(self), &options(&Self::new()))
    }
}

impl Default for Checkers {
    fn default() -> Self {
        Self::new()
    }
}

impl Game for Checkers {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position::new(Player::First, span(1, 12), span(21, 32), 0)
    }

    fn same_rules(&self, other: &Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn to_move(&self, position: &Position) -> Player {
        position.mover()
    }

    #[inline(always)]
    fn moves(&self, position: &Position, out: &mut MoveList<Move>) {
        if self.noisy_moves(position, out) == Noise::Optional {
            position.list_steps(out);
        }
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Position {
        position.after(mv)
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        (!position.can_move()).then_some(Outcome::Win(position.mover().opponent()))
    }

    #[inline(always)]
    fn draw_rules(&self) -> DrawRules {
        DrawRules::NONE.move_limit(self.move_limit).repetition(self.repetition)
    }

    #[inline(always)]
    fn progress(&self, position: &Position, mv: Move) -> Progress {
        let is_king_step = mv.captured() == 0 && position.own_kings() >> mv.from() & 1 == 1;
        if is_king_step { Progress::Reversible } else { Progress::ResetsCounter }
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        portable_hash(&position.packed())
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> usize {
        position.count_moves(self.compulsory_captures) as usize
    }

    #[inline(always)]
    fn move_priority(&self, position: &Position, mv: Move) -> i32 {
        let kings_taken = (mv.captured() & position.crowned()).count_ones();
        let crowns =
            (CROWNING[0] | CROWNING[1]) >> mv.to() & !(position.crowned() >> mv.from()) & 1;
        (70 * mv.captures() + 30 * kings_taken + 20 * crowns as u32) as i32
    }

    #[inline(always)]
    fn noisy_moves(&self, position: &Position, out: &mut MoveList<Move>) -> Noise {
        if position.jumpers() == 0 {
            return Noise::Optional;
        }
        position.for_each_capture(
            #[inline(always)]
            |mv| out.push(mv),
        );
        if self.compulsory_captures { Noise::Forced } else { Noise::Optional }
    }
}
