use anyhow::Result;
use plywise_dynamic::rows::{self, Row};
use plywise_dynamic::text_board;

use super::setup::Batch;
use super::{Context, Status};

/// Draw a position and list its legal moves
#[derive(clap::Args)]
#[command(after_help = "Example: plywise show connect4 --moves \"4 4 5\"")]
pub struct Show {
    #[command(flatten)]
    batch: Batch,
}

impl Show {
    pub fn run(self, context: &Context) -> Result<Status> {
        self.batch.for_each(context, &self.batch.rules(context)?, |game| {
            let row = rows::Position::of(game);
            if context.out.is_json() {
                context.out.json(&row.to_json())?;
            } else {
                let rows::Position { position, legal, .. } = row;
                let legal = if legal.is_empty() { "none".to_owned() } else { legal.join(" ") };
                let picture = text_board::draw(game);
                context
                    .out
                    .text(format_args!("{picture}\nPosition: {position}\nLegal moves: {legal}"))?;
            }
            Ok(Status::Done)
        })
    }
}
