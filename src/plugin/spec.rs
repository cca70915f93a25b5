use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::InputError;

/// A name with options, written `NAME[:option=value,...]`, as games and agents are.
///
/// ```
/// use plywise::plugin::Spec;
///
/// let spec: Spec = " Hex : Size=9 ".parse()?;
/// assert_eq!((spec.name(), spec.number("size", 3..=19)?), ("hex", Some(9)));
/// assert!(spec.expect_only(&["swap"]).is_err());
/// # Ok::<(), plywise::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    name: String,
    options: Vec<(String, String)>,
}

impl Spec {
    /// The name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Refuses any option that is not `known`.
    pub fn expect_only(&self, known: &[&str]) -> Result<(), InputError> {
        match self.options.iter().find(|(option, _)| !known.contains(&option.as_str())) {
            Some((option, _)) => {
                Err(InputError::unknown(&format!("{} option", self.name), option, known))
            }
            None => Ok(()),
        }
    }

    /// The value of `option` as it was written, if it was given.
    pub fn text(&self, option: &str) -> Option<&str> {
        self.options.iter().find(|(name, _)| name == option).map(|(_, value)| value.as_str())
    }

    /// Gives `option` a value, which may hold any character.
    #[doc(hidden)]
    pub fn set(&mut self, option: &str, value: &str) {
        self.options.retain(|(name, _)| name != option);
        self.options.push((option.to_owned(), value.to_owned()));
    }

    /// The value of `option`, if it was given, which must be a number in `range`.
    pub fn number<N>(&self, option: &str, range: RangeInclusive<N>) -> Result<Option<N>, InputError>
    where
        N: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.text(option) else { return Ok(None) };
        match text.replace('_', "").parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                let expected = format!("a number from {} to {}", range.start(), range.end());
                Err(self.refuse(option, &expected))
            }
        }
    }

    /// The value of `option`, if it was given, which must be one of `choices`.
    pub fn choice<'a>(
        &self,
        option: &str,
        choices: &[&'a str],
    ) -> Result<Option<&'a str>, InputError> {
        let Some(text) = self.text(option) else { return Ok(None) };
        match choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)) {
            Some(choice) => Ok(Some(choice)),
            None => Err(self.refuse(option, &choices.join(" or "))),
        }
    }

    /// The error for a value of `option` that is not what was `expected`.
    pub fn refuse(&self, option: &str, expected: &str) -> InputError {
        let text = InputError::quote(self.text(option).unwrap_or_default());
        InputError::new(format!(
            "{} option {option} cannot be {text}; expected {expected}",
            self.name
        ))
    }
}

impl FromStr for Spec {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (name, list) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Spec { name: name.trim().to_lowercase(), options: Vec::new() };
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let Some((option, value)) = item.split_once('=') else {
                let item = InputError::quote(item);
                return Err(InputError::new(format!(
                    "option {item} has no value; expected NAME:option=value,option=value"
                )));
            };
            let option = option.trim().to_lowercase();
            if spec.text(&option).is_some() {
                let option = InputError::quote(&option);
                return Err(InputError::new(format!("option {option} is given twice")));
            }
            spec.options.push((option, value.trim().to_owned()));
        }
        Ok(spec)
    }
}
