//! Where a comment or a variation ends. One that is left open must not swallow the next record.

use super::tags::starts_tag;
use super::words::{ends_with_result, has_digit, starts_game};
use super::{MAX_NESTING, MAX_TOKEN_BYTES};

pub(super) fn left_open(what: &str) -> String {
    format!("a {what} is not closed within its record or within {} KiB", MAX_TOKEN_BYTES >> 10)
}

/// The length of the comment that `text` starts with, braces included.
pub(super) fn comment_length(text: &str) -> Result<usize, String> {
    let first_end = text.find('}').ok_or_else(|| left_open("comment"))? + 1;
    let Some(inner @ 1..) = text[..first_end].rfind('{') else { return Ok(first_end) };
    if text[..inner].lines().any(starts_tag) {
        return Err(left_open("comment"));
    }
    // The standard does not nest comments, but some people do.
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' if depth == MAX_NESTING => break,
            b'{' => depth += 1,
            b'}' if depth == 1 => return Ok(at + 1),
            b'}' => depth -= 1,
            b'\n' if starts_tag(&text[at + 1..]) => break,
            _ => {}
        }
    }
    if text[..inner].lines().any(starts_game) { Err(left_open("comment")) } else { Ok(first_end) }
}

/// The length of the variation that `text` starts with, parentheses included.
pub(super) fn variation_length(text: &str) -> Result<usize, String> {
    let (mut depth, mut at) = (0, 0);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            b'(' if depth == MAX_NESTING => {
                return Err(format!("variations are nested more than {MAX_NESTING} deep"));
            }
            b'(' => depth += 1,
            b')' if depth == 1 => return Ok(at + 1),
            b')' => depth -= 1,
            b'{' => at += comment_length(&text[at..])? - 1,
            b'\n' if starts_tag(&text[at + 1..]) => break,
            _ => {}
        }
        at += 1;
    }
    Err(left_open("variation"))
}

/// Whether the `text` of a variation runs from the end of one game into another. Without tags, a
/// result is enough to end a game.
pub(super) fn spans_games(text: &str, is_tagged: bool) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines().zip(lines().skip(1)).any(|(line, next)| {
        let ends_with_move = line.split_whitespace().next_back().is_some_and(has_digit);
        match ends_with_result(line) {
            true => starts_game(next) || !is_tagged && !next.starts_with(['(', ')', '{']),
            false => starts_game(next) && ends_with_move,
        }
    })
}
