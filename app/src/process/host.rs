//! Telling a fault of this machine from one of the program that it runs.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plywise::Stop;

/// A scheduler signals the processes of a job one by one. This is how long it may take to reach
/// this one, after a program has died of its signal.
const AFTER_SIGNAL: Duration = Duration::from_secs(2);
/// The same after any other end, since a program may catch the signal and exit.
const AFTER_EXIT: Duration = Duration::from_millis(50);
/// A short wait that overruns by this much means that the whole job was suspended.
const SUSPENSION: Duration = Duration::from_secs(1);

/// The files that a program had when it was entered.
#[derive(Clone, Debug)]
pub struct Files(Vec<PathBuf>);

impl Files {
    /// Those of `paths` that can be read now.
    pub fn among<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        let is_readable = |path: &&Path| path.is_file() && File::open(path).is_ok();
        Self(paths.filter(is_readable).map(Path::to_owned).collect())
    }

    /// Fails if one is gone, for which the program is not to blame.
    pub fn check(&self) -> Result<()> {
        self.0.iter().try_for_each(|path| {
            File::open(path).map(drop).with_context(|| {
                let path = path.display();
                format!("{path} can no longer be read; run the same command when it is back")
            })
        })
    }
}

/// Whether a `log` tells of a missing file, which may have been missing only for a moment.
pub fn misses_a_file(log: &str) -> bool {
    let signs = ["No such file", "No module named", "not found", "Permission denied", "Stale file"];
    signs.iter().any(|sign| log.contains(sign))
}

/// Whether a program that ended with `status` was ended with the whole job.
pub fn is_ended_with_job(status: Option<ExitStatus>, stop: &Stop) -> bool {
    status.is_some_and(is_from_signal) && is_raised_within(AFTER_SIGNAL, stop)
}

/// Whether the job is being ended, just as a program has failed in any way.
pub fn is_job_ending(stop: &Stop) -> bool {
    is_raised_within(AFTER_EXIT, stop)
}

fn is_raised_within(time: Duration, stop: &Stop) -> bool {
    let began = Instant::now();
    while !stop.is_raised() && began.elapsed() < time {
        std::thread::sleep(Duration::from_millis(5));
    }
    stop.is_raised()
}

/// The part of a wait for `wanted` that counts against a program, if it `took` this long.
pub fn time_charged(wanted: Duration, took: Duration) -> Duration {
    if took > wanted + SUSPENSION { Duration::ZERO } else { took }
}

/// Hang-up, interrupt, kill or terminate. Shells and Java exit with 128 more than the signal.
#[cfg(unix)]
fn is_from_signal(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;

    matches!(status.signal().or(status.code().map(|code| code - 128)), Some(1 | 2 | 9 | 15))
}

/// Windows reports Ctrl-C as `STATUS_CONTROL_C_EXIT`.
#[cfg(not(unix))]
fn is_from_signal(status: ExitStatus) -> bool {
    status.code() == Some(0xC000_013A_u32 as i32)
}
