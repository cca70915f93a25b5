//! The records of PlayOK and Sanmill.

use plywise::InputError;
use plywise::record::{Dialect, Note, Record, Tags};

use crate::spaced_moves;

/// PlayOK's `GameType`.
const MILL: &str = "70";
/// Both programs remove one stone for two mills. The draws are Sanmill's standard ones.
const THEIR_OPTIONS: &str = "double=1,draw=100,repetition=3,placing=free";
/// The points that PlayOK calls 1 to 24.
#[rustfmt::skip]
const NUMBERED: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4",
    "e4", "f4", "g4", "c3", "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];

pub(super) struct OtherPrograms;

impl Dialect for OtherPrograms {
    fn declared_game(&self, tags: &Tags) -> Option<String> {
        let variant = tags.get("Variant").unwrap_or_default().trim();
        let lower = variant.to_lowercase();
        if lower.starts_with("nine men") || has_mill_type(tags) {
            return Some("muehle".to_owned());
        }
        let is_relative = lower.contains("morris") || is_from(tags, "sanmill");
        (is_relative && !matches!(&*lower, "" | "custom")).then(|| InputError::quote(variant))
    }

    fn import(&self, record: &mut Record) {
        spaced_moves::join(record);
        take_out_marks(record);
        let tags = &record.tags;
        let is_numbered = record.plies.first().is_some_and(|ply| with_names(&ply.text).is_some());
        let has_their_fen = record.position.as_ref().is_some_and(|fen| fen.contains('/'));
        let is_declared =
            has_mill_type(tags) || is_from(tags, "playok") || is_from(tags, "sanmill");
        if record.game.is_none() && (is_declared || is_numbered || has_their_fen) {
            record.implied_options = Some(THEIR_OPTIONS.to_owned());
        }
        if tags.get("Variant").is_some_and(|name| name.eq_ignore_ascii_case("custom")) {
            record
                .warnings
                .push("it was played under custom rules, which it does not state".into());
        }
        for ply in record.plies.iter_mut().filter(|_| is_numbered) {
            if let Some(text) = with_names(&ply.text) {
                ply.translate(text);
            }
        }
    }

    fn completes(&self, written: &str, played: &str) -> bool {
        played.contains('x') && !written.contains(['x', 'X', '×'])
    }
}

/// Sanmill judges the move and its removal apart, as in `f6!xf4`.
fn take_out_marks(record: &mut Record) {
    const MARKS: [char; 2] = ['!', '?'];
    for ply in record.plies.iter_mut().filter(|ply| ply.text.contains(MARKS)) {
        let marks = ply.text.split(|letter| !MARKS.contains(&letter)).filter(|it| !it.is_empty());
        ply.notes.splice(..0, marks.map(|mark| Note::Mark(mark.to_owned())));
        ply.text.retain(|letter| !MARKS.contains(&letter));
    }
}

fn has_mill_type(tags: &Tags) -> bool {
    tags.get("GameType").and_then(|text| text.split(',').next()).map(str::trim) == Some(MILL)
}

fn is_from(tags: &Tags, program: &str) -> bool {
    let mut values = ["Site", "Event"].into_iter().filter_map(|name| tags.get(name));
    values.any(|value| value.to_lowercase().contains(program))
}

/// `a4-a7xd1` for `10-1x23`, or `None` if `text` is not made of PlayOK's numbers.
fn with_names(text: &str) -> Option<String> {
    const JOINTS: [char; 4] = ['-', 'x', 'X', '×'];
    let mut named = String::new();
    for part in text.split_inclusive(JOINTS) {
        let number = part.trim_end_matches(JOINTS);
        let name = NUMBERED.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        named.extend([name, &part[number.len()..]]);
    }
    Some(named)
}
