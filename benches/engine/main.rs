//! The engine beside the `minimax` crate's iterative search, and on two threads beside one.
//!
//! `cargo bench --bench engine -- [peer|threads] [GAME [POSITIONS_FILE]]`
//!
//! Both sides get the same rules, the `classic` evaluator, an empty table of the same size and the
//! same depth, with no quiescence and no selective pruning. The crate is timed with and without
//! its countermove ordering, and the faster counts.

mod adapter;

use std::time::Instant;

use plywise::search::Engine;
use plywise::{Definition, Game, Limits, Random, Referee, Score, Searcher};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;

const ROUNDS: usize = 3;
const HASH_MB: usize = 32;

struct Request {
    parts: Vec<String>,
    game: Option<String>,
    file: Option<String>,
}

fn main() {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let (parts, rest): (Vec<_>, Vec<_>) =
        words.partition(|word| word == "peer" || word == "threads");
    let request = Request { parts, game: rest.first().cloned(), file: rest.get(1).cloned() };
    run(&request, &Muehle::new().definition(), 10, 4);
    run(&request, &Checkers::new().definition(), 14, 2);
    run(&request, &Connect4::new().definition(), 14, 1);
}

/// Seeded positions are `spacing` random plies apart.
fn run<G: Game + Default>(
    request: &Request,
    definition: &Definition<G>,
    depth: u32,
    spacing: usize,
) {
    if request.game.as_ref().is_some_and(|game| game != definition.name()) {
        return;
    }
    let states: Vec<_> = match &request.file {
        Some(file) => {
            let text = std::fs::read_to_string(file).expect("a readable file of positions");
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            lines.map(|line| definition.read_position(line).expect("a position")).collect()
        }
        None => (0..8).map(|index| after_random_plies(definition, index * spacing)).collect(),
    };
    let wants =
        |part: &str| request.parts.is_empty() || request.parts.iter().any(|asked| asked == part);
    if wants("peer") {
        beside_peer(definition, &states, depth);
    }
    if wants("threads") {
        beside_one_thread(definition, &states, depth + 2);
    }
}

fn after_random_plies<G: Game>(definition: &Definition<G>, plies: usize) -> Referee<G> {
    let (mut state, mut random) = (definition.start(), Random::new(plies as u64));
    while state.history().len() < plies || state.outcome().is_some() {
        match random.choose(&state.legal_moves()) {
            Some(&mv) => state.play_unchecked(mv),
            None => state = definition.start(),
        }
    }
    state.restarted_at(state.position().clone())
}

/// The seconds, nodes and score of one search by a new engine.
fn engine<G: Game>(
    definition: &Definition<G>,
    state: &Referee<G>,
    depth: u32,
    threads: usize,
) -> (f64, u64, Score) {
    let evaluator = definition.evaluator("classic").unwrap();
    let mut engine = Engine::new(evaluator).hash(HASH_MB).threads(threads).quiescence(false);
    // The peer makes and empties its table outside the timing too.
    engine.search(state, &Limits::none().depth(1)).unwrap();
    engine.clear();
    let report = engine.search(state, &Limits::none().depth(depth)).unwrap();
    (report.elapsed.as_secs_f64(), report.nodes, report.score)
}

fn beside_peer<G: Game + Default>(definition: &Definition<G>, states: &[Referee<G>], depth: u32) {
    let (mut nodes, mut agreed) = (0, 0);
    let round = |_| {
        let (mut ours, mut theirs) = (0.0, [0.0; 2]);
        (nodes, agreed) = (0, 0);
        for state in states {
            let (seconds, visited, score) = engine(definition, state, depth, 1);
            (ours, nodes) = (ours + seconds, nodes + visited);
            for countermoves in [false, true] {
                let mut peer =
                    adapter::peer(definition.evaluator("classic").unwrap(), HASH_MB, countermoves);
                let began = Instant::now();
                let value = peer(state.position(), depth);
                theirs[usize::from(countermoves)] += began.elapsed().as_secs_f64();
                let is_same =
                    score.to_number().clamp(-30e3, 30e3) == f64::from(value.clamp(-30_000, 30_000));
                agreed += usize::from(countermoves && is_same);
            }
        }
        (ours, theirs[0].min(theirs[1]))
    };
    let (ours, theirs) = median((0..ROUNDS).map(round).collect());
    println!(
        "{}, depth {depth}: {:.1} times faster than the minimax crate ({ours:.3} s against {theirs:.3} s; \
         {nodes} nodes at {:.1}M/s; equal scores in {agreed} of {})",
        definition.name(),
        theirs / ours,
        nodes as f64 / ours / 1e6,
        states.len()
    );
}

fn beside_one_thread<G: Game>(definition: &Definition<G>, states: &[Referee<G>], depth: u32) {
    let round = |_| {
        let times = states
            .iter()
            .map(|state| [2, 1].map(|threads| engine(definition, state, depth, threads).0));
        times.fold((0.0, 0.0), |(two, one), [more_two, more_one]| (two + more_two, one + more_one))
    };
    let (two, one) = median((0..ROUNDS).map(round).collect());
    println!(
        "{}, depth {depth}: two threads are {:.2} times faster than one ({two:.3} s against {one:.3} s)",
        definition.name(),
        one / two
    );
}

/// The round with the median ratio.
fn median(mut rounds: Vec<(f64, f64)>) -> (f64, f64) {
    rounds.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    rounds[rounds.len() / 2]
}
