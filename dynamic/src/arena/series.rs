//! A match between two entrants.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use plywise::Stop;
use plywise::arena::{Fixture, Match, Sprt, Tally};
use plywise::game::portable_hash;
use serde_json::{Value, json};

use super::{Conditions, Entrant, Forfeit, Pace, Played, Reason};

/// A match, ready to be played.
pub struct Series<'a> {
    /// A and B.
    pub entrants: [&'a Entrant<'a>; 2],
    /// The openings, the longest game and the seed.
    pub conditions: &'a Conditions,
    /// The most games to play.
    pub games: u64,
    /// The games to play at a time.
    pub jobs: usize,
    /// The test that may end it early.
    pub sprt: Option<Sprt>,
}

/// What a match showed. Pairs of values are for A and B.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The game's name with its options.
    pub game: String,
    /// The entrants' names.
    pub names: [String; 2],
    /// The results of A.
    pub tally: Tally,
    /// Their thinking.
    pub pace: [Pace; 2],
    /// Their forfeits.
    pub forfeits: [Forfeits; 2],
    /// Games that were stopped for their length.
    pub stopped: u64,
    /// Games that went move for move as an earlier one with the same seats.
    pub repeats: u64,
    /// The test, if there was one.
    pub sprt: Option<Sprt>,
}

/// One entrant's forfeits: for each reason, how many, and the first.
#[derive(Clone, Debug, Default)]
pub struct Forfeits(BTreeMap<Reason, (u64, Forfeit)>);

impl Forfeits {
    pub fn add(&mut self, forfeit: &Forfeit) {
        self.0.entry(forfeit.reason).or_insert_with(|| (0, forfeit.clone())).0 += 1;
    }

    /// Each count with its example.
    pub fn iter(&self) -> impl Iterator<Item = &(u64, Forfeit)> {
        self.0.values()
    }

    /// How many there were for `reason`.
    pub fn count(&self, reason: Reason) -> u64 {
        self.0.get(&reason).map_or(0, |(count, _)| *count)
    }

    /// Such as `2 crash, 1 timeout`.
    pub fn in_words(&self) -> String {
        let each = self.iter().map(|(count, first)| format!("{count} {}", first.reason));
        each.collect::<Vec<_>>().join(", ")
    }

    /// An object from each reason that occurred to its count.
    pub fn to_json(&self) -> Value {
        self.iter().map(|(count, first)| (first.reason.to_string(), json!(count))).collect()
    }
}

impl Series<'_> {
    /// Plays until the games are done, the test decides or `stop` is raised. `on_game` is told of
    /// each game in order, on the calling thread, with the tally of the complete pairs.
    pub fn play(
        &self,
        stop: &Stop,
        on_game: &mut dyn FnMut(&Played, &Tally) -> Result<()>,
    ) -> Result<Summary> {
        let mut plan =
            Match::new(self.games).seed(self.conditions.seed).jobs(self.jobs).stop(stop.clone());
        if let Some(sprt) = self.sprt {
            plan = plan.sprt(sprt);
        }
        let play = |fixture: &Fixture| {
            self.conditions.play(fixture, self.entrants).map(|played| (played.verdict, played))
        };
        let names = self.entrants.map(|entrant| entrant.name.clone());
        let game = self.conditions.openings[0].name().to_owned();
        let mut summary = Summary { game, names, sprt: self.sprt, ..Summary::default() };
        let mut seen = HashSet::new();
        summary.tally = plan.run(&play, &mut |played: Played, tally| {
            let course = (played.seat, played.game.first_position(), played.game.history());
            summary.repeats += u64::from(!seen.insert(portable_hash(&course)));
            summary.stopped += u64::from(played.is_stopped());
            summary.pace.iter_mut().zip(played.pace).for_each(|(sum, pace)| *sum += pace);
            played.forfeit.iter().for_each(|it| summary.forfeits[played.loser()].add(it));
            on_game(&played, tally)
        })?;
        Ok(summary)
    }
}

/// An Elo figure to two decimals, for JSON.
pub fn rounded(elo: f64) -> f64 {
    (elo * 100.0).round() / 100.0 + 0.0
}
