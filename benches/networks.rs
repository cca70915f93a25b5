//! Evaluations per second of Connect 4 networks, inputs included, and the same dense layers in
//! `ndarray`.
//!
//! `cargo bench --bench networks`

use std::time::Duration;

use criterion::{Criterion, Throughput};
use ndarray::linalg::general_mat_vec_mul;
use ndarray::{Array1, Array2, ArrayView2};
use plywise::learn::{Model, Network};
use plywise::{Definition, Random};
use plywise_games::connect4::{Connect4, Position};

/// The inputs, the layers, and if all are dense their widths.
const NETWORKS: [(&str, &str, &[usize]); 3] = [
    ("features", "dense8", &[8, 1]),
    ("features+raw", "dense128,dense32", &[128, 32, 1]),
    ("raw", "conv4x16,pool", &[]),
];

/// The positions of random games.
fn positions(definition: &Definition<Connect4>) -> Vec<Position> {
    let (mut random, mut state) = (Random::new(0), definition.start());
    let next = |_| {
        match random.choose(&state.legal_moves()) {
            Some(&mv) => state.play_unchecked(mv),
            None => state = definition.start(),
        }
        *state.position()
    };
    (0..4096).map(next).collect()
}

/// Dense layers in `ndarray`, with no allocation and a contiguous row for each unit.
struct Peer {
    layers: Vec<(Array1<f32>, Array2<f32>)>,
    activations: Vec<Array1<f32>>,
}

impl Peer {
    fn new(network: &Network, widths: &[usize]) -> Self {
        let mut activations = vec![Array1::zeros(network.shape().size())];
        let (mut layers, mut weights) = (Vec::new(), network.weights());
        for &units in widths {
            let inputs = activations[layers.len()].len();
            let biases = weights.split_off(..units).unwrap();
            let matrix = weights.split_off(..inputs * units).unwrap();
            let matrix = ArrayView2::from_shape((inputs, units), matrix).unwrap();
            layers.push((biases.to_vec().into(), matrix.t().as_standard_layout().into_owned()));
            activations.push(Array1::zeros(units));
        }
        Self { layers, activations }
    }

    fn output(&mut self, write: impl FnOnce(&mut [f32])) -> f32 {
        self.activations[0].fill(0.0);
        write(self.activations[0].as_slice_mut().unwrap());
        for (index, (biases, matrix)) in self.layers.iter().enumerate() {
            let [input, output] = self.activations.get_disjoint_mut([index, index + 1]).unwrap();
            output.assign(biases);
            general_mat_vec_mul(1.0, matrix, input, 1.0, output);
            if index + 1 < self.layers.len() {
                output.mapv_inplace(|sum| sum.max(0.0));
            }
        }
        self.activations[self.layers.len()][0]
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let definition = Connect4::new().definition();
    let (game, positions) = (definition.game(), positions(&definition));
    for (name, layers, widths) in NETWORKS {
        let blank = Model::new(&definition, name, &layers.parse().unwrap()).unwrap();
        let network = blank.network().randomised(&mut Random::new(0));
        let inputs = definition.inputs(name).unwrap();
        let mut group = criterion.benchmark_group(format!("{name} {layers}"));
        group.throughput(Throughput::Elements(positions.len() as u64)).sample_size(20);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
        let own = |position| network.output(|out| inputs.write(game, position, out));
        group.bench_function("plywise", |timer| {
            timer.iter(|| positions.iter().map(own).sum::<f32>())
        });
        if widths.is_empty() {
            continue;
        }
        let mut peer = Peer::new(&network, widths);
        let mut other = |position| peer.output(|out| inputs.write(game, position, out));
        assert!(positions.iter().all(|position| (own(position) - other(position)).abs() < 1e-3));
        group.bench_function("ndarray", |timer| {
            timer.iter(|| positions.iter().map(&mut other).sum::<f32>());
        });
    }
}
