use std::fmt::Display;

/// Text from a user that cannot be used. The message names the cause and what would be accepted.
///
/// ```
/// use plywise::InputError;
///
/// let error = InputError::unknown("colour", "rde", ["red", "green"]);
/// assert_eq!(error.to_string(), "unknown colour 'rde' (did you mean 'red'?); expected one of: red, green");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// `text` is none of the `known` names of a `kind` of thing. Suggests a near miss.
    pub fn unknown(kind: &str, text: &str, known: impl IntoIterator<Item = impl Display>) -> Self {
        let known: Vec<String> = known.into_iter().map(|name| name.to_string()).collect();
        let quoted = Self::quote(text);
        if known.is_empty() {
            return Self(format!("unknown {kind} {quoted}; there are none"));
        }
        let hint = near_miss(text, &known).map(|name| format!(" (did you mean '{name}'?)"));
        let (hint, known) = (hint.unwrap_or_default(), known.join(", "));
        Self(format!("unknown {kind} {quoted}{hint}; expected one of: {known}"))
    }

    /// `text` in quotes, fit for a message: cut short if long, with control characters escaped.
    pub fn quote(text: &str) -> String {
        const LONGEST: usize = 120;
        let mut quoted = String::from('\'');
        for (index, letter) in text.chars().enumerate().take(LONGEST + 1) {
            match letter {
                _ if index == LONGEST => quoted.push_str("..."),
                _ if letter.is_control() => quoted.extend(letter.escape_default()),
                _ => quoted.push(letter),
            }
        }
        quoted + "'"
    }
}

fn near_miss<'a>(text: &str, known: &'a [String]) -> Option<&'a String> {
    let text: String = text.to_lowercase().chars().take(40).collect();
    let distances = known.iter().map(|name| (strsim::osa_distance(&text, name), name));
    let (distance, name) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance * 3 <= name.len()).then_some(name)
}
