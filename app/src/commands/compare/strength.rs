//! What a saving in nodes is worth in play.

use std::time::Duration;

use anyhow::Result;
use plywise::Stop;
use plywise_dynamic::agent::AgentSpec;
use plywise_dynamic::arena::{Entrant, Series};
use plywise_dynamic::{AnyGame, figures};

use crate::commands::Context;
use crate::commands::matches::present;
use crate::commands::pairing::Pairing;
use crate::terminal::progress;

/// Plays each of `agents` against the first, with the same `time` for a move.
pub fn play(
    context: &Context,
    game: &AnyGame,
    agents: &[AgentSpec],
    games: u64,
    time: Duration,
) -> Result<()> {
    let pairing = Pairing::new(games, Some(time));
    let conditions = &pairing.conditions(game, 1, context.seed)?;
    let base = Entrant::from_spec(game, &agents[0], pairing.time)?;
    context.out.text(format_args!("At {} a move:", figures::time(time)))?;
    for agent in &agents[1..] {
        let entrants = [&Entrant::from_spec(game, agent, pairing.time)?, &base];
        let jobs = pairing.jobs(agent.threads().max(agents[0].threads()));
        let (series, bar) =
            (Series { entrants, conditions, games, jobs, sprt: None }, progress::bar(games));
        let summary = series.play(&Stop::new(), &mut |_, _| {
            bar.inc(1);
            Ok(())
        })?;
        present::report(&context.out, &summary, pairing.max_plies)?;
        context.out.text("")?;
    }
    Ok(())
}
