//! The tags that have a field of their own in a record.

use super::stretch::Stretch;
use super::words::{DOUBLE_FORFEIT, read_result, with_plain_dashes};
use super::{Dialect, Record, VERSION};
use crate::InputError;

/// Takes the record out of `stretch`, with its fields set and the game's dialect applied.
pub(super) fn interpret(stretch: &mut Stretch, dialect: Option<&dyn Dialect>) -> Record {
    let mut record = std::mem::take(&mut stretch.record);
    record.plies.truncate(stretch.sound_plies.unwrap_or(usize::MAX));
    let version = record.tags.remove("Plywise");
    record.tags.unescape_values(version.is_some());
    if record.tags.get("SetUp").is_some_and(|flag| matches!(flag.trim(), "" | "0" | "1")) {
        record.tags.remove("SetUp");
    }
    let position = record.tags.remove("FEN").filter(|text| !text.trim().is_empty());
    record.position = position.map(|text| with_plain_dashes(&text));
    settle_result(&mut record, stretch.ending.as_deref().unwrap_or("*"));
    if let Some(version) = version {
        record.game = record.tags.remove("Game").map(|name| with_plain_dashes(name.trim()));
        if !version.trim().parse().is_ok_and(|number| (1..=VERSION).contains(&number)) {
            let version = InputError::quote(&version);
            record.refuse(format_args!(
                "its format version is {version}, but this plywise reads only up to {VERSION}"
            ));
            return record;
        }
    }
    if let Some(dialect) = dialect {
        dialect.import(&mut record);
    }
    record
}

/// The tag overrules the `ending` of the moves. A result that is no outcome stays a tag.
fn settle_result(record: &mut Record, ending: &str) {
    let tag = record.tags.remove("Result").unwrap_or_default();
    let plain = with_plain_dashes(tag.trim()).replace(' ', "");
    let stated = if matches!(&*plain, "" | "?" | "*") { ending } else { &plain };
    match read_result(stated) {
        None => record.tags.set("Result", tag),
        Some(result) => {
            let meaning = |text| (read_result(text), text == DOUBLE_FORFEIT);
            if ending != "*" && meaning(stated) != meaning(ending) {
                record
                    .warnings
                    .push(format!("its tag says {stated}, but {ending} follows its moves"));
            }
            record.result = result.or(record.result);
            if stated == DOUBLE_FORFEIT {
                record.tags.set("Result", DOUBLE_FORFEIT);
            }
        }
    }
}
