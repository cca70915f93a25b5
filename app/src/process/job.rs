//! On Windows, a job object holds a program and all that it starts. The system kills them when the
//! job is closed, so they cannot outlive this process.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

/// The [`Child`] is its own group.
pub struct Group;

/// As much of [`std::process::Child`] as is used, for a whole job.
pub struct Child {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    job: Box<dyn ChildWrapper>,
}

impl Group {
    /// Starts `command` in a new job.
    pub fn spawn(command: Command) -> io::Result<(Child, Self)> {
        let mut job = CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let (stdin, stdout) = (job.stdin().take(), job.stdout().take());
        Ok((Child { stdin, stdout, stderr: job.stderr().take(), job }, Self))
    }
}

impl Child {
    /// The status of the program itself, whether or not its children live.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.job.inner_mut().try_wait()
    }

    pub fn kill(&mut self) -> io::Result<()> {
        self.job.start_kill()
    }

    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.job.wait()
    }
}
