use std::fmt;

use serde::{Deserialize, Serialize};

/// The error by which an agent loses a game. Any other error ends the whole match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The kind of fault.
    pub reason: Reason,
    /// What happened, reading on from the agent's name.
    pub detail: String,
    /// The end of the agent's log.
    pub log: String,
}

/// Why a game was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// It exited.
    Crash,
    /// It did not answer in time.
    Timeout,
    /// Its answer was no legal move.
    Illegal,
}

impl Reason {
    /// Every reason.
    pub const ALL: [Reason; 3] = [Reason::Crash, Reason::Timeout, Reason::Illegal];
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["crash", "timeout", "illegal"][*self as usize])
    }
}

impl Forfeit {
    /// What `name` did, with the log below it.
    pub fn told_of(&self, name: &str) -> String {
        let log = self.log.lines().map(|line| format!("\n  | {line}"));
        format!("{name} {}{}", self.detail, log.collect::<String>())
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told_of("the bot"))
    }
}

impl std::error::Error for Forfeit {}
