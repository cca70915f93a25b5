//! Who plays which game, and on which machine.

use std::fmt;
use std::str::FromStr;

use plywise::arena::Fixture;
use plywise::{InputError, Stop};

/// Everyone against everyone. Games are numbered from 0, pairing by pairing; stored games are known
/// by their numbers, so this order is part of the folder's format.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// For each pairing.
    games: u64,
}

impl Schedule {
    pub fn new(players: usize, games: u64) -> Self {
        // With an odd number of games, A has the first seat more often. So all take turns to be A.
        let pairing = |a: usize, b: usize| if (a + b) % 2 == 1 { [a, b] } else { [b, a] };
        let pairings = (0..players).flat_map(|a| (a + 1..players).map(move |b| pairing(a, b)));
        Self { pairings: pairings.collect(), games }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    /// The number of games.
    pub fn len(&self) -> u64 {
        self.pairings.len() as u64 * self.games
    }

    /// The place of a game's pairing among all pairings.
    pub fn pairing(&self, number: u64) -> usize {
        (number / self.games) as usize
    }

    /// A and B.
    pub fn players(&self, number: u64) -> [usize; 2] {
        self.pairings[self.pairing(number)]
    }

    /// Whether two games, the earlier one first, are one opening from both seats.
    pub fn are_a_pair(&self, one: u64, other: u64) -> bool {
        other == one + 1 && other % self.games % 2 == 1
    }

    /// Each pairing goes on to openings of its own, so that a lopsided one cannot flatten them all.
    pub fn fixture(&self, number: u64, seed: u64, stop: &Stop) -> Fixture {
        let first = number / self.games * self.games.next_multiple_of(2);
        Fixture::new(seed, first + number % self.games, stop.clone())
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
