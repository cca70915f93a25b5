//! Fits the weights of a `tuned` evaluator to its own games, and writes them into its source.
//!
//! ```text
//! cargo run --release --example fit -- GAME ROUNDS GAMES NODES [ENDGAME_FOLDER]
//! cargo run --release --example fit -- muehle 14 1500 500
//! ```
//!
//! Each round plays GAMES quick games with the latest weights, at NODES a move, and then fits the
//! weights to the games so far by logistic regression. Endgame tables make the results truer.

mod regression;
mod self_play;
mod weights;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use plywise::eval::Oracle;
use plywise::solve::retrograde::Endgames;
use plywise::{Definition, Game, Random};
use plywise_games::weighted::Weighted;
use plywise_games::{checkers, connect4, muehle};

use self_play::SelfPlay;
use weights::Weights;

const USAGE: &str = "expected: checkers|connect4|muehle ROUNDS GAMES NODES [ENDGAME_FOLDER]";
/// Older games were played with worse weights.
const ROUNDS_KEPT: usize = 3;

struct Plan {
    source: PathBuf,
    rounds: u64,
    games: u64,
    nodes: u64,
    endgames: Option<PathBuf>,
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    run(&words).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(words: &[String]) -> Result<(), Box<dyn Error>> {
    let [game, rounds, games, nodes, folder @ ..] = words else { return Err(USAGE.into()) };
    let number = |word: &String| {
        let number = word.parse().ok().filter(|&number: &u64| number > 0);
        number.ok_or_else(|| format!("'{word}' is no number above zero; {USAGE}"))
    };
    if folder.len() > 1 {
        return Err(USAGE.into());
    }
    let plan = Plan {
        source: Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("games/src/{game}/weights.rs")),
        rounds: number(rounds)?,
        games: number(games)?,
        nodes: number(nodes)?,
        endgames: folder.first().map(PathBuf::from),
    };
    // Short move limits waste less time on shuffling.
    match game.as_str() {
        "checkers" => {
            let game = checkers::Checkers::new().move_limit(40);
            fit::<_, checkers::Tuned>(&game.definition(), &plan)
        }
        "connect4" => fit::<_, connect4::Tuned>(&connect4::Connect4::new().definition(), &plan),
        "muehle" => {
            let game = muehle::Muehle::new().double_removal(false).move_limit(44).repetition(3);
            fit::<_, muehle::Tuned>(&game.definition(), &plan)
        }
        _ => Err(format!("unknown game '{game}'; {USAGE}").into()),
    }
}

fn fit<G: Game, W: Weighted<G>>(
    definition: &Definition<G>,
    plan: &Plan,
) -> Result<(), Box<dyn Error>> {
    let endgames = plan.endgames.as_ref().map(|folder| Endgames::open(definition, folder));
    let oracle = endgames.transpose()?.map(|endgames| Arc::new(endgames) as Arc<dyn Oracle<G>>);
    let self_play = SelfPlay { start: definition.start(), nodes: plan.nodes, oracle };
    let mut weights = Weights::of(W::TERMS);
    // A further run starts from other weights, and so plays other games.
    let mut random = Random::new(plywise::game::portable_hash(&weights.packed()));
    let mut rounds = Vec::new();
    for round in 1..=plan.rounds {
        let fresh = self_play.samples::<W>(&weights, plan.games, &mut random)?;
        let (count, loss) = (fresh.len(), regression::loss(&weights, &fresh));
        rounds.insert(0, fresh);
        rounds.truncate(ROUNDS_KEPT);
        regression::fit(&mut weights, rounds.iter().flatten().collect(), &mut random);
        let fitted = regression::loss(&weights, &rounds[0]);
        println!("round {round}: {count} positions, loss {loss:.5} before and {fitted:.5} after");
        weights.write_into(&plan.source)?;
    }
    println!("wrote {}", plan.source.display());
    Ok(())
}
