//! Points and ratings, added up from the stored games.

use std::collections::HashMap;

use anyhow::Result;
use plywise::Verdict;
use plywise::arena::{Elo, Tally, ratings};
use plywise_dynamic::arena::{Forfeits, Pace, rounded};
use plywise_dynamic::figures::{count, json_number};
use serde_json::{Value, json};

use super::{Ledger, Tournament};

pub struct Standings {
    /// The best first.
    pub rows: Vec<Standing>,
    /// The games that are stored.
    pub played: u64,
    /// The games that there are.
    pub scheduled: u64,
    /// The games that were stopped for their length.
    pub stopped: u64,
    /// The points and games of one player against another.
    meetings: HashMap<[usize; 2], (f64, u64)>,
}

pub struct Standing {
    /// Shared by those with equal points.
    pub rank: usize,
    pub name: String,
    pub tally: Tally,
    pub elo: Elo,
    pub forfeits: Forfeits,
    pub pace: Pace,
    player: usize,
}

impl Standings {
    /// Games are added in the order of their numbers, so it does not matter who played them when.
    pub fn new(tournament: &Tournament, ledger: &Ledger) -> Result<Self> {
        let (schedule, players) = (&tournament.schedule, tournament.entrants.len());
        let mut own = vec![(Tally::default(), Forfeits::default(), Pace::default()); players];
        let (mut verdicts, mut stopped) = (Vec::new(), 0);
        for number in ledger.numbers() {
            let (entry, sides) = (ledger.entry(number)?, schedule.players(number));
            for (side, verdict) in [entry.result, -entry.result].into_iter().enumerate() {
                own[sides[side]].0.add_single(verdict);
                own[sides[side]].2 += entry.pace[side];
            }
            if let Some((side, forfeit)) = entry.forfeited() {
                own[sides[side]].1.add(forfeit);
            }
            stopped += u64::from(entry.stopped);
            verdicts.push((number, entry.result));
        }

        let results = pair_up(tournament, &verdicts);
        let rated = own.into_iter().zip(ratings(players, &results)).enumerate();
        let row = |(player, ((tally, forfeits, pace), elo)): (usize, _)| {
            let name = tournament.entrants[player].name.clone();
            Standing { rank: 0, name, tally, elo, forfeits, pace, player }
        };
        let both_views = |&(a, b, ref tally): &(usize, usize, Tally)| {
            let (points, games) = (tally.points(), tally.games());
            [([a, b], (points, games)), ([b, a], (games as f64 - points, games))]
        };
        Ok(Self {
            rows: ranked(rated.map(row).collect()),
            played: verdicts.len() as u64,
            scheduled: schedule.len(),
            stopped,
            meetings: results.iter().flat_map(both_views).collect(),
        })
    }

    pub fn is_complete(&self) -> bool {
        self.played == self.scheduled
    }

    /// What a reader of the standings should know.
    pub fn caveats(&self, max_plies: u32) -> Vec<String> {
        let [played, scheduled, stopped] = [self.played, self.scheduled, self.stopped].map(count);
        let unfinished = format!("{played} of {scheduled} games are played so far");
        let cut =
            format!("{stopped} games were stopped after {max_plies} plies, and count as draws");
        let caveats =
            [(!self.is_complete()).then_some(unfinished), (self.stopped > 0).then_some(cut)];
        caveats.into_iter().flatten().collect()
    }

    /// The points of `one` against `other` and the games between them, if they have met.
    pub fn meeting(&self, one: &Standing, other: &Standing) -> Option<(f64, u64)> {
        self.meetings.get(&[one.player, other.player]).copied().filter(|&(_, games)| games > 0)
    }
}

/// Each pairing's tally, in which the two games of an opening are a pair.
fn pair_up(tournament: &Tournament, verdicts: &[(u64, Verdict)]) -> Vec<(usize, usize, Tally)> {
    let schedule = &tournament.schedule;
    let mut results: Vec<_> =
        schedule.pairings().iter().map(|&[a, b]| (a, b, Tally::default())).collect();
    for games in verdicts.chunk_by(|one, other| schedule.are_a_pair(one.0, other.0)) {
        let tally = &mut results[schedule.pairing(games[0].0)].2;
        match games.get(1) {
            Some(other) => tally.add_pair(games[0].1, other.1),
            None => tally.add_single(games[0].1),
        }
    }
    results
}

fn ranked(mut rows: Vec<Standing>) -> Vec<Standing> {
    rows.sort_by(|a, b| b.tally.points().total_cmp(&a.tally.points()));
    let points: Vec<f64> = rows.iter().map(|row| row.tally.points()).collect();
    for row in &mut rows {
        row.rank = 1 + points.partition_point(|&other| other > row.tally.points());
    }
    rows
}

impl Standing {
    /// Wins, draws and losses.
    pub fn results(&self) -> [u64; 3] {
        [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| self.tally.count(verdict))
    }

    pub fn to_json(&self) -> Value {
        let [wins, draws, losses] = self.results();
        json!({
            "rank": self.rank,
            "name": self.name,
            "games": self.tally.games(),
            "points": json_number(self.tally.points()),
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "elo": rounded(self.elo.estimate),
            "elo_low": rounded(self.elo.low),
            "elo_high": rounded(self.elo.high),
            "forfeits": self.forfeits.to_json(),
        })
    }
}
