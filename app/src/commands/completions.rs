use std::path::Path;

use anyhow::Result;
use clap_complete::Shell;

use super::{Context, Status};

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example: source <(plywise completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<Status> {
        let (mut script, name) = (Vec::new(), program_name(&context.program));
        clap_complete::generate(self.shell, &mut (context.cli)(), name, &mut script);
        let script = String::from_utf8(script)?;
        context.out.json(&serde_json::json!({"script": script}))?;
        context.out.text(script)?;
        Ok(Status::Done)
    }
}

/// What the user calls this program, which for a game of their own is not `plywise`.
fn program_name(path: &Path) -> String {
    path.file_stem().map_or("plywise".into(), |stem| stem.to_string_lossy().into_owned())
}
