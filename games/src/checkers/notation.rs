use plywise::plugin::Notation;
use plywise::{InputError, Player};

use super::board::{CROWNING, Squares, bit_of, coordinates, number_of};
use super::{Checkers, Move, Position};
use crate::bit_set::members;

const EXPECTED: &str = "expected the mover and each side's squares, as in 'W:WK19,23:B12,K28'";
const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// Positions as the FEN of Portable Draughts Notation: `W:WK19,K23:B12,K28`.
pub(super) struct Fen;

pub(super) fn fen(position: &Position) -> String {
    let [black, white] = Player::BOTH.map(|player| {
        let squares = members(position.pieces(player)).map(number_of);
        let crown = |square| if position.is_king(square) { "K" } else { "" };
        squares.map(|square| format!("{}{square}", crown(square))).collect::<Vec<_>>().join(",")
    });
    format!("{}:W{white}:B{black}", ["B", "W"][position.mover().index()])
}

impl Notation<Checkers> for Fen {
    fn write_position(&self, _: &Checkers, position: &Position) -> String {
        fen(position)
    }

    fn read_position(&self, _: &Checkers, text: &str) -> Result<Position, InputError> {
        let text = text.to_lowercase().replace(char::is_whitespace, "");
        let ([mover, one, other], _) = fields(&text).ok_or_else(|| InputError::new(EXPECTED))?;
        let mover = match mover {
            "b" => Player::First,
            "w" => Player::Second,
            _ => return Err(InputError::unknown("mover", mover, ["B", "W"])),
        };
        let list = |colour| [one, other].into_iter().find_map(|field| field.strip_prefix(colour));
        let (Some(black), Some(white)) = (list('b'), list('w')) else {
            return Err(InputError::new(format!(
                "one list must start with W, one with B; {EXPECTED}"
            )));
        };
        let ((black, black_kings), (white, white_kings)) =
            (read_pieces(black)?, read_pieces(white)?);
        if let Some(shared) = members(black & white).map(number_of).next() {
            return Err(InputError::new(format!("both players have a piece on {shared}")));
        }
        if black | white == 0 {
            return Err(InputError::new("the board is empty"));
        }
        let kings = black_kings | white_kings | black & CROWNING[0] | white & CROWNING[1];
        let (own, enemy) = if mover == Player::First { (black, white) } else { (white, black) };
        Ok(Position::new(mover, own, enemy, kings))
    }

    fn position_warnings(&self, _: &Checkers, text: &str) -> Vec<String> {
        let text = text.to_lowercase().replace(char::is_whitespace, "");
        let Some(([_, lists @ ..], counters)) = fields(&text) else { return Vec::new() };
        let mut warnings = Vec::new();
        for (crowning, (letter, name)) in CROWNING.iter().zip([('b', "Black"), ('w', "White")]) {
            let list = lists.iter().find_map(|list| list.strip_prefix(letter));
            let (pieces, kings) = list.and_then(|list| read_pieces(list).ok()).unwrap_or_default();
            warnings.extend(members(pieces & !kings & crowning).map(number_of).map(|square| {
                format!(
                    "{name}'s man on {square} is crowned, since the set-up puts it on the last row"
                )
            }));
        }
        if counters.iter().any(|counter| !matches!(*counter, "h0" | "f1")) {
            warnings
                .push("the set-up's move counters are passed over, so counting starts anew".into());
        }
        warnings
    }

    fn read_move(
        &self,
        _: &Checkers,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Vec<Move>, InputError> {
        let squares = read_route(text)?;
        let [from, ref between @ .., to] = squares[..] else {
            return Err(InputError::new("expected two squares or more, as in 11-15 or 22x15x6"));
        };
        let same_ends = |mv: &Move| (mv.from(), mv.to()) == (bit_of(from), bit_of(to));
        let mut fits: Vec<Move> = legal.iter().copied().filter(same_ends).collect();
        fits.retain(|mv| {
            let route = mv.route();
            let mut passed = route[1..route.len() - 1].iter();
            between.iter().all(|square| passed.any(|landing| landing == square))
        });
        if let Some(&in_full) = fits.iter().find(|mv| mv.route() == squares) {
            return Ok(vec![in_full]);
        }
        if !fits.is_empty() {
            return Ok(fits);
        }
        let player = ["Black", "White"][position.mover().index()];
        Err(InputError::new(if position.owner(from) != Some(position.mover()) {
            format!("{player} has no piece on {from}")
        } else if legal.iter().any(|mv| mv.route().starts_with(&squares)) {
            "a capture must run to its end".to_owned()
        } else if legal.iter().all(|mv| mv.captures() > 0) {
            format!("{player} must capture")
        } else if position.owner(to).is_some() {
            format!("{to} is taken")
        } else {
            format!("the piece on {from} cannot go to {to}")
        }))
    }
}

/// The mover and the two lists of a FEN in lower case, and any move counters, as in `:h0:f1`.
fn fields(text: &str) -> Option<([&str; 3], Vec<&str>)> {
    let fields: Vec<&str> = text.trim_end_matches(['.', ':']).split(':').collect();
    let (main, counters) = fields.split_first_chunk()?;
    let is_counter = |field: &&str| field.trim_start_matches(['h', 'f']).parse::<u32>().is_ok();
    counters.iter().all(is_counter).then(|| (*main, counters.to_vec()))
}

/// The pieces and the kings in a list such as `k3,9-12`.
pub(super) fn read_pieces(list: &str) -> Result<(Squares, Squares), InputError> {
    let (mut pieces, mut kings) = (0, 0);
    for item in list.split(',').filter(|item| !item.is_empty()) {
        let range = item.strip_prefix('k').unwrap_or(item);
        let (first, last) = range.split_once(DASHES).unwrap_or((range, range));
        let (first, last) = (read_square(first)?, read_square(last.trim_start_matches('k'))?);
        if first > last {
            return Err(InputError::new(format!("the range {first}-{last} runs backwards")));
        }
        for number in first..=last {
            let square: Squares = 1 << bit_of(number);
            if pieces & square != 0 {
                return Err(InputError::new(format!("square {number} is listed twice")));
            }
            pieces |= square;
            kings |= if item.starts_with('k') { square } else { 0 };
        }
    }
    Ok((pieces, kings))
}

/// The squares of a move, whatever separates them. Algebraic ones need no separator.
fn read_route(text: &str) -> Result<Vec<u32>, InputError> {
    let separates = |it: char| it.is_whitespace() || DASHES.contains(&it) || "x×:".contains(it);
    let mut squares = Vec::new();
    for word in text.split(separates).filter(|word| !word.is_empty()) {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            squares.push(read_square(word)?);
        } else {
            for name in word.split_inclusive(|it: char| it.is_ascii_digit()) {
                squares.push(read_square(name)?);
            }
        }
    }
    Ok(squares)
}

/// A number, or an algebraic name with White at the bottom: `a1` is 29.
fn read_square(text: &str) -> Result<u32, InputError> {
    let number = match *text.as_bytes() {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
            let place = (u32::from(file - b'a'), u32::from(b'8' - rank));
            (1..=32).find(|&number| coordinates(number) == place)
        }
        _ => text.parse().ok().filter(|number| (1..=32).contains(number)),
    };
    number.ok_or_else(|| {
        let text = InputError::quote(text);
        InputError::new(format!(
            "{text} is no square; expected 1 to 32, or a dark one from a1 to h8"
        ))
    })
}
