//! Rows about a match between A and B. Results are those of A, and pairs of values are for both.

use plywise::arena::Hypothesis;
use plywise::{Player, Verdict};
use serde::Serialize;
use serde_json::Value;

use crate::arena::{self, Forfeits, Pace, Summary, rounded};

/// What a match showed.
#[derive(Serialize)]
pub struct Match {
    pub game: String,
    pub agents: [String; 2],
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// How many openings gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
    pub seconds_per_move: [f64; 2],
    /// A count for each reason that occurred.
    pub forfeits: [Value; 2],
    /// Games that were stopped for their length.
    pub stopped: u64,
    /// Games that went move for move as an earlier one.
    pub repeats: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
}

/// Where the sequential test stands.
#[derive(Serialize)]
pub struct Sprt {
    /// The log-likelihood ratio.
    pub llr: f64,
    pub accepted: Option<&'static str>,
}

impl Match {
    pub fn of(summary: &Summary) -> Self {
        let (tally, elo) = (&summary.tally, summary.tally.elo());
        let name = |accepted| if accepted == Hypothesis::Lower { "H0" } else { "H1" };
        Self {
            game: summary.game.clone(),
            agents: summary.names.clone(),
            games: tally.games(),
            wins: tally.count(Verdict::Win),
            draws: tally.count(Verdict::Draw),
            losses: tally.count(Verdict::Loss),
            pairs: tally.pairs(),
            elo: rounded(elo.estimate),
            elo_low: rounded(elo.low),
            elo_high: rounded(elo.high),
            seconds_per_move: summary.pace.map(Pace::seconds_per_move),
            forfeits: summary.forfeits.each_ref().map(Forfeits::to_json),
            stopped: summary.stopped,
            repeats: summary.repeats,
            sprt: summary.sprt.map(|test| Sprt {
                llr: test.log_ratio(tally),
                accepted: test.decision(tally).map(name),
            }),
        }
    }
}

/// One game of a match.
#[derive(Serialize)]
pub struct Played {
    /// From 1.
    pub number: u64,
    pub seat: Player,
    pub result: Verdict,
    pub moves: Vec<String>,
    /// Who forfeited, and how.
    pub forfeit: Option<String>,
    /// Its record.
    pub text: String,
}

impl Played {
    pub fn of(played: &arena::Played, names: [&str; 2]) -> Self {
        let number = played.number + 1;
        Self {
            number,
            seat: played.seat,
            result: played.verdict,
            moves: played.game.history(),
            forfeit: played.forfeit.as_ref().map(|it| it.told_of(names[played.loser()])),
            text: played.record("plywise match", number, names).to_string(),
        }
    }
}
