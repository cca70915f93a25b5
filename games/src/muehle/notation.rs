use plywise::plugin::Notation;
use plywise::{InputError, Player};

use super::board::{self, NAMES, Points, name, sorted_names};
use super::generation::Phase;
use super::position::{HAND, STONES, Side};
use super::{Move, Muehle, Position};

const EXPECTED: &str = "expected the mover, White's points, Black's points and the stones in \
    their hands, as in 'w a1,d1 b2,d5 7 7'";
const PLAYERS: [&str; 2] = ["White", "Black"];

/// Positions as `w a1,d1 b2,d5 7 7`. Reads Sanmill's FEN too.
pub(super) struct PointLists;

impl Notation<Muehle> for PointLists {
    fn write_position(&self, _: &Muehle, position: &Position) -> String {
        let [white, black] = Player::BOTH.map(|player| match position.side(player).stones() {
            0 => "-".to_owned(),
            stones => sorted_names(stones).join(","),
        });
        let [white_hand, black_hand] = Player::BOTH.map(|player| position.in_hand(player));
        let mover = ["w", "b"][position.mover.player().index()];
        format!("{mover} {white} {black} {white_hand} {black_hand}")
    }

    fn read_position(&self, _: &Muehle, text: &str) -> Result<Position, InputError> {
        let text = text.to_lowercase().split(',').map(str::trim).collect::<Vec<_>>().join(",");
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [rings, ref fields @ ..] if rings.contains('/') => read_sanmill(rings, fields),
            [mover, white, black, white_hand, black_hand] => {
                set_up(mover, [read_points(white)?, read_points(black)?], [white_hand, black_hand])
            }
            _ => Err(InputError::new(EXPECTED)),
        }
    }

    fn read_move(
        &self,
        game: &Muehle,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Vec<Move>, InputError> {
        let text = text.replace(|it: char| it.is_whitespace() || "-–—!?".contains(it), "");
        let mut parts = text.split(['x', '×']);
        let path = parts.next().unwrap_or_default();
        let (from, to) = match path.split_at_checked(2) {
            Some((from, to)) if to.len() == 2 => (read_point(from)?, read_point(to)?),
            _ => (HAND, read_point(path)?),
        };
        let removed = read_distinct(parts)?;
        let steps: Vec<Move> =
            legal.iter().copied().filter(|mv| (mv.from(), mv.to()) == (from, to)).collect();
        let Some(step) = steps.first() else {
            return Err(InputError::new(why_no_step(game, position, from, to)));
        };
        // Removals that are left out make the move ambiguous, and the error then lists them.
        let fits: Vec<Move> =
            steps.iter().copied().filter(|mv| removed & !mv.removed() == 0).collect();
        // Most programs remove one stone for two mills, so a second is never assumed.
        if let Some(fit) = fits.first().filter(|mv| removed != 0 && mv.removed() != removed) {
            return Err(InputError::new(format!(
                "it closes two mills, which remove two stones, as in {fit}; where they remove \
                 one, name the game muehle:double=1"
            )));
        } else if !fits.is_empty() {
            return Ok(fits);
        }
        Err(InputError::new(match (step.removals(), removed & !position.opponent.stones()) {
            (0, 0) => "it closes no mill".to_owned(),
            (1, 0) if removed.count_ones() > 1 => "it removes one stone only".to_owned(),
            (2, 0) if removed.count_ones() > 2 => "it removes two stones only".to_owned(),
            (_, 0) => "a stone in a mill is safe while others are in none".to_owned(),
            (_, strays) => format!("{} holds no enemy stone", name(strays.trailing_zeros())),
        }))
    }
}

fn why_no_step(game: &Muehle, position: &Position, from: u32, to: u32) -> String {
    let player = PLAYERS[position.mover.player().index()];
    match (game.phase(position.mover), from) {
        _ if position.free() >> to & 1 == 0 => format!("{} is taken", name(to)),
        (Phase::Placing, _) => format!("{player} must place the stones in hand first"),
        (_, HAND) => format!("{player} has no stone in hand"),
        _ if position.mover.stones() >> from & 1 == 0 => {
            format!("{player} has no stone on {}", name(from))
        }
        _ => format!("{} is not next to {}", name(to), name(from)),
    }
}

fn read_point(text: &str) -> Result<u32, InputError> {
    let found = NAMES.iter().position(|&name| name == text).map(|point| point as u32);
    found.ok_or_else(|| InputError::unknown("point", text, sorted_names(board::ALL)))
}

fn read_points(text: &str) -> Result<Points, InputError> {
    if matches!(text, "-" | "–" | "—") { Ok(0) } else { read_distinct(text.split(',')) }
}

fn read_distinct<'a>(mut names: impl Iterator<Item = &'a str>) -> Result<Points, InputError> {
    names.try_fold(0, |points, name| match 1 << read_point(name)? {
        point if points & point == 0 => Ok(points | point),
        _ => Err(InputError::new(format!("{name} is listed twice"))),
    })
}

/// Sanmill writes the rings in the order of our bits, then the mover, the phase, the action and
/// each side's stones on the board and in hand. What follows those is history.
fn read_sanmill(rings: &str, fields: &[&str]) -> Result<Position, InputError> {
    let is_board = rings.split('/').map(str::len).eq([8; 3]);
    let (true, &[mover, _, action, _, white_hand, _, black_hand, ..]) = (is_board, fields) else {
        return Err(InputError::new(format!(
            "Sanmill's FEN has three rings of 8 points and at least 7 more fields; or {EXPECTED}"
        )));
    };
    if action == "r" {
        return Err(InputError::new("it stands in the middle of a turn, before a removal"));
    }
    let mut stones = [0; 2];
    for (point, letter) in rings.chars().filter(|&letter| letter != '/').enumerate() {
        match letter {
            'o' => stones[0] |= 1 << point,
            '@' => stones[1] |= 1 << point,
            '*' => {}
            _ => return Err(InputError::unknown("stone", &letter.to_string(), ["O", "@", "*"])),
        }
    }
    set_up(mover, stones, [white_hand, black_hand])
}

fn set_up(mover: &str, stones: [Points; 2], hands: [&str; 2]) -> Result<Position, InputError> {
    let mover = match mover {
        "w" => Player::First,
        "b" => Player::Second,
        _ => return Err(InputError::unknown("mover", mover, ["w", "b"])),
    };
    if let Some(shared) = sorted_names(stones[0] & stones[1]).first() {
        return Err(InputError::new(format!("both players have a stone on {shared}")));
    }
    let side = |player: Player| read_side(player, stones[player.index()], hands[player.index()]);
    let position = Position { mover: side(mover)?, opponent: side(mover.opponent())? };
    if position.mover.material() < 3 && position.opponent.material() < 3 {
        return Err(InputError::new("both players have fewer than three stones"));
    }
    Ok(position)
}

fn read_side(player: Player, stones: Points, hand: &str) -> Result<Side, InputError> {
    let (name, on_board) = (PLAYERS[player.index()], stones.count_ones());
    match hand.parse::<u8>().map(u32::from) {
        Ok(in_hand) if on_board + in_hand <= STONES => Ok(Side::new(player, stones, in_hand)),
        Ok(in_hand) => Err(InputError::new(format!(
            "{name} has {on_board} stones on the board and {in_hand} in hand, but owns only {STONES}"
        ))),
        Err(_) => Err(InputError::new(format!(
            "{name}'s stones in hand cannot be {}; expected a number from 0 to {STONES}",
            InputError::quote(hand)
        ))),
    }
}
