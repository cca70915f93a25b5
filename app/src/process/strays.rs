//! Descendants that left their process group, as daemons do. Linux can hand orphans to this process
//! in place of `init`, and a mark in the environment tells whose they are.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use nix::sys::prctl::{get_child_subreaper, set_child_subreaper};
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid, waitpid};
use nix::unistd::Pid;

const VARIABLE: &str = "PLYWISE_PROCESS";
/// Processes that cannot be killed are given up after this long.
const PATIENCE: Duration = Duration::from_secs(2);

/// The number of marks, and whether this process adopted orphans before the first. It may be a
/// user's Python, which must be left as it was.
static ADOPTING: Mutex<(usize, bool)> = Mutex::new((0, false));

/// What one program and all its descendants inherit, as `NAME=value`.
pub struct Mark(String);

impl Mark {
    pub fn put_on(command: &mut Command) -> Self {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let (marks, was_reaper) = &mut *ADOPTING.lock().unwrap_or_else(PoisonError::into_inner);
        if *marks == 0 {
            *was_reaper = get_child_subreaper().unwrap_or(false);
            let _ = set_child_subreaper(true);
        }
        *marks += 1;
        let value = format!("{}.{}", std::process::id(), STARTED.fetch_add(1, Ordering::Relaxed));
        command.env(VARIABLE, &value);
        Self(format!("{VARIABLE}={value}"))
    }

    /// Buries the orphans of the killed `group`, and kills marked ones until no more turn up.
    pub fn sweep(&self, group: Pid) {
        let (began, members) = (Instant::now(), Pid::from_raw(-group.as_raw()));
        while began.elapsed() < PATIENCE {
            match waitpid(members, Some(WaitPidFlag::WNOHANG)) {
                Ok(WaitStatus::StillAlive) => std::thread::sleep(Duration::from_micros(200)),
                Ok(_) => {}
                Err(_) if self.kill_orphans() => {}
                Err(_) => return,
            }
        }
    }

    /// Whether there were any. Their own children are orphans next.
    fn kill_orphans(&self) -> bool {
        let bury = |&id: &Pid| kill(id, Signal::SIGKILL).and_then(|()| waitpid(id, None)).is_ok();
        own_children().filter(|&id| self.is_on(id)).filter(bury).count() > 0
    }

    fn is_on(&self, child: Pid) -> bool {
        let environment = std::fs::read(format!("/proc/{child}/environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|entry| entry == self.0.as_bytes())
    }
}

impl Drop for Mark {
    fn drop(&mut self) {
        let (marks, was_reaper) = &mut *ADOPTING.lock().unwrap_or_else(PoisonError::into_inner);
        *marks -= 1;
        if *marks == 0 {
            let _ = set_child_subreaper(*was_reaper);
        }
    }
}

/// Not every kernel lists them, so this asks of each process whether it could be waited for.
fn own_children() -> impl Iterator<Item = Pid> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let only_look = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
    ids.map(Pid::from_raw).filter(move |&id| waitid(Id::Pid(id), only_look).is_ok())
}
