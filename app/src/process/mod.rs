//! Another program, spoken to line by line: bots and homework.
//!
//! Nothing that the program does can hang the caller or fill its memory, and when a [`Process`] is
//! dropped, the program and all that it started are gone.

#[cfg_attr(windows, path = "job.rs")]
mod group;
pub mod host;
mod pipes;
mod program;
mod python;
#[cfg(target_os = "linux")]
mod strays;

use std::fmt;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use plywise::Stop;

use self::group::{Child, Group};
use self::pipes::{LONGEST_LINE, Pipes};
pub use self::program::Program;
pub use self::python::{interpreter, is_hosted, use_python};

/// How often a wait looks for Ctrl-C, and for an exit that left the output open in a child.
const TICK: Duration = Duration::from_millis(20);
/// How long a program may take to end by itself once its input is closed.
const FAREWELL: Duration = Duration::from_millis(250);

/// A running [`Program`].
pub struct Process {
    child: Child,
    group: Option<Group>,
    pipes: Pipes,
    has_failed: bool,
}

/// Why no answer came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The program ended with this status, or only closed its output.
    Exited(Option<ExitStatus>),
    /// It was silent for this long.
    Timeout(Duration),
    /// Its line had no end.
    Flood,
    /// The stop handle was raised.
    Stopped,
}

impl Process {
    fn start(command: Command) -> std::io::Result<Self> {
        let (mut child, group) = Group::spawn(command)?;
        let pipes = Pipes::connect(&mut child).inspect_err(|_| kill(&mut child))?;
        Ok(Self { child, group: Some(group), pipes, has_failed: false })
    }

    /// Writes `line` and returns the next line that is not blank, without spaces around it.
    pub fn ask(
        &mut self,
        line: &str,
        limit: Option<Duration>,
        stop: &Stop,
    ) -> Result<String, Failure> {
        self.pipes.send(line);
        match self.receive(limit, stop).inspect_err(|_| self.has_failed = true) {
            Err(Failure::Exited(status)) if host::is_ended_with_job(status, stop) => {
                Err(Failure::Stopped)
            }
            answer => answer,
        }
    }

    /// A line that the program wrote though nothing was asked.
    pub fn unasked_line(&mut self) -> Option<String> {
        let line = self.pipes.lines.try_recv().ok()?.ok()?;
        self.has_failed = true;
        Some(line)
    }

    /// Ends the program, and returns the end of what it wrote to standard error.
    pub fn finish(mut self) -> String {
        self.end();
        self.pipes.log_tail()
    }

    fn receive(&mut self, limit: Option<Duration>, stop: &Stop) -> Result<String, Failure> {
        let limit = limit.unwrap_or(Duration::MAX);
        let (mut left, mut looked) = (limit, Instant::now());
        loop {
            // Asked before the wait, so that last words written just before the exit are heard.
            let status = self.child.try_wait().ok().flatten();
            let since = std::mem::replace(&mut looked, Instant::now());
            left = left.saturating_sub(host::time_charged(TICK, looked - since));
            let wait = if status.is_some() { FAREWELL } else { TICK.min(left) };
            match self.pipes.lines.recv_timeout(wait) {
                Ok(line) => return line,
                Err(_) if stop.is_raised() => return Err(Failure::Stopped),
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::Exited(self.exit())),
                Err(_) if status.is_some() => return Err(Failure::Exited(status)),
                Err(_) if left.is_zero() => return Err(Failure::Timeout(limit)),
                Err(_) => {}
            }
        }
    }

    /// The exit status, if it comes soon.
    fn exit(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || began.elapsed() > FAREWELL {
                return status;
            }
            std::thread::sleep(Duration::from_micros(50).max(began.elapsed() / 4));
        }
    }

    fn end(&mut self) {
        // Held to the end, where dropping it kills what the child left behind.
        let Some(_group) = self.group.take() else { return };
        self.pipes.close_input();
        if !self.has_failed {
            self.exit();
        }
        kill(&mut self.child);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// A child of another user, as under `sudo`, cannot be killed, and must not be waited for.
fn kill(child: &mut Child) {
    if child.kill().is_ok() {
        let _ = child.wait();
    }
}

impl fmt::Display for Failure {
    /// Reads on from the program's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Exited(Some(status)) => write!(f, "ended without an answer ({status})"),
            Failure::Exited(None) => f.write_str("closed its output without an answer"),
            Failure::Timeout(limit) => {
                write!(f, "gave no answer within {}", humantime::format_duration(*limit))
            }
            Failure::Flood => write!(f, "wrote a line of more than {} MB", LONGEST_LINE >> 20),
            Failure::Stopped => f.write_str("was interrupted"),
        }
    }
}

#[cfg(all(test, unix))]
mod tests;
