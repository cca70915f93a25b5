use std::time::Instant;

use anyhow::Result;
use plywise::game::Counting;
use plywise::{MAX_DEPTH, Stop};
use plywise_dynamic::figures;
use plywise_dynamic::rows::{self, Row};

use super::setup::Batch;
use super::{Context, Status};
use crate::terminal::progress;

/// Count the move sequences of a given length, to test a game's rules
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example: plywise perft checkers 9")]
pub struct Perft {
    #[command(flatten)]
    batch: Batch,
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// Play the last moves too, in place of only counting them
    #[arg(long)]
    every_move: bool,
}

impl Perft {
    pub fn run(self, context: &Context) -> Result<Status> {
        let counting = if self.every_move { Counting::EveryMove } else { Counting::Bulk };
        let _spinner = progress::spinner();
        self.batch.for_each(context, &self.batch.rules(context)?, |game| {
            let began = Instant::now();
            let Some(count) = game.perft(self.depth, counting, &Stop::new()) else {
                return Ok(Status::Interrupted);
            };
            let elapsed = began.elapsed();
            context.out.json(&rows::Perft::new(count, elapsed).to_json())?;
            let (time, rate) = (figures::time(elapsed), figures::rate(count, elapsed));
            context
                .out
                .text(format_args!("{} sequences in {time} ({rate})", figures::count(count)))?;
            Ok(Status::Done)
        })
    }
}
