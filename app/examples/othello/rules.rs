use std::fmt;

use plywise::{Game, MoveList, Outcome, Player};

pub struct Othello;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each player's discs, a bit for each square: a1 is bit 0, b1 bit 1, and h8 bit 63.
    pub discs: [u64; 2],
    pub mover: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Place(u8),
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::Place(square) => write!(f, "{}{}", char::from(b'a' + square % 8), square / 8 + 1),
            Move::Pass => write!(f, "pass"),
        }
    }
}

impl Game for Othello {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position { discs: [1 << 28 | 1 << 35, 1 << 27 | 1 << 36], mover: Player::First }
    }

    fn to_move(&self, position: &Position) -> Player {
        position.mover
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Move>) {
        let targets = position.targets(position.mover);
        out.extend((0..64).filter(|square| targets >> square & 1 == 1).map(Move::Place));
        if targets == 0 {
            out.push(Move::Pass);
        }
    }

    fn play(&self, position: &Position, mv: Move) -> Position {
        let Position { mut discs, mover } = *position;
        if let Move::Place(square) = mv {
            let flipped = position.flips(square);
            discs[mover.index()] |= flipped | 1 << square;
            discs[mover.opponent().index()] ^= flipped;
        }
        Position { discs, mover: mover.opponent() }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        if Player::BOTH.iter().any(|&player| position.targets(player) != 0) {
            return None;
        }
        Some(match position.discs.map(u64::count_ones) {
            [black, white] if black > white => Outcome::Win(Player::First),
            [black, white] if black < white => Outcome::Win(Player::Second),
            _ => Outcome::Draw,
        })
    }
}

/// For each direction: how far it rotates a square's bit, and the squares that it can lead to.
const DIRECTIONS: [(u32, u64); 8] = {
    let (not_a, not_h) = (0xfefe_fefe_fefe_fefe, 0x7f7f_7f7f_7f7f_7f7f);
    let (not_1, not_8) = (!0 << 8, !0 >> 8);
    [
        (1, not_a),
        (7, not_h & not_1),
        (8, not_1),
        (9, not_a & not_1),
        (55, not_h & not_8),
        (56, not_8),
        (57, not_a & not_8),
        (63, not_h),
    ]
};

/// The unbroken runs of `discs` that begin next to `from`, and the squares that follow them.
fn runs(from: u64, discs: u64, (bits, reachable): (u32, u64)) -> (u64, u64) {
    let step = |squares: u64| squares.rotate_left(bits) & reachable;
    let run = (0..6).fold(0, |run, _| step(from | run) & discs);
    (run, step(run) & !discs)
}

impl Position {
    /// The squares on which `player` could place a disc.
    pub fn targets(&self, player: Player) -> u64 {
        let (own, enemy) = (self.discs[player.index()], self.discs[player.opponent().index()]);
        DIRECTIONS.iter().fold(0, |targets, &way| targets | runs(own, enemy, way).1) & !own
    }

    /// The discs that the mover turns over by placing one on `square`.
    fn flips(&self, square: u8) -> u64 {
        let (own, enemy) =
            (self.discs[self.mover.index()], self.discs[self.mover.opponent().index()]);
        let lines = DIRECTIONS.iter().map(|&way| runs(1 << square, enemy, way));
        lines.filter(|&(_, end)| end & own != 0).fold(0, |flips, (run, _)| flips | run)
    }
}
