//! A process group that cannot outlive this process.

use std::io;
use std::os::unix::process::CommandExt;
pub use std::process::Child;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

/// No handler runs after `kill -9`. So each group is led by a keeper that waits on a pipe from this
/// process, and kills the group when the pipe closes.
const KEEPER: &str = "trap '' HUP INT TERM; read _; kill -s KILL 0";

/// Dropping it kills every process in it.
pub struct Group {
    keeper: Child,
    #[cfg(target_os = "linux")]
    mark: super::strays::Mark,
}

impl Group {
    /// Starts `command` in a new group.
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        let group = Self::around(&mut command)?;
        Ok((command.spawn()?, group))
    }

    fn around(command: &mut Command) -> io::Result<Self> {
        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", KEEPER]).env_clear().process_group(0);
        keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let keeper = keeper.spawn()?;
        command.process_group(keeper.id() as i32);
        Ok(Self {
            keeper,
            #[cfg(target_os = "linux")]
            mark: super::strays::Mark::put_on(command),
        })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Until the keeper is waited for, its number cannot pass to another group.
        let id = Pid::from_raw(self.keeper.id() as i32);
        let _ = killpg(id, Signal::SIGKILL);
        let _ = self.keeper.wait();
        #[cfg(target_os = "linux")]
        self.mark.sweep(id);
    }
}
