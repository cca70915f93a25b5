//! Who plays which game, and on which machine.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use plywise::arena::Fixture;
use plywise::{InputError, Player, Random, Stop};
use plywise_dynamic::arena::Conditions;

use super::Settings;

/// Pairings draw on at least this many random openings, however many entrants there are.
const OPENINGS: u64 = 1000;
/// The same for those of a file. Its further ones need not be held in memory.
const FILE_OPENINGS: u64 = 10_000;

/// Games are numbered from 0, pairing by pairing. A game's opening and seeds go by the names of its
/// players, so that it stays the same game when others join.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    draws: Vec<Draw>,
    places: HashMap<[usize; 2], usize>,
    /// For each pairing.
    games: u64,
    /// How many of the openings are drawn from.
    pool: u64,
}

/// What decides the openings, seats and seeds of a pairing.
#[derive(Clone, Copy)]
enum Draw {
    /// A number made from the names, and the seat of A in a game that has no return game.
    ByName(u64, Player),
    /// In format 1, the place of the pairing among all.
    ByPlace(u64),
}

impl Schedule {
    /// `is_opponent` marks, in the order of the entrants, those that all others meet in a gauntlet.
    pub fn new(settings: &Settings, is_opponent: &[bool]) -> Self {
        let names: Vec<_> = settings.entrants.keys().collect();
        let old: Vec<_> = settings.format_1_entrants.iter().flat_map(|it| it.keys()).collect();
        let old_places: Vec<_> = names.iter().map(|name| old.binary_search(name).ok()).collect();
        let pairing = |a: usize, b: usize| match (old_places[a], old_places[b]) {
            _ if settings.gauntlet => (is_opponent[a] != is_opponent[b]).then(|| {
                (if is_opponent[b] { [a, b] } else { [b, a] }, Draw::ByName(0, Player::First))
            }),
            (Some(i), Some(j)) => {
                let place = i * old.len() - i * (i + 1) / 2 + j - i - 1;
                Some((if (i + j) % 2 == 1 { [a, b] } else { [b, a] }, Draw::ByPlace(place as u64)))
            }
            _ => {
                let both = crc32fast::hash(format!("{}\n{}", names[a], names[b]).as_bytes());
                let number = Random::new(both.into()).bits() >> 32;
                // With an odd number of games, all take turns to have the first seat once more.
                Some(([a, b], Draw::ByName(number, Player::BOTH[(a + b + 1) % 2])))
            }
        };
        let all = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b)));
        let (pairings, draws): (Vec<_>, _) = all.filter_map(|(a, b)| pairing(a, b)).unzip();
        let places = pairings.iter().copied().zip(0..).collect();
        let games = settings.games;
        let pool =
            if settings.opening_plies.is_some() { OPENINGS } else { FILE_OPENINGS }.max(games);
        Self { pairings, draws, places, games, pool }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    /// The number of games.
    pub fn len(&self) -> u64 {
        self.pairings.len() as u64 * self.games
    }

    /// How many random openings to make, counted in pairings.
    pub fn openings_for(&self) -> u64 {
        let needed = |draw: &Draw| match draw {
            Draw::ByName(..) => self.pool.div_ceil(self.games.div_ceil(2)),
            Draw::ByPlace(place) => place + 1,
        };
        self.draws.iter().map(needed).max().unwrap_or(1)
    }

    /// The place of a game's pairing among all pairings.
    pub fn pairing(&self, number: u64) -> usize {
        (number / self.games) as usize
    }

    /// A and B.
    pub fn players(&self, number: u64) -> [usize; 2] {
        self.pairings[self.pairing(number)]
    }

    /// The numbers of the games with these as A and B.
    pub fn games_of(&self, players: [usize; 2]) -> Range<u64> {
        let place = self.places.get(&players).map(|&place| place as u64);
        place.map_or(0..0, |place| place * self.games..(place + 1) * self.games)
    }

    /// Whether two games, the earlier one first, are one opening from both seats.
    pub fn are_a_pair(&self, one: u64, other: u64) -> bool {
        other == one + 1 && other % self.games % 2 == 1
    }

    /// Each pairing has openings of its own, so that a lopsided one cannot flatten them all. In a
    /// gauntlet all have the same ones, so that marks can be compared.
    pub fn fixture(&self, number: u64, conditions: &Conditions, stop: &Stop) -> Fixture {
        let (draw, round) = (self.draws[self.pairing(number)], number % self.games);
        let (Draw::ByName(place, _) | Draw::ByPlace(place)) = draw;
        let first = place * self.games.next_multiple_of(2);
        let mut fixture = Fixture::new(conditions.seed, first + round, stop.clone());
        if let Draw::ByName(_, seat) = draw {
            let openings = self.pool.min(conditions.openings.len() as u64);
            fixture.opening = (place + round / 2) % openings;
            if round + 1 == self.games && self.games % 2 == 1 {
                fixture.seat = seat;
            }
        }
        fixture
    }
}

/// One of several equal parts of the games, written `I/N` with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
    const MOST: u64 = 100_000;

    /// The numbers of its games.
    pub fn games(self, schedule: &Schedule) -> impl Iterator<Item = u64> + Clone + use<> {
        (self.index - 1..schedule.len()).step_by(self.count as usize)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-of-{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = |part: &str| part.trim().parse().ok();
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count)) if 1 <= index && index <= count && count <= Self::MOST => {
                Ok(Self { index, count })
            }
            _ => Err(InputError::new(format!(
                "expected I/N, such as 2/8, with I from 1 to N and N at most {}",
                Self::MOST
            ))),
        }
    }
}
