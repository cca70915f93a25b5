//! Portable Draughts Notation, which all kinds of draughts share.

use plywise::record::{Dialect, Note, Record, Tags};

use super::notation::read_pieces;
use crate::spaced_moves;

const ENGLISH: &str = "21";
const INTERNATIONAL: &str = "international draughts (10x10)";
const CANADIAN: &str = "Canadian draughts (12x12)";
const WHITE_STARTS: &str = "Russian, Italian or other draughts in which White starts (if it is \
    English draughts, add the tag [GameType \"21\"])";

/// Each `GameType`, a word by which a `Variant` tag names it, and its name.
const GAME_TYPES: [(&str, &str, &str); 15] = [
    ("0", "chess", "chess"),
    ("20", "international", INTERNATIONAL),
    ("22", "italian", "Italian draughts"),
    ("23", "pool", "pool checkers"),
    ("24", "spanish", "Spanish draughts"),
    ("25", "russian", "Russian draughts"),
    ("26", "brazilian", "Brazilian draughts"),
    ("27", "canadian", CANADIAN),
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
        if let Some(other) = undeclared_game(record) {
            record.refuse_as(other);
        }
    }

    fn export(&self, tags: &mut Tags) {
        if tags.get("GameType").is_none_or(|text| text.split(',').next() != Some(ENGLISH)) {
            tags.set("GameType", ENGLISH);
        }
    }
}

/// Many files have no `GameType`, but their set-up or first move gives them away.
fn undeclared_game(record: &Record) -> Option<&'static str> {
    let numbers = |text: &str| -> Vec<u32> {
        text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
    };
    if let Some(fen) = &record.position {
        let fen = fen.to_lowercase().replace(char::is_whitespace, "");
        let fields: Vec<_> = fen.trim_end_matches('.').split(':').take(3).collect();
        let is_declared = record.game.is_some()
            || ["GameType", "Game"].iter().any(|it| record.tags.get(it).is_some());
        return match numbers(&fields.join(":")).into_iter().max() {
            Some(33..=50) => Some(INTERNATIONAL),
            Some(51..=72) => Some(CANADIAN),
            _ if is_declared || record.plies.is_empty() => None,
            _ => white_starts(&fields).then_some(WHITE_STARTS),
        };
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

/// Whether the `fields` of a FEN set up all men on their first rows, with White to move.
fn white_starts(fields: &[&str]) -> bool {
    let ["w", one, other] = fields else { return false };
    let men = |list: &str| read_pieces(list.get(1..).unwrap_or_default()).ok();
    let [low, high] = ["1-12", "21-32"].map(|list| read_pieces(list).ok());
    [[low, high], [high, low]].contains(&[men(one), men(other)])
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
