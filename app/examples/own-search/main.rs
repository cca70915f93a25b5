//! Three searches written outside the library, as `docs/your-own-search.md` builds them.
//!
//! `cargo run --release --example own-search -- compare connect4 --agent alphabeta --agent sorted`

mod proof_number;
mod rave;
mod sorted;

use std::process::ExitCode;

use plywise::agent::{Agent, Effort, ForEveryGame};
use plywise::search::{Negamax, Uct};
use plywise::{Definition, Game, Score};
use plywise_games::connect4::Connect4;

use crate::proof_number::ProofNumber;
use crate::rave::Rave;
use crate::sorted::alphabeta;

struct Mine;

impl ForEveryGame for Mine {
    fn register<G: Game>(game: Definition<G>) -> Definition<G> {
        let rave = Agent::new("rave", "UCT that shares what it learns of a move")
            .with_common_options(&["nodes", "time"])
            .with_effort(Effort::Sampling)
            .with_option("k", "100", "the visits at which a move's own mean counts half");
        let game = game.with_agent(rave, |setup| {
            let k = setup.options.number("k", 0.0..=1e6)?.unwrap_or(100.0);
            Ok(Uct::new(setup.seed).selection(Rave { k }))
        });

        let pns = Agent::new("pns", "proof-number search")
            .with_common_options(&["nodes", "time"])
            .with_effort(Effort::Sampling);
        let game = game.with_agent(pns, |_| Ok(ProofNumber));

        let sorted = Agent::new("sorted", "alpha-beta that tries promising moves first");
        game.with_agent(sorted.scoring_in_floats(), |setup| {
            Ok(Negamax::new(setup.float_evaluator(), |search, root, depth| {
                alphabeta(search, root, depth, Score::MIN, Score::MAX)
            }))
        })
    }
}

fn main() -> ExitCode {
    plywise_app::run(Mine::add_to([Connect4::new().definition().into()]))
}
