use anyhow::Result;
use plywise::plugin::GameOption;
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::style;

use super::{Context, Status};
use crate::terminal::Table;

/// List the games and their rule options
#[derive(clap::Args)]
#[command(after_help = "Example: plywise games")]
pub struct Games {
    /// List these games too, each as FILE.py[:Class]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
}

impl Games {
    pub fn run(self, context: &Context) -> Result<Status> {
        self.games.iter().try_for_each(|game| context.catalog.create(game).map(drop))?;
        for family in rows::Family::all(&context.catalog)? {
            context.out.json(&family.to_json())?;
            context.out.text(format_args!(
                "{}: {}",
                style::strong(&family.name),
                family.summary
            ))?;
            if !family.options.is_empty() {
                let mut table = Table::new(&["  option", "default", "values", "meaning"]);
                for option in &family.options {
                    let name = format!("  {}", option.name);
                    table.row([
                        name,
                        option.default.clone(),
                        values(option),
                        option.help.to_owned(),
                    ]);
                }
                context.out.text(table)?;
            }
            context.out.text("")?;
        }
        Ok(Status::Done)
    }
}

fn values(option: &GameOption) -> String {
    match &option.range {
        Some(range) => format!("{} to {}", range.start(), range.end()),
        None => option.choices.join(", "),
    }
}
