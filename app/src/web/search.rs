//! Searches that stream their progress as JSON Lines, and stop when nobody is listening.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use anyhow::Result;
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use plywise::{Report, Stop};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinHandle;

use super::analysis::Analysis;
use super::opponents::Choice;
use super::reply::{self, Refusal, Reply};
use super::state::Line;
use super::{Server, limits};
use crate::commands::search::report_json;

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
    let lines = if request.each {
        let time = spec.time.unwrap_or(limits::SEARCH_TIME);
        let analysis = Analysis::new(&game, spec)?;
        server.searches.stream(time, move |stop, tell| analysis.run(stop, tell))?
    } else {
        spec.random_ties = true;
        let mut agent = game.agent(&spec, server.opponents.next_seed())?;
        server.searches.stream(limits::SEARCH_TIME, move |stop, tell| {
            Ok(progress(&agent.analyse(&game, stop, &mut |so_far| tell(progress(so_far)))?))
        })?
    };
    Ok(reply::stream("application/x-ndjson", lines))
}

/// The fields of the `search` command, and the table's use.
pub fn progress(report: &Report<String>) -> Value {
    let mut row = report_json(report);
    row["table_use"] = report.table_use.into();
    row
}

/// The places for searches. With none free a search is refused, not queued: a game that waits
/// behind thirty others would seem to hang.
pub struct Searches {
    free: Arc<Semaphore>,
    most: usize,
}

impl Searches {
    pub fn new(most: usize) -> Self {
        Self { free: Arc::new(Semaphore::new(most)), most }
    }

    pub fn most(&self) -> usize {
        self.most
    }

    pub fn running(&self) -> usize {
        self.most - self.free.available_permits()
    }

    /// Runs `work` on a thread of its own for at most `time`.
    fn stream(
        &self,
        time: Duration,
        work: impl FnOnce(&Stop, &mut dyn FnMut(Value)) -> Result<Value> + Send + 'static,
    ) -> Result<Lines, Refusal> {
        let place = self.free.clone().try_acquire_owned().map_err(|_| {
            let message = format!("the server is busy with {} searches; try again soon", self.most);
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
        })?;
        let (leash, (sender, rows)) = (Leash::new(time), mpsc::channel(BACKLOG));
        let stop = leash.stop.clone();
        tokio::task::spawn_blocking(move || {
            // A slow reader misses progress, and does not hold up the search.
            let mut tell = |row| drop(sender.try_send(row));
            let last = match catch_unwind(AssertUnwindSafe(|| work(&stop, &mut tell))) {
                Ok(Ok(mut row)) => {
                    (row["done"], row["stopped"]) = (true.into(), stop.is_raised().into());
                    row
                }
                Ok(Err(error)) => Refusal::from(error).to_json(),
                Err(_) => Refusal::panicked().to_json(),
            };
            drop(place);
            let _ = sender.blocking_send(last);
        });
        Ok(Lines { rows, _leash: leash })
    }
}

/// The lines that may wait for a reader.
const BACKLOG: usize = 16;

/// Raises `stop` when its time is up or it is dropped.
struct Leash {
    stop: Stop,
    alarm: JoinHandle<()>,
}

impl Leash {
    fn new(time: Duration) -> Self {
        let stop = Stop::new();
        let raised = stop.clone();
        let alarm = tokio::spawn(async move {
            tokio::time::sleep(time).await;
            raised.raise();
        });
        Self { stop, alarm }
    }
}

impl Drop for Leash {
    fn drop(&mut self) {
        self.stop.raise();
        self.alarm.abort();
    }
}

/// The body of a response. It is dropped when the connection closes, which ends the search.
struct Lines {
    rows: mpsc::Receiver<Value>,
    _leash: Leash,
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let frame = |row| Ok(Frame::data(format!("{row}\n").into()));
        self.rows.poll_recv(context).map(|row| row.map(frame))
    }
}
