//! The flags that name a game and its positions.

use std::path::PathBuf;

use anyhow::{Result, bail};
use plywise_dynamic::AnyGame;
use plywise_dynamic::starts::{self, Prefer};
use serde_json::json;

use super::{Context, Status};
use crate::terminal::warn;

/// A game in one position.
#[derive(clap::Args)]
pub struct Setup {
    /// The game, as NAME[:option=value,...]; the games command lists them
    pub game: String,
    #[command(flatten)]
    pub start: Start,
}

/// Where in a game to begin.
#[derive(clap::Args)]
pub struct Start {
    /// Begin at this position
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Play these moves first; they count as history
    #[arg(long, value_name = "\"M1 M2\"", allow_hyphen_values = true)]
    pub moves: Option<String>,
}

impl Setup {
    /// The game in the position that the flags describe.
    pub fn game(&self, context: &Context) -> Result<AnyGame> {
        self.start.apply(&context.catalog.create(&self.game)?)
    }
}

impl Start {
    pub fn apply(&self, game: &AnyGame) -> Result<AnyGame> {
        let position = self.position.as_deref().unwrap_or("start");
        let game = game.at(position)?;
        game.position_warnings(position).iter().for_each(warn);
        self.play_on(game)
    }

    fn play_on(&self, mut game: AnyGame) -> Result<AnyGame> {
        game.play_moves(self.moves.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}

/// A game in one position or in many.
#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    pub setup: Setup,
    /// Answer for each line, table row or record of this file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub positions: Option<PathBuf>,
    /// Keep tables from one position to the next
    #[arg(long)]
    pub keep_table: bool,
}

impl Batch {
    /// The game at its start.
    pub fn rules(&self, context: &Context) -> Result<AnyGame> {
        Ok(context.catalog.create(&self.setup.game)?)
    }

    /// Calls `answer` for each position until it is interrupted. A bad line costs only that line.
    pub fn for_each(
        &self,
        context: &Context,
        rules: &AnyGame,
        mut answer: impl FnMut(&AnyGame) -> Result<Status>,
    ) -> Result<Status> {
        let Some(path) = &self.positions else { return answer(&self.setup.start.apply(rules)?) };
        let (mut status, mut answered, mut refused) = (Status::Done, 0_u64, 0_u64);
        for start in starts::read(rules, path, Prefer::Position)? {
            let starts::Start { line: number, game, warnings, .. } = start?;
            for warning in warnings {
                warn(format_args!("{}, line {number}: {warning}", path.display()));
            }
            let game = game.and_then(|game| self.setup.start.play_on(game));
            match game.and_then(|game| answer(&game)) {
                Ok(Status::Interrupted) => return Ok(Status::Interrupted),
                Ok(Status::FoundFault) => (status, answered) = (Status::FoundFault, answered + 1),
                Ok(Status::Done) => answered += 1,
                Err(error) if error.is::<std::io::Error>() => return Err(error),
                Err(error) => {
                    (status, refused) = (Status::FoundFault, refused + 1);
                    warn(format_args!("{}, line {number}: {error}", path.display()));
                    // Scripts pair results with lines by their order.
                    context.out.json(&json!({"input_line": number, "error": error.to_string()}))?;
                }
            }
        }
        if answered == 0 && refused > 0 {
            bail!("no line of {} could be answered for {}", path.display(), rules.name());
        } else if answered == 0 {
            warn(format_args!("{} holds no position", path.display()));
        }
        Ok(status)
    }
}
