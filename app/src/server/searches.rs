//! Work that is limited in number and time, and stops when nobody is listening.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use plywise::Stop;
use plywise_web::{Job, Load, Refusal};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinHandle;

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

    pub fn load(&self) -> Load {
        Load { running: self.most - self.free.available_permits(), most: self.most }
    }

    /// Runs a job on a thread of its own.
    pub fn run(&self, Job { time, work }: Job) -> Result<Output, Refusal> {
        let place = self.free.clone().try_acquire_owned().map_err(|_| {
            let message = format!("the server is busy with {} searches; try again soon", self.most);
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
        })?;
        let (guard, (sender, parts)) = (StopGuard::new(time), mpsc::channel(BACKLOG));
        let stop = guard.stop.clone();
        tokio::task::spawn_blocking(move || {
            // A slow reader misses progress, and does not hold up the search.
            let last = work(&stop, &|text| drop(sender.try_send(text)));
            drop(place);
            let _ = sender.blocking_send(last);
        });
        Ok(Output { parts, _guard: guard })
    }
}

/// The parts that may wait for a reader.
const BACKLOG: usize = 16;

/// Raises `stop` when its time is up or it is dropped.
struct StopGuard {
    stop: Stop,
    alarm: JoinHandle<()>,
}

impl StopGuard {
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

impl Drop for StopGuard {
    fn drop(&mut self) {
        self.stop.raise();
        self.alarm.abort();
    }
}

/// The body of a response. It is dropped when the connection closes, which ends the search.
pub struct Output {
    parts: mpsc::Receiver<String>,
    _guard: StopGuard,
}

impl Body for Output {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.parts.poll_recv(context).map(|part| part.map(|text| Ok(Frame::data(text.into()))))
    }
}
