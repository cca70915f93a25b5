use anyhow::Result;
use plywise_dynamic::text_board;
use serde_json::json;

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
            let (legal, outcome) = (game.legal_moves(), game.outcome());
            if context.out.is_json() {
                context.out.json(&json!({
                    "position": game.position(),
                    "to_move": outcome.is_none().then(|| game.to_move()),
                    "legal": legal,
                    "outcome": outcome.map(|outcome| outcome.to_string()),
                }))?;
            } else {
                let legal = if legal.is_empty() { "none".to_owned() } else { legal.join(" ") };
                let (picture, position) = (text_board::draw(game), game.position());
                context
                    .out
                    .text(format_args!("{picture}\nPosition: {position}\nLegal moves: {legal}"))?;
            }
            Ok(Status::Done)
        })
    }
}
