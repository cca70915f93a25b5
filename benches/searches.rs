//! Each algorithm on each game: time to a fixed depth, and nodes per second.
//!
//! `cargo bench --bench searches`, or `cargo bench --bench searches -- engine` for one algorithm.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use plywise::search::{Algorithm, Engine, Textbook};
use plywise::{Definition, Game, Limits, Searcher};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;
use plywise_games::tictactoe::TicTacToe;

/// From the start with the `classic` evaluator, and from empty tables every time.
fn ladder<G: Game>(criterion: &mut Criterion, definition: &Definition<G>, depths: [u32; 2]) {
    let [textbook_depth, engine_depth] = depths;
    let (start, evaluator) = (definition.start(), definition.evaluator("classic").unwrap());
    let mut group = criterion.benchmark_group(definition.name());
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(2));
    let mut time = |name: &str, searcher: &mut dyn Searcher<G>, depth: u32| {
        let mut search = || {
            searcher.clear();
            searcher.search(&start, &Limits::none().depth(depth)).unwrap().nodes
        };
        group.throughput(Throughput::Elements(search()));
        group.bench_function(format!("{name}/depth {depth}"), |bencher| bencher.iter(&mut search));
    };
    for &algorithm in Algorithm::ALL {
        time(algorithm.name(), &mut Textbook::new(algorithm, evaluator.clone()), textbook_depth);
    }
    time("engine", &mut Engine::new(evaluator), engine_depth);
}

fn searches(criterion: &mut Criterion) {
    ladder(criterion, &Muehle::new().definition(), [4, 9]);
    ladder(criterion, &TicTacToe::new().swaps(1).definition(), [6, 11]);
    ladder(criterion, &Checkers::new().definition(), [7, 15]);
    ladder(criterion, &Connect4::new().definition(), [7, 16]);
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    searches(&mut criterion);
    criterion.final_summary();
}
