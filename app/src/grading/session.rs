//! A student's process, and the ways in which it can fail to answer.

use std::time::Duration;

use plywise::teach::grading::Mishap;
use plywise::{InputError, Stop};
use serde::de::DeserializeOwned;

use super::report::NOT_RUN;
use crate::process::{Failure, Process, Program};

/// A program may take this much longer over its first answer.
const START_UP: Duration = Duration::from_secs(2);

const CRASH: &str =
    "The program must answer each line of its input, and end only when the input ends.";
const NO_PROGRAM: &str = "The program must answer each line of its input, and end only when the \
    input ends. If the file only defines a Python function, grade it with --function NAME.";
const TIMEOUT: &str = "Read one line at a time, not all of the input, and flush the output after each \
    answer. If that is so already, look for a loop that never ends.";
const ENDLESS: &str = "Look for a loop that never ends.";
const LOADING: &str = "The file is imported, so put whatever else it does, such as playing a game, \
    under if __name__ == \"__main__\".";
pub const STRAY_OUTPUT: &str = "Standard output is for answers alone. Print anything else to \
    standard error: in Python, print(..., file=sys.stderr).";

/// A program that is started when it is first asked.
pub struct Session {
    program: Program,
    time: Duration,
    stop: Stop,
    process: Option<Process>,
    /// Whether a driver holds the student's file.
    is_loaded: bool,
}

impl Session {
    pub fn new(program: Program, time: Duration, stop: Stop) -> Self {
        Self { program, time, stop, process: None, is_loaded: false }
    }

    /// The program's answer to a line.
    pub fn ask(&mut self, question: &str) -> Result<String, Mishap> {
        if let Some(line) = self.process.as_mut().and_then(Process::unasked_line) {
            self.process = None;
            let event =
                format!("The program printed {} after its answer.", InputError::quote(&line));
            return Err(Mishap::new("stray-output", event, STRAY_OUTPUT));
        }
        let extra = if self.process.is_some() { Duration::ZERO } else { START_UP };
        self.exchange(question, extra)
    }

    /// A driver's answer to a line, for which it gets `extra` time.
    pub fn call<T: DeserializeOwned>(
        &mut self,
        question: &str,
        extra: Duration,
    ) -> Result<T, Mishap> {
        if !self.is_loaded {
            self.exchange("load", START_UP)?;
            self.is_loaded = true;
        }
        let line = self.exchange(question, extra)?;
        serde_json::from_str(&line).map_err(|_| {
            let event = format!("{} came in place of an answer.", InputError::quote(&line));
            Mishap::new("stray-output", event, "")
        })
    }

    /// Forgets all earlier questions. A driver loads its file again, which is quicker than a start.
    pub fn restart(&mut self) {
        self.is_loaded = false;
        self.process.take_if(|_| !self.program.is_function());
    }

    fn exchange(&mut self, question: &str, extra: Duration) -> Result<String, Mishap> {
        let cannot_start = |error| Mishap::new("crash", format!("{error:#}"), "");
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.program.start().map_err(cannot_start)?,
        };
        match process.ask(question, Some(self.time.saturating_add(extra)), &self.stop) {
            Ok(line) => {
                self.process = Some(process);
                Ok(line)
            }
            Err(failure) => {
                let mishap = self.mishap(&failure, &process.finish());
                self.is_loaded = false;
                Err(mishap)
            }
        }
    }

    fn mishap(&self, failure: &Failure, log: &str) -> Mishap {
        let tail = if log.is_empty() {
            String::new()
        } else {
            format!(" Its standard error ends:\n{log}")
        };
        let event = format!("The program {failure}.{tail}");
        let is_function = self.program.is_function();
        let is_loading = is_function && !self.is_loaded;
        let (diagnosis, event, advice) = match failure {
            Failure::Exited(_) if is_loading && !log.is_empty() => {
                (NOT_RUN, format!("The file cannot be loaded:\n{log}"), "")
            }
            _ if is_loading => (NOT_RUN, event, LOADING),
            Failure::Exited(_) if is_function => ("crash", event, ""),
            Failure::Exited(Some(status)) if status.success() => ("crash", event, NO_PROGRAM),
            Failure::Exited(_) => ("crash", event, CRASH),
            Failure::Flood => ("stray-output", event, STRAY_OUTPUT),
            _ => ("timeout", event, if is_function { ENDLESS } else { TIMEOUT }),
        };
        let mut mishap = Mishap::new(diagnosis, event, advice);
        mishap.is_quick = diagnosis == "crash";
        mishap
    }
}

/// A student's `text` with no codes that would steer a terminal.
pub fn printable(text: &str) -> String {
    text.trim_end().replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
