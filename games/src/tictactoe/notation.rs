use plywise::plugin::Notation;
use plywise::{InputError, Player};

use super::rules::{cell_at, cell_name, has_line};
use super::{Move, Position, TicTacToe};

const LETTERS: [char; 2] = ['O', 'X'];
const EXPECTED: &str = "expected rows from the top, the mover and the swaps left for O and X, as in 'O../.X./... O 0 0'";

/// Positions as `O../.X./... O 1 1`.
pub(super) struct Diagram;

impl Notation<TicTacToe> for Diagram {
    fn write_position(&self, _: &TicTacToe, position: &Position) -> String {
        let letter = |player: Player| LETTERS[player.index()];
        let rows = [0, 1, 2].map(|row| {
            (0..3).map(|column| position.owner(column, row).map_or('.', letter)).collect::<String>()
        });
        let [o, x] = position.swaps;
        format!("{} {} {o} {x}", rows.join("/"), letter(position.mover))
    }

    fn read_position(&self, game: &TicTacToe, text: &str) -> Result<Position, InputError> {
        let (rows, mover, swaps) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [rows, mover] => (rows, mover, [game.swaps; 2]),
            [rows, mover, o, x] => (rows, mover, [read_swaps(game, o)?, read_swaps(game, x)?]),
            _ => return Err(InputError::new(EXPECTED)),
        };
        let Some(mover) = mover.parse().ok().and_then(player_of) else {
            return Err(InputError::unknown("mover", mover, LETTERS));
        };
        let position = Position { marks: read_marks(rows)?, swaps, mover };
        if position.marks.into_iter().all(has_line) {
            return Err(InputError::new("both players have three in a line"));
        }
        Ok(position)
    }

    fn read_move(
        &self,
        _: &TicTacToe,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Vec<Move>, InputError> {
        let Some(mv) = parse_move(text) else {
            return Err(InputError::new(
                "expected a cell from a1 to c3, or its column and row from 0 to 2",
            ));
        };
        if legal.contains(&mv) {
            return Ok(vec![mv]);
        }
        let (name, is_enemy) = (cell_name(mv.cell()), position.sides().1 >> mv.cell() & 1 == 1);
        Err(InputError::new(if !mv.is_swap() {
            format!("{name} is taken")
        } else if position.swaps_left(position.mover) == 0 {
            format!("{} has no swap left", LETTERS[position.mover.index()])
        } else if is_enemy {
            "a swap may not complete a line".to_owned()
        } else {
            format!("{name} holds no enemy mark to swap")
        }))
    }
}

fn player_of(letter: char) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| LETTERS[player.index()].eq_ignore_ascii_case(&letter))
}

fn read_swaps(game: &TicTacToe, text: &str) -> Result<u8, InputError> {
    text.parse().ok().filter(|&swaps| swaps <= game.swaps).ok_or_else(|| {
        let (text, most) = (InputError::quote(text), game.swaps);
        InputError::new(format!("swaps left cannot be {text}: these rules give each player {most}"))
    })
}

fn read_marks(text: &str) -> Result<[u16; 2], InputError> {
    let rows: Vec<&str> = text.split('/').collect();
    if rows.len() != 3 || rows.iter().any(|row| row.chars().count() != 3) {
        return Err(InputError::new(format!("the board is not 3 rows of 3 cells; {EXPECTED}")));
    }
    let mut marks = [0; 2];
    for (letter, index) in rows.concat().chars().zip(0..) {
        match player_of(letter).zip(cell_at(index % 3, index / 3)) {
            Some((player, cell)) => marks[player.index()] |= 1 << cell,
            None if letter == '.' => {}
            None => return Err(InputError::unknown("mark", &letter.to_string(), ["O", "X", "."])),
        }
    }
    Ok(marks)
}

/// Reads `b2` and `b2s`, and `X Y` and `X Y C` with the row counted from the top.
fn parse_move(text: &str) -> Option<Move> {
    let (cell, suffix) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [word] => {
            let cell = (0..9).find(|&cell| word.starts_with(cell_name(cell)))?;
            (cell, &word[2..])
        }
        [column, row] => (cell_at(column.parse().ok()?, row.parse().ok()?)?, ""),
        [column, row, suffix] => (cell_at(column.parse().ok()?, row.parse().ok()?)?, suffix),
        _ => return None,
    };
    matches!(suffix, "" | "s" | "c").then(|| Move::new(cell, !suffix.is_empty()))
}
