//! Tags, and how one is written: `[Name "value"]`.

use std::fmt::Write;

/// Named values in the order in which they were set. The letter case of a name does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of the tag `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.find(name).map(|index| self.0[index].1.as_str())
    }

    /// Sets a tag. Its value may be any text. A name holds only ASCII letters, digits and `_`, and
    /// starts with a letter; any other is changed to fit.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.find(name) {
            Some(index) => self.0[index].1 = value.into(),
            None => self.0.push((fit_name(name), value.into())),
        }
    }

    /// Takes a tag out, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.find(name).map(|index| self.0.remove(index).1)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn find(&self, name: &str) -> Option<usize> {
        let fitted = (name_length(name) != name.len() || name.is_empty()).then(|| fit_name(name));
        let name = fitted.as_deref().unwrap_or(name);
        self.0.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    pub(super) fn unescape_values(&mut self, is_own: bool) {
        for (_, value) in self.0.iter_mut().filter(|(_, value)| value.contains('\\')) {
            *value = unescape(value, is_own);
        }
    }
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The length of the tag name at the start of `text`.
fn name_length(text: &str) -> usize {
    match text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        true => text.find(|letter| !is_name_letter(letter)).unwrap_or(text.len()),
        false => 0,
    }
}

pub(super) fn fit_name(name: &str) -> String {
    let mut name = name.replace(|letter| !is_name_letter(letter), "_");
    if name_length(&name) == 0 {
        name.insert_str(0, "Tag");
    }
    name[..1].make_ascii_uppercase();
    name
}

/// The tags that are written from a record's fields.
pub(super) const RESERVED: [&str; 5] = ["Result", "SetUp", "FEN", "Game", "Plywise"];

/// Whether a tag counts towards the limit. Those that the clean form may add do not.
pub(super) fn is_counted(name: &str) -> bool {
    let name = name.strip_prefix("Other").unwrap_or(name);
    !RESERVED.iter().chain(&["Event", "GameType"]).any(|own| own.eq_ignore_ascii_case(name))
}

const QUOTES: [char; 10] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’', '‚'];

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_whitespace() && letter != '\n')
}

/// The name of the tag that `text` starts with, and what follows the name.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = skip_blanks(text.strip_prefix('[')?);
    let strict = name_length(inside);
    // Before a quoted value, people also write `Time Control` and `Black-Elo`.
    let after_loose = inside[strict..]
        .trim_start_matches(|letter: char| letter.is_alphanumeric() || "_-. ".contains(letter));
    let length = if after_loose.starts_with(['"', '“', '„']) {
        inside.len() - after_loose.len()
    } else {
        strict
    };
    let (name, rest) = inside.split_at(length);
    (strict > 0).then(|| (name.trim_end(), skip_blanks(rest)))
}

/// Whether `line` starts with a tag, beyond doubt.
pub(super) fn starts_tag(line: &str) -> bool {
    split_name(skip_blanks(line)).is_some_and(|(_, rest)| rest.starts_with(QUOTES))
}

/// The name and the still escaped value of the tag that `text` starts with, and what follows it.
pub(super) fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = split_name(text)?;
    let Some(inside) = rest.strip_prefix(QUOTES) else {
        let (value, after) = rest.split_at(rest.find([']', '[', '\n'])?);
        return Some((name, value.trim_end(), after.strip_prefix(']')?));
    };
    let (value, after) = close_strictly(inside).or_else(|| close_loosely(inside))?;
    Some((name, value, after))
}

/// Ends a value at `"]`. Some programs leave the quotes inside it unescaped.
fn close_strictly(text: &str) -> Option<(&str, &str)> {
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if !text[at + 1..].starts_with('\n') => drop(bytes.next()),
            b'\n' => break,
            b'"' => {
                if let Some(after) = skip_blanks(&text[at + 1..]).strip_prefix(']') {
                    return Some((&text[..at], after));
                }
            }
            _ => {}
        }
    }
    None
}

/// Ends a value at any kind of quote before a bracket, which may be some lines on, or else with
/// its line.
fn close_loosely(text: &str) -> Option<(&str, &str)> {
    const MOST_LINES: usize = 8;
    let mut lines = text.split_inclusive('\n');
    let first = lines.next()?;
    let further = lines.take(MOST_LINES).take_while(|line| !line.contains('['));
    let reach = first.len() + further.map(str::len).sum::<usize>();
    let closed = text[..reach]
        .match_indices(']')
        .find_map(|(at, _)| Some((text[..at].trim_end().strip_suffix(QUOTES)?, &text[at + 1..])));
    let line = first.strip_suffix('\n');
    closed.or_else(|| {
        line.map(|line| {
            (line.trim_end().trim_end_matches(QUOTES).trim_end_matches(']'), &text[line.len()..])
        })
    })
}

/// `text` in quotes, on one line.
pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted.push_str("\\n"),
            _ if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}') => {
                let _ = write!(quoted, "\\u{:04x}", u32::from(letter));
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// Other programs escape only quotes and backslashes, so their `C:\new` holds no line break.
pub(super) fn unescape(text: &str, is_own: bool) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let coded = || char::from_u32(u32::from_str_radix(after.get(1..5)?, 16).ok()?);
        let (letter, length) = match after.chars().next() {
            Some(letter @ ('"' | '\\')) => (letter, 1),
            Some('n') if is_own => ('\n', 1),
            Some('u') if is_own => coded().map_or(('\\', 0), |letter| (letter, 5)),
            _ => ('\\', 0),
        };
        plain.push_str(before);
        plain.push(letter);
        rest = &after[length..];
    }
    plain + rest
}
