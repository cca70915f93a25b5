use std::time::Duration;

use anyhow::Result;

use crate::AnyGame;
use crate::agent::{AgentSpec, AnyAgent, Bot, Kind};
use crate::process::Program;

/// Without a time limit, a bot that is silent for this long is taken to hang.
const HANG: Duration = Duration::from_secs(60);

type Factory<'a> = dyn Fn(u64) -> Result<Box<dyn AnyAgent>> + Send + Sync + 'a;

/// A named player, whose agent is made afresh for each game.
pub struct Entrant<'a> {
    /// What records and tables call it.
    pub name: String,
    make: Box<Factory<'a>>,
}

impl<'a> Entrant<'a> {
    /// `make` is given a seed for the game, on the thread that plays it.
    pub fn new(
        name: &str,
        make: impl Fn(u64) -> Result<Box<dyn AnyAgent>> + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.replace(char::is_control, "\u{fffd}"), make: Box::new(make) }
    }

    /// The agent that `spec` describes, under the referee's `time` for a move. A built-in agent
    /// stops itself in time, and so never forfeits.
    pub fn from_spec(game: &AnyGame, spec: &AgentSpec, time: Option<Duration>) -> Result<Self> {
        let name = spec.to_string();
        if let Kind::Command(program) = &spec.kind {
            return Self::bot(&name, program.clone(), time);
        }
        let spec = time.map_or(spec.clone(), |time| spec.within(time.mul_f64(0.95)));
        // What cannot be made is refused before any game.
        game.agent(&spec, 0)?;
        let game = game.clone();
        Ok(Self::new(&name, move |seed| game.agent(&spec, seed)))
    }

    pub(crate) fn bot(name: &str, program: Program, time: Option<Duration>) -> Result<Self> {
        program.check()?;
        let bot = move || Bot::new(program.clone(), time).hanging_after(HANG);
        Ok(Self::new(name, move |_| Ok(Box::new(bot()))))
    }

    /// Its agent for one game.
    pub fn agent(&self, seed: u64) -> Result<Box<dyn AnyAgent>> {
        (self.make)(seed)
    }
}
