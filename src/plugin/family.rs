use std::ops::RangeInclusive;

use super::{Definition, InputError, Spec};
use crate::Game;

/// Something that can be made from the definition of any game, such as a program's type-erased
/// handle. Through it, a [`Family`] can pick a different game type for different options.
pub trait Host: 'static {
    /// Takes in one game.
    fn host<G: Game>(definition: Definition<G>) -> Self;
}

/// A rule option, as in `NAME:option=value`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GameOption {
    /// Its name, in lower case.
    pub name: &'static str,
    /// What it changes.
    pub help: &'static str,
    /// Its value when none is given.
    pub default: String,
    /// The words that it accepts; none if it takes a number.
    pub choices: &'static [&'static str],
    /// The numbers that it accepts, if it takes a number.
    pub range: Option<RangeInclusive<u32>>,
}

impl GameOption {
    /// An option that takes a whole number.
    pub fn number(
        name: &'static str,
        default: u32,
        range: RangeInclusive<u32>,
        help: &'static str,
    ) -> Self {
        Self { name, help, default: default.to_string(), choices: &[], range: Some(range) }
    }

    /// An option that takes one of `choices`, of which the first is the default.
    pub fn choice(
        name: &'static str,
        choices: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        let default = choices.first().copied().unwrap_or_default().to_owned();
        Self { name, help, default, choices, range: None }
    }

    fn value_in(&self, spec: &Spec) -> Result<String, InputError> {
        let given = match &self.range {
            Some(range) => spec.number(self.name, range.clone())?.map(|number| number.to_string()),
            None => spec.choice(self.name, self.choices)?.map(str::to_owned),
        };
        Ok(given.unwrap_or_else(|| self.default.clone()))
    }
}

/// A checked value for each option of a [`Family`].
#[derive(Clone, Debug)]
pub struct Settings {
    name: String,
    values: Vec<(&'static str, String)>,
}

impl Settings {
    /// The game's name with the options that differ from their defaults.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value of an option.
    ///
    /// # Panics
    /// If the family did not declare it.
    pub fn choice(&self, option: &str) -> &str {
        let found = self.values.iter().find(|(name, _)| *name == option);
        &found.unwrap_or_else(|| panic!("{} declares no option {option}", self.name)).1
    }

    /// The value of an option that takes a number.
    ///
    /// # Panics
    /// If the family did not declare it as a number.
    pub fn number(&self, option: &str) -> u32 {
        self.choice(option).parse().unwrap_or_else(|_| panic!("{option} is not a number option"))
    }
}

type Build<H> = Box<dyn Fn(&Settings) -> Result<H, InputError> + Send + Sync>;

/// A game with all its variants, which a program offers by name.
///
/// ```
/// use plywise::plugin::{Family, GameOption, Host};
/// use plywise_games::tictactoe::TicTacToe;
///
/// /// `plywise_app::run([family()])` offers it as `swap:swaps=2`.
/// fn family<H: Host>() -> Family<H> {
///     Family::new("swap", "Tic-tac-toe with swaps", |settings| {
///         Ok(H::host(TicTacToe::new().swaps(settings.number("swaps") as u8).definition()))
///     })
///     .with_option(GameOption::number("swaps", 1, 0..=3, "for each player"))
/// }
/// ```
pub struct Family<H> {
    name: String,
    summary: String,
    aliases: Vec<&'static str>,
    options: Vec<GameOption>,
    minor: bool,
    build: Build<H>,
}

impl<H: Host> Family<H> {
    /// A family whose games `build` makes. It names each by [`Settings::name`].
    pub fn new(
        name: &str,
        summary: &str,
        build: impl Fn(&Settings) -> Result<H, InputError> + Send + Sync + 'static,
    ) -> Self {
        let (name, summary) = (name.to_lowercase(), summary.to_owned());
        Self {
            name,
            summary,
            aliases: Vec::new(),
            options: Vec::new(),
            minor: false,
            build: Box::new(build),
        }
    }

    /// Adds another name, in lower case.
    #[must_use]
    pub fn with_alias(mut self, alias: &'static str) -> Self {
        self.aliases.push(alias);
        self
    }

    /// Adds a rule option.
    #[must_use]
    pub fn with_option(mut self, option: GameOption) -> Self {
        self.options.push(option);
        self
    }

    /// Leaves the game out of overviews, unless it is asked for by name.
    #[must_use]
    pub fn minor(self) -> Self {
        Self { minor: true, ..self }
    }

    /// Whether overviews leave the game out.
    pub fn is_minor(&self) -> bool {
        self.minor
    }

    /// The main name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The other names.
    pub fn aliases(&self) -> &[&'static str] {
        &self.aliases
    }

    /// The rule options.
    pub fn options(&self) -> &[GameOption] {
        &self.options
    }

    /// The same games, each converted once it is made.
    pub(crate) fn map<K>(self, convert: fn(H) -> K) -> Family<K>
    where
        K: 'static,
    {
        let Self { name, summary, aliases, options, minor, build } = self;
        let build = Box::new(move |settings: &Settings| build(settings).map(convert));
        Family { name, summary, aliases, options, minor, build }
    }

    /// The game with the options of `spec`.
    pub fn create(&self, spec: &Spec) -> Result<H, InputError> {
        spec.expect_only(&self.options.iter().map(|option| option.name).collect::<Vec<_>>())?;
        let mut settings = Settings { name: self.name.clone(), values: Vec::new() };
        let mut separator = ':';
        for option in &self.options {
            let value = option.value_in(spec)?;
            if value != option.default {
                settings.name += &format!("{separator}{}={value}", option.name);
                separator = ',';
            }
            settings.values.push((option.name, value));
        }
        (self.build)(&settings)
    }
}

/// A family of one game, with no options.
impl<G: Game, H: Host> From<Definition<G>> for Family<H> {
    fn from(definition: Definition<G>) -> Self {
        let (name, title) = (definition.name().to_owned(), definition.title().to_owned());
        Family::new(&name, &title, move |_| Ok(H::host(definition.clone())))
    }
}
