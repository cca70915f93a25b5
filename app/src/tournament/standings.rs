//! Points and ratings, added up from the stored games.

use std::collections::HashMap;

use anyhow::Result;
use plywise::Verdict;
use plywise::arena::{Elo, Tally, ratings};
use plywise_dynamic::arena::{Forfeits, Pace, rounded};
use plywise_dynamic::figures::{count, json_number};
use serde_json::{Value, json};

use super::roster::LeftOut;
use super::{Ledger, Tournament};
use crate::intake::Student;

pub struct Standings {
    /// The best first. In a gauntlet, the opponents come after the bots.
    pub rows: Vec<Standing>,
    /// The games that are stored.
    pub played: u64,
    /// The games that there are.
    pub scheduled: u64,
    /// The games that were stopped for their length.
    pub stopped: u64,
    meetings: HashMap<[usize; 2], Meeting>,
}

/// How one player did against another.
#[derive(Clone, Copy, Default)]
pub struct Meeting {
    pub points: f64,
    pub games: u64,
    /// The games that either of them forfeited.
    pub forfeits: u64,
}

pub struct Standing {
    /// Shared by those with equal points.
    pub rank: usize,
    pub name: String,
    pub tally: Tally,
    pub elo: Elo,
    pub forfeits: Forfeits,
    /// Those of its wins that the other side forfeited.
    pub forfeit_wins: u64,
    pub pace: Pace,
    pub students: Vec<Student>,
    /// Whether it is one of the fixed opponents of a gauntlet.
    pub is_opponent: bool,
    /// Its place in the roster.
    pub player: usize,
}

impl Standings {
    /// Games are added in the order of their numbers, so it does not matter who played them when.
    pub fn new(tournament: &Tournament, ledger: &Ledger) -> Result<Self> {
        let (schedule, players) = (&tournament.schedule, tournament.roster.members.len());
        let mut own = vec![(Tally::default(), Forfeits::default(), Pace::default()); players];
        let (mut verdicts, mut stopped) = (Vec::new(), 0);
        let (mut forfeit_wins, mut meetings) = (vec![0; players], HashMap::<_, Meeting>::new());
        for number in ledger.numbers() {
            let (entry, sides) = (ledger.entry(number)?, schedule.players(number));
            for (side, verdict) in [entry.result, -entry.result].into_iter().enumerate() {
                own[sides[side]].0.add_single(verdict);
                own[sides[side]].2 += entry.pace[side];
                let meeting = meetings.entry([sides[side], sides[1 - side]]).or_default();
                meeting.points += points(verdict);
                meeting.games += 1;
                meeting.forfeits += u64::from(entry.forfeit.is_some());
            }
            if let Some((side, forfeit)) = entry.forfeited() {
                own[sides[side]].1.add(forfeit);
                forfeit_wins[sides[1 - side]] += 1;
            }
            stopped += u64::from(entry.stopped);
            verdicts.push((number, entry.result));
        }

        let results = pair_up(tournament, &verdicts);
        let rated = own.into_iter().zip(ratings(players, &results)).enumerate();
        let row = |(player, ((tally, forfeits, pace), elo)): (usize, _)| {
            let member = &tournament.roster.members[player];
            Standing {
                rank: 0,
                name: member.entrant.name.clone(),
                tally,
                elo,
                forfeits,
                forfeit_wins: forfeit_wins[player],
                pace,
                students: member.students.clone(),
                is_opponent: tournament.settings.gauntlet && member.is_agent,
                player,
            }
        };
        let (opponents, bots) = rated.map(row).partition(|row| row.is_opponent);
        Ok(Self {
            rows: ranked(bots).into_iter().chain(ranked(opponents)).collect(),
            played: verdicts.len() as u64,
            scheduled: schedule.len(),
            stopped,
            meetings,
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

    /// How `one` did against `other`, if they have met.
    pub fn meeting(&self, one: &Standing, other: &Standing) -> Option<Meeting> {
        self.meetings.get(&[one.player, other.player]).copied()
    }

    /// The fixed opponents of a gauntlet, by name.
    pub fn opponents(&self) -> Vec<&Standing> {
        let mut opponents: Vec<_> = self.rows.iter().filter(|row| row.is_opponent).collect();
        opponents.sort_by_key(|row| row.player);
        opponents
    }

    /// A row for each student and each other entrant, and then for those who are left out.
    pub fn json_rows<'a>(&self, left_out: impl Iterator<Item = &'a LeftOut>) -> Vec<Value> {
        let opponents = self.opponents();
        let entered = self.rows.iter().map(|row| {
            let mut fields = row.to_json();
            if !opponents.is_empty() && !row.is_opponent {
                let points = |other| self.meeting(row, other).map(|it| json_number(it.points));
                fields["against"] = opponents.iter().map(|it| (&it.name, points(it))).collect();
            }
            (fields, &row.students)
        });
        let absent = left_out.map(|it| {
            let fields = json!({"rank": null, "name": it.name, "games": 0, "points": 0, "wins": 0,
                "draws": 0, "losses": 0, "elo": null, "elo_low": null, "elo_high": null,
                "forfeits": {}, "forfeit_wins": 0, "left_out": it.reason});
            (fields, &it.students)
        });
        let mut rows = Vec::new();
        for (mut fields, students) in entered.chain(absent) {
            for student in Student::each(students) {
                (fields["student"], fields["id"]) = (json!(student.name), json!(student.id));
                rows.push(fields.clone());
            }
        }
        rows
    }
}

fn points(verdict: Verdict) -> f64 {
    match verdict {
        Verdict::Win => 1.0,
        Verdict::Draw => 0.5,
        Verdict::Loss => 0.0,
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

    fn to_json(&self) -> Value {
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
            "forfeit_wins": self.forfeit_wins,
            "left_out": null,
        })
    }
}
