use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Context, Status};
use crate::cli::{Cli, program_name};

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example: source <(plywise completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), program_name(), &mut script);
        let script = String::from_utf8(script)?;
        context.out.json(&serde_json::json!({"script": script}))?;
        context.out.text(script)?;
        Ok(Status::Done)
    }
}
