//! What a word between the brackets of a record can be.

use super::Ply;
use crate::{Outcome, Player};

pub(super) const MARKS: [char; 3] = ['!', '?', '*'];
/// PDN's result of a game that both players lost.
pub(super) const DOUBLE_FORFEIT: &str = "0-0";
const DASHES: [char; 7] = ['‐', '‑', '‒', '–', '—', '―', '−'];

/// Spaces, and what stands between files that were joined: byte-order marks and Ctrl-Z.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub(super) fn ends_word(letter: char) -> bool {
    is_blank(letter) || matches!(letter, '{' | '}' | '(' | ')' | '[' | ']' | ',' | ';' | '$')
}

pub(super) fn with_plain_dashes(word: &str) -> String {
    if word.is_ascii() { word.to_owned() } else { word.replace(DASHES, "-") }
}

/// The length of the move number that `word` starts with: `12.`, `12...` or dots alone.
pub(super) fn number_length(word: &str) -> usize {
    let dots = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = dots.trim_start_matches(['.', '…']);
    if rest.len() == dots.len() { 0 } else { word.len() - rest.len() }
}

/// The result that `word` states, if it is one. Draughts players give two points for a win.
pub(super) fn read_result(word: &str) -> Option<Option<Outcome>> {
    match word {
        "1-0" | "2-0" | "1:0" => Some(Some(Outcome::Win(Player::First))),
        "0-1" | "0-2" | "0:1" => Some(Some(Outcome::Win(Player::Second))),
        "1/2-1/2" | "½-½" | "1/2" | "1-1" | "0.5-0.5" => Some(Some(Outcome::Draw)),
        "*" | DOUBLE_FORFEIT => Some(None),
        _ => None,
    }
}

/// A result such as `1 - 0` that starts with `word`, and how much of `rest` belongs to it.
pub(super) fn spaced_result(word: &str, rest: &str) -> Option<(String, usize)> {
    let after_dash =
        rest.strip_prefix(' ')?.strip_prefix(|it| it == '-' || DASHES.contains(&it))?;
    let tail = after_dash.strip_prefix(' ')?;
    let second = tail.split(ends_word).next()?;
    let result = Some(format!("{word}-{second}")).filter(|text| read_result(text).is_some())?;
    Some((result, rest.len() - tail.len() + second.len()))
}

pub(super) fn write_result(result: Option<Outcome>) -> &'static str {
    match result {
        Some(Outcome::Win(Player::First)) => "1-0",
        Some(Outcome::Win(Player::Second)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

/// Whether the move `text` is read as itself, and not as part of a record's syntax.
pub(super) fn is_plain(text: &str) -> bool {
    let is_special =
        |letter: char| ends_word(letter) || letter.is_control() || DASHES.contains(&letter);
    !(text.is_empty()
        || text.contains(is_special)
        || text.starts_with(['%', '#', '"'])
        || text.ends_with(MARKS)
        || number_length(text) > 0
        || read_result(text.trim_end_matches('.')).is_some()
        || text.ends_with('.'))
}

pub(super) fn is_prose(word: &Ply) -> bool {
    word.text.chars().filter(|letter| letter.is_alphabetic()).count() >= 3
}

pub(super) fn has_digit(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
}

/// Whether `words` are a sentence, and not a mistyped move or one such as `pass`.
pub(super) fn is_sentence(words: &[Ply]) -> bool {
    let is_capitalised = words.first().is_some_and(|it| it.text.starts_with(char::is_uppercase));
    let with_digits = words.iter().filter(|word| has_digit(&word.text)).count();
    (is_capitalised || words.len() > 2) && 2 * with_digits < words.len()
}

/// `word` with `9` for each digit and `a` for each letter.
pub(super) fn shape(word: &str) -> String {
    let kind = |letter: char| match letter {
        '0'..='9' => '9',
        _ if letter.is_alphabetic() => 'a',
        _ => letter,
    };
    word.chars().map(kind).collect()
}

pub(super) fn ends_with_result(line: &str) -> bool {
    let last_word = line.split_whitespace().next_back().unwrap_or_default();
    read_result(&with_plain_dashes(last_word)).is_some()
}

/// Whether `line` starts with the first move number.
pub(super) fn starts_game(line: &str) -> bool {
    line.trim_start_matches([' ', '\t'])
        .strip_prefix("1.")
        .is_some_and(|rest| !rest.starts_with('.'))
}

/// `text` with single spaces between its words.
pub(super) fn on_one_line(text: &str) -> String {
    let words = text.split(|letter: char| is_blank(letter) || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
