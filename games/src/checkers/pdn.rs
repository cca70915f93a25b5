//! Portable Draughts Notation, which all kinds of draughts share.

use plywise::Player;
use plywise::record::{Dialect, Note, Record, Tags};

use super::board::{CROWNING, number_of};
use super::notation::read_pieces;
use crate::bit_set::members;
use crate::spaced_moves;

const ENGLISH: &str = "21";
const INTERNATIONAL: &str = "international draughts (10x10)";

/// Each `GameType`, a word by which a `Variant` tag names it, and its name.
const GAME_TYPES: [(&str, &str, &str); 15] = [
    ("0", "chess", "chess"),
    ("20", "international", INTERNATIONAL),
    ("22", "italian", "Italian draughts"),
    ("23", "pool", "pool checkers"),
    ("24", "spanish", "Spanish draughts"),
    ("25", "russian", "Russian draughts"),
    ("26", "brazilian", "Brazilian draughts"),
    ("27", "canadian", "Canadian draughts (12x12)"),
    ("28", "portuguese", "Portuguese draughts"),
    ("29", "czech", "Czech draughts"),
    ("30", "turkish", "Turkish draughts"),
    ("31", "thai", "Thai draughts"),
    ("40", "frisian", "Frisian draughts (10x10)"),
    ("41", "spantsiretti", "Spantsiretti draughts (10x8)"),
    (ENGLISH, "english", "checkers"),
];

pub(super) struct Pdn;

impl Dialect for Pdn {
    fn extension(&self) -> &str {
        "pdn"
    }

    fn declared_game(&self, tags: &Tags) -> Option<String> {
        let number = tags.get("GameType").and_then(|text| text.split(',').next()).map(str::trim);
        let variant = tags.get("Variant").unwrap_or_default().to_lowercase();
        if ["anti", "give", "suicide", "losing"].iter().any(|word| variant.contains(word)) {
            return Some("giveaway checkers".to_owned());
        }
        let by_number = GAME_TYPES.iter().find(|kind| Some(kind.0) == number);
        let by_word = || GAME_TYPES.iter().find(|kind| variant.contains(kind.1));
        by_number.or_else(by_word).map(|kind| kind.2.to_owned())
    }

    fn import(&self, record: &mut Record) {
        spaced_moves::join(record);
        split_off_prose(record);
        drop_undotted_numbers(record);
        comment_closing_words(record);
        if let Some(fen) = &mut record.position {
            // Some programs add the move counters, as in `:H0:F1`.
            *fen = fen.split(':').take(3).collect::<Vec<_>>().join(":");
            record.warnings.extend(uncrowned_men(fen));
        }
        if let Some(other) = undeclared_game(record) {
            record.refuse_as(other);
        }
    }

    fn export(&self, tags: &mut Tags) {
        tags.set("GameType", ENGLISH);
    }
}

/// Many files have no `GameType`, but their set-up or first move gives them away.
fn undeclared_game(record: &Record) -> Option<&'static str> {
    let numbers = |text: &str| -> Vec<u32> {
        text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
    };
    if let Some(fen) = &record.position {
        return numbers(fen)
            .iter()
            .any(|square| (33..=50).contains(square))
            .then_some(INTERNATIONAL);
    }
    let first = record.plies.first()?.text.as_bytes();
    match (&numbers(&record.plies[0].text)[..], first) {
        ([31..=35, 26..=30], _) => Some(INTERNATIONAL),
        _ if record.tags.get("GameType").is_some() => None,
        ([21..=24, 17..=20], _) => Some("Italian or other draughts in which White starts"),
        ([3, 4], [b'a'..=b'h' | b'A'..=b'H', ..]) => {
            Some("Russian or other draughts in which White starts")
        }
        _ => None,
    }
}

/// In `8-11Red lost on time`, makes a comment of all that follows the move.
fn split_off_prose(record: &mut Record) {
    let is_digit = |letter: char| letter.is_ascii_digit();
    for ply in record.plies.iter_mut().filter(|ply| !ply.text.ends_with(is_digit)) {
        let after_square = |&at: &usize| {
            let rest = ply.text[at..].trim_start_matches(['!', '?', '.']);
            rest.chars().take(3).take_while(|letter| letter.is_alphabetic()).count() == 3
        };
        let mut ends = ply.text.match_indices(is_digit).map(|(at, _)| at + 1).skip(1);
        if let Some(end) = ends.find(after_square) {
            ply.notes.insert(0, Note::Comment(ply.text.split_off(end)));
        }
    }
    record.plies.dedup_by(|next, ply| match ply.notes.last_mut() {
        Some(Note::Comment(prose)) if !next.text.contains(is_digit) => {
            prose.extend([" ", &next.text]);
            ply.notes.append(&mut next.notes);
            true
        }
        _ => false,
    });
}

/// Reads `1 11-15 23-19 2 8-11`.
fn drop_undotted_numbers(record: &mut Record) {
    let mut moves = 0;
    record.plies.retain(|ply| {
        let is_number =
            ply.notes.is_empty() && moves % 2 == 0 && ply.text.parse() == Ok(moves / 2 + 1);
        moves += usize::from(!is_number);
        !is_number
    });
}

/// Makes a comment of `Black wins.` after the last move.
fn comment_closing_words(record: &mut Record) {
    let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
    let Some(last) = record.plies.iter().rposition(|ply| has_digit(&ply.text)) else { return };
    let words = record.plies.split_off(last + 1);
    if !words.is_empty() {
        record.comment(words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" "));
        record.plies[last].notes.extend(words.into_iter().flat_map(|word| word.notes));
    }
}

/// A warning for each man that `fen` puts on his crowning row.
fn uncrowned_men(fen: &str) -> Vec<String> {
    let fen = fen.to_lowercase().replace(char::is_whitespace, "");
    let mut warnings = Vec::new();
    for (player, letter, name) in [(Player::First, 'b', "Black"), (Player::Second, 'w', "White")] {
        let list =
            fen.trim_end_matches('.').split(':').skip(1).find_map(|it| it.strip_prefix(letter));
        let (pieces, kings) = list.and_then(|list| read_pieces(list).ok()).unwrap_or_default();
        let squares = members(pieces & !kings & CROWNING[player.index()]).map(number_of);
        warnings.extend(squares.map(|square| {
            format!("{name}'s man on {square} is crowned, since the set-up puts it on the last row")
        }));
    }
    warnings
}
