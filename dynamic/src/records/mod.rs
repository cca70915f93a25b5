//! Reading records under the rules that each one names.

pub(crate) mod layout;
pub(crate) mod table;

use std::collections::HashMap;
use std::io::{self, Read};

use plywise::InputError;
use plywise::record::{Note, Record};

use crate::catalog::Catalog;
use crate::game::AnyGame;

/// A record, played as far as it can be read.
pub struct Loaded {
    /// Its place in its file, from 1.
    pub number: u64,
    /// The game at the last position reached.
    pub game: AnyGame,
    /// The tags, comments and result, and any warnings or fault.
    pub record: Record,
}

impl Loaded {
    /// The fault, with its place in the file.
    pub fn error(&self) -> Option<String> {
        let fault = self.record.fault.as_ref()?;
        let separator = if fault.ply.is_some() { "," } else { ":" };
        Some(format!("line {}, record {}{separator} {fault}", fault.line, self.number))
    }

    /// The notes before the first move, and after each.
    pub fn notes(&self) -> impl Iterator<Item = &[Note]> {
        let later = self.record.plies.iter().map(|ply| &ply.notes[..]);
        [&self.record.notes[..]].into_iter().chain(later)
    }

    /// The game before its first move, ready to play them all again.
    pub fn rewound(&self) -> AnyGame {
        let mut game = self.game.clone();
        while game.undo().is_some() {}
        game.play_past_draws(true);
        game
    }
}

/// Reads the records of one game, each with its own rule options.
pub struct Loader<'a> {
    catalog: &'a Catalog,
    game: AnyGame,
    /// The options that the user gave.
    options: String,
    /// Every game, since each knows the tags by which other programs declare it.
    others: Vec<AnyGame>,
}

impl<'a> Loader<'a> {
    /// A loader for the game that `NAME[:option=value,...]` names.
    pub fn new(catalog: &'a Catalog, name: &str) -> Result<Self, InputError> {
        let options = split(name).1.to_owned();
        Ok(Self { options, ..Self::for_game(catalog, catalog.create(name)?) })
    }

    /// A loader for `game`, which need not be in the catalog.
    pub fn for_game(catalog: &'a Catalog, game: AnyGame) -> Self {
        let others = catalog.games();
        Self { catalog, options: split(game.name()).1.to_owned(), game, others: others.collect() }
    }

    /// The game that was asked for, at its start.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The records in a stream of UTF-8, or the rows of a table of games.
    pub fn read<'b>(
        &'b self,
        input: impl Read + 'b,
    ) -> impl Iterator<Item = io::Result<Loaded>> + 'b {
        let mut variants = HashMap::new();
        let records = (1..).zip(table::records(&self.game, input));
        records.map(move |(number, record)| Ok(self.load(number, record?, &mut variants)))
    }

    fn load(&self, number: u64, mut record: Record, variants: &mut Variants) -> Loaded {
        const MOST_VARIANTS: usize = 64;
        if variants.len() > MOST_VARIANTS {
            variants.clear();
        }
        let rules = self.name_for(&mut record).and_then(|name| {
            let create = |(name, is_stated): &(String, bool)| self.create(name, *is_stated);
            let rules = variants.entry((name, record.game.is_some())).or_insert_with_key(create);
            rules.as_ref().map_err(Clone::clone)
        });
        let game = match rules {
            Ok(rules) => rules.replay(&mut record),
            Err(other) => {
                record.refuse_as(other);
                self.game.clone()
            }
        };
        Loaded { number, game, record }
    }

    /// The name and options of the rules that `record` states or implies.
    fn name_for(&self, record: &mut Record) -> Result<String, OtherGame> {
        let own = split(self.game.name()).0;
        let names_a_game = |name: &str| self.catalog.create(split(name).0).is_ok();
        if record.game.is_none() && record.tags.get("Game").is_some_and(names_a_game) {
            record.game = record.tags.remove("Game");
        }
        if let Some(name) = &record.game {
            return Ok(name.clone());
        }
        let games = [&self.game].into_iter().chain(&self.others);
        match declared_game(games, record) {
            Some(other) if other != own => Err(format!("{other}, not of {own}")),
            _ => Ok(match &record.implied_options {
                Some(implied) => format!("{own}:{implied}"),
                None => self.game.name().to_owned(),
            }),
        }
    }

    /// The user's options overrule those that are implied, and must agree with stated ones.
    fn create(&self, name: &str, is_stated: bool) -> Result<AnyGame, OtherGame> {
        if name.eq_ignore_ascii_case(self.game.name()) {
            return Ok(self.game.clone());
        }
        let ((family, options), own) = (split(name), split(self.game.name()).0);
        let quoted = InputError::quote(name);
        if !self.catalog.create(family).is_ok_and(|game| split(game.name()).0 == own) {
            return Err(format!("{quoted}, not of {own}"));
        }
        let create =
            |name: &str| self.catalog.create(name).map_err(|error| format!("{quoted}: {error}"));
        let key = |item: &str| item.split('=').next().unwrap_or_default().trim().to_lowercase();
        let is_free = |item: &&str| self.options.split(',').all(|given| key(given) != key(item));
        let free: Vec<_> = options.split(',').filter(is_free).collect();
        let game = create(&format!("{family}:{},{}", free.join(","), self.options))?;
        if is_stated && game.name() != create(name)?.name() {
            return Err(format!("{quoted}, not of {own}:{}", self.options));
        }
        Ok(game)
    }
}

/// The game that another program's tags declare, as the first of `games` that knows them calls it.
fn declared_game<'a>(
    mut games: impl Iterator<Item = &'a AnyGame>,
    record: &Record,
) -> Option<String> {
    let declared = games.find_map(|game| game.dialect()?.declared_game(&record.tags));
    let game_type = record.tags.get("GameType").filter(|it| !matches!(it.trim(), "" | "?"));
    declared.or_else(|| Some(format!("GameType {}", InputError::quote(game_type?))))
}

/// What `record` is of, if that is not `game` with any options.
pub fn other_game(game: &AnyGame, record: &Record) -> Option<String> {
    let (own, stated) = (split(game.name()).0, record.game.as_deref().map(|name| split(name).0));
    let named = stated.map(str::to_owned).or_else(|| declared_game([game].into_iter(), record));
    named.filter(|name| !name.eq_ignore_ascii_case(own)).map(|name| format!("{name}, not of {own}"))
}

/// What a record is of, where that is not the game asked for.
type OtherGame = String;

/// The games made so far, by their name and whether a record stated it.
type Variants = HashMap<(String, bool), Result<AnyGame, OtherGame>>;

fn split(name: &str) -> (&str, &str) {
    name.split_once(':').unwrap_or((name, ""))
}
