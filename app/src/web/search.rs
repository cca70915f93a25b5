//! Searches that stream their progress as JSON Lines.

use std::time::Duration;

use anyhow::Result;
use plywise::{Report, Stop};
use serde::Deserialize;
use serde_json::Value;

use super::analysis::Analysis;
use super::opponents::Choice;
use super::reply::{self, Refusal, Reply};
use super::state::Line;
use super::{Server, limits};
use crate::report::report_json;

#[derive(Deserialize)]
pub struct SearchRequest {
    #[serde(flatten)]
    line: Line,
    #[serde(default)]
    agent: Choice,
    /// Score every legal move, not only the best.
    #[serde(default)]
    each: bool,
}

/// Starts the search that `request` asks for. Its last line has `done` or `error`.
pub fn start(server: &Server, request: &SearchRequest) -> Result<Reply, Refusal> {
    let game = request.line.play(server)?;
    let mut spec = server.opponents.spec(&game, &request.agent)?;
    if request.each {
        let time = spec.time.unwrap_or(limits::SEARCH_TIME);
        let analysis = Analysis::new(&game, spec)?;
        return stream(server, time, move |stop, tell| analysis.run(stop, tell));
    }
    spec.random_ties = true;
    let mut agent = game.agent(&spec, server.opponents.next_seed())?;
    stream(server, limits::SEARCH_TIME, move |stop, tell| {
        Ok(progress(&agent.analyse(&game, stop, &mut |so_far| tell(progress(so_far)))?))
    })
}

fn stream(
    server: &Server,
    time: Duration,
    work: impl FnOnce(&Stop, &mut dyn FnMut(Value)) -> Result<Value> + Send + 'static,
) -> Result<Reply, Refusal> {
    let body = server.searches.run(time, move |stop, tell| {
        let last = match Refusal::catch(|| work(stop, &mut |row| tell(format!("{row}\n")))) {
            Ok(mut row) => {
                (row["done"], row["stopped"]) = (true.into(), stop.is_raised().into());
                row
            }
            Err(refusal) => refusal.to_json(),
        };
        format!("{last}\n")
    })?;
    Ok(reply::stream("application/x-ndjson", body))
}

/// The fields of the `search` command, and the table's use.
pub fn progress(report: &Report<String>) -> Value {
    let mut row = report_json(report);
    row["table_use"] = report.table_use.into();
    row
}
