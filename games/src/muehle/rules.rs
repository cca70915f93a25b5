use plywise::game::{DrawRules, Noise, Progress, portable_hash};
use plywise::{Game, MoveList, Outcome, Player};

use super::board::{Gaps, SYMMETRIES, in_mills, neighbours};
use super::generation::{Phase, list_closings};
use super::position::{HAND, STONES, Side};
use super::{Move, Position};
use crate::draw_options::name_with_options;

/// The rules of Mühle.
///
/// ```
/// use plywise_games::muehle::Muehle;
///
/// // As Gasser solved it.
/// let game = Muehle::new().double_removal(false).move_limit(0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Muehle {
    pub(super) flying: bool,
    pub(super) double_removal: bool,
    pub(super) move_limit: u32,
    pub(super) repetition: u32,
    pub(super) placing_counts: bool,
}

impl Muehle {
    /// The standard rules: three stones fly, two mills at once remove two stones, and 60 plies
    /// without a mill are a draw.
    pub fn new() -> Self {
        Self {
            flying: true,
            double_removal: true,
            move_limit: 60,
            repetition: 0,
            placing_counts: true,
        }
    }

    /// Whether a player with three stones left may move to any free point.
    #[must_use]
    pub fn flying(self, flying: bool) -> Self {
        Self { flying, ..self }
    }

    /// Whether closing two mills at once removes two stones rather than one.
    #[must_use]
    pub fn double_removal(self, double_removal: bool) -> Self {
        Self { double_removal, ..self }
    }

    /// A draw after this many plies without a mill; 0 for never.
    #[must_use]
    pub fn move_limit(self, plies: u32) -> Self {
        Self { move_limit: plies, ..self }
    }

    /// Whether placing a stone counts towards the move limit. In Sanmill it does not.
    #[must_use]
    pub fn placing_counts(self, placing_counts: bool) -> Self {
        Self { placing_counts, ..self }
    }

    /// A draw when a position stands this many times; 0 for never.
    #[must_use]
    pub fn repetition(self, occurrences: u32) -> Self {
        Self { repetition: occurrences, ..self }
    }

    pub(super) fn name(&self) -> String {
        let options = |game: &Self| {
            [
                format!("flying={}", if game.flying { "on" } else { "off" }),
                format!("double={}", if game.double_removal { 2 } else { 1 }),
                format!("draw={}", game.move_limit),
                format!("repetition={}", game.repetition),
                format!("placing={}", if game.placing_counts { "counts" } else { "free" }),
            ]
        };
        name_with_options("muehle", &options(self), &options(&Self::new()))
    }
}

impl Default for Muehle {
    fn default() -> Self {
        Self::new()
    }
}

impl Game for Muehle {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        let [mover, opponent] = Player::BOTH.map(|player| Side::new(player, 0, STONES));
        Position { mover, opponent }
    }

    fn same_rules(&self, other: &Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn to_move(&self, position: &Position) -> Player {
        position.mover.player()
    }

    #[inline(always)]
    fn moves(&self, position: &Position, out: &mut MoveList<Move>) {
        self.list_moves(position, out);
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Position {
        position.after(mv)
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let Position { mover, opponent } = *position;
        if opponent.material() < 3 {
            return Some(Outcome::Win(mover.player()));
        }
        let is_blocked = || {
            self.phase(mover) == Phase::Sliding && neighbours(mover.stones()) & position.free() == 0
        };
        (mover.material() < 3 || is_blocked()).then_some(Outcome::Win(opponent.player()))
    }

    #[inline(always)]
    fn draw_rules(&self) -> DrawRules {
        DrawRules::NONE.move_limit(self.move_limit).repetition(self.repetition)
    }

    #[inline(always)]
    fn progress(&self, position: &Position, mv: Move) -> Progress {
        let closes_mill = match position.opponent.stones() {
            0 => in_mills(position.after(mv).opponent.stones()) >> mv.to() & 1 == 1,
            _ => mv.removals() > 0,
        };
        match (closes_mill, mv.from()) {
            (true, _) => Progress::ResetsCounter,
            (false, HAND) if self.placing_counts => Progress::Irreversible,
            (false, HAND) => Progress::ResetsCounter,
            (false, _) => Progress::Reversible,
        }
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        portable_hash(&position.packed())
    }

    #[inline(always)]
    fn exact_key(&self, position: &Position) -> Option<u128> {
        Some(position.without_colours().into())
    }

    fn symmetries(&self, position: &Position, out: &mut Vec<Position>) {
        out.extend((1..SYMMETRIES).map(|symmetry| position.image(symmetry)));
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> usize {
        self.count(position) as usize
    }

    #[inline(always)]
    fn move_priority(&self, position: &Position, mv: Move) -> i32 {
        // Where a stone can go to any point, every open mill is a threat that forces a reply.
        let after = position.after(mv);
        let threats =
            |side: Side| (Gaps::of(side.stones()).any() & after.free()).count_ones() as i32;
        let pressure = match self.phase(position.mover) {
            // A single threat is soon blocked, and putting it first weakens a selective search.
            Phase::Placing => {
                10 * i32::from(threats(after.opponent) > 1) - 20 * threats(after.mover)
            }
            Phase::Sliding => 0,
            Phase::Flying => 50 * threats(after.opponent),
        };
        300 * mv.removals() as i32 + pressure
    }

    #[inline(always)]
    fn noisy_moves(&self, position: &Position, out: &mut MoveList<Move>) -> Noise {
        let enemy = position.opponent.stones();
        if enemy != 0 {
            self.for_each_group(
                position,
                #[inline(always)]
                |group| list_closings(group, enemy, out),
            );
        }
        Noise::Optional
    }

    #[inline(always)]
    fn winning_move(&self, position: &Position) -> Option<Move> {
        if position.opponent.material() == 3 { self.any_removal(position) } else { None }
    }

    /// With three stones left, a threatened mill must be blocked, or a stone removed.
    #[inline(always)]
    fn safe_moves(&self, position: &Position, out: &mut MoveList<Move>) {
        self.list_moves(position, out);
        if position.mover.material() == 3 && position.mover.in_hand() == 0 {
            let passed = Position { mover: position.opponent, opponent: position.mover };
            let mut threats = 0;
            self.for_each_group(&passed, |group| threats |= group.closing);
            let defends = |mv: &Move| mv.removals() > 0 || threats >> mv.to() & 1 == 1;
            if threats != 0 && out.iter().any(defends) {
                out.retain(|mv| defends(mv));
            }
        }
    }
}
