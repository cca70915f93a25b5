use super::*;
use crate::learn::examples::Example;

const BOARD: Shape = Shape::grid(4, 5, 2);

fn example(shape: Shape, layers: &str) -> (Network, Vec<f32>) {
    let mut random = Random::new(3);
    let mut network =
        Network::new(shape, &layers.parse().unwrap()).unwrap().randomised(&mut random);
    network.weights_mut().iter_mut().for_each(|weight| *weight += 0.05 * normal(&mut random));
    let input = |_| if random.below(3) == 0 { 0.0 } else { normal(&mut random) };
    (network, (0..shape.size()).map(input).collect())
}

/// The output by the definition of each layer, in double precision.
fn plain_output(network: &Network, weights: &[f64], inputs: &[f32]) -> f64 {
    let mut numbers: Vec<f64> = inputs.iter().map(|&input| input.into()).collect();
    for (index, stage) in network.stages.iter().enumerate() {
        let (biases, weights) = weights[stage.weights.clone()].split_at(stage.biases());
        let (Shape { columns, channels, .. }, width) = (stage.input, stage.output.channels);
        let factor = |from: usize, to: usize| match stage.layer {
            Layer::Dense { .. } => weights[from * width + to],
            Layer::Pool => f64::from(from % channels == to) / stage.input.cells() as f64,
            Layer::Convolution { window, .. } => {
                let (source, cell) = (from / channels, to / width);
                let down = (cell / columns + window / 2).wrapping_sub(source / columns);
                let across = (cell % columns + window / 2).wrapping_sub(source % columns);
                if down >= window || across >= window {
                    return 0.0;
                }
                weights[((from % channels * window + down) * window + across) * width + to % width]
            }
        };
        let is_linear = index + 1 == network.stages.len() || stage.layer == Layer::Pool;
        let unit = |to| {
            let terms = numbers.iter().enumerate().map(|(from, number)| number * factor(from, to));
            let sum = terms.sum::<f64>() + biases.get(to % width).unwrap_or(&0.0);
            if is_linear { sum } else { sum.max(0.0) }
        };
        numbers = (0..stage.output.size()).map(unit).collect();
    }
    numbers[0]
}

fn cases() -> impl Iterator<Item = (&'static str, Network, Vec<f32>)> {
    let on_board =
        ["none", "dense107,1,3", "conv3x9", "conv4x8,conv2x3,pool,dense5", "pool", "conv9x2"];
    let cases = on_board.map(|layers| (BOARD, layers)).into_iter().chain([(Shape::flat(600), "9")]);
    cases.map(|(shape, layers)| {
        let (network, inputs) = example(shape, layers);
        (layers, network, inputs)
    })
}

fn widened(network: &Network) -> Vec<f64> {
    network.weights.iter().map(|&weight| weight.into()).collect()
}

#[test]
fn a_search_pays_for_the_layers_after_a_sparse_one() {
    let cost = |layers| example(Shape::flat(100), layers).0.multiplications_in_search();
    assert_eq!((cost("sparse32,dense4"), cost("dense32,dense4")), (128 + 4, 3200 + 128 + 4));
}

#[test]
fn outputs_follow_the_definitions() {
    for (layers, network, inputs) in cases() {
        let output = network.output(|out| out.copy_from_slice(&inputs));
        let expected = plain_output(&network, &widened(&network), &inputs);
        assert!((f64::from(output) - expected).abs() < 1e-4, "{layers}: {output}, not {expected}");
    }
}

/// The slope of the loss in every weight, and the loss.
fn slopes(network: &Network, example: Example) -> (Vec<f32>, f32) {
    let (mut gradient, mut slopes) = (Gradient::default(), vec![0.0; network.table_weights()]);
    gradient.reset(network);
    let loss = network.add_gradient(example, &mut gradient);
    for row in gradient.rows.iter().flatten() {
        let units = gradient.unit_slopes.len();
        let sums = &mut slopes[row.index as usize * units..][..units];
        kernels::add_scaled(sums, row.factor, &gradient.unit_slopes);
    }
    slopes.extend(gradient.dense);
    (slopes, loss.value + loss.policy)
}

/// Three cells of three states and one number, under the windows 0-1 and 2-1.
fn with_windows(layers: &str, moves: usize) -> Network {
    let table = Table::new(3, 3, 1, &[vec![0, 1], vec![2, 1]]).map(Arc::new);
    Network::with_parts(Shape::flat(5), &layers.parse().unwrap(), table, moves).unwrap()
}

#[test]
fn each_window_adds_the_row_of_its_state_for_the_side_to_move() {
    let mut network = with_windows("windows2x1", 0);
    // Each side has 1 + 1 + 9 + 9 rows. Row n holds n + 1, and the output passes the sum on.
    network = network.holding((1..=40).map(|row| row as f32).chain([0.0, 1.0]).collect());
    let output = |inputs: [f32; 5]| network.output(|out| out.copy_from_slice(&inputs));
    assert_eq!(output([0.0; 5]), 1.0);
    assert_eq!(output([2.0, 0.0, 0.0, 0.5, 0.0]), 1.0 + 0.5 * 2.0 + 5.0);
    assert_eq!(output([2.0, 1.0, 0.0, 0.0, 1.0]), 21.0 + (23.0 + 5.0) + (32.0 + 3.0));
}

#[test]
fn windows_and_policies_have_the_gradient_of_their_loss() {
    let on_board = example(BOARD, "conv2x2,pool,3");
    let cases = [
        (with_windows("windows2x9,4", 5), vec![2.0, 1.0, 0.0, -0.7, 1.0]),
        (on_board.0.with_policy(5).unwrap(), on_board.1),
    ];
    for (mut network, inputs) in cases {
        let mut random = Random::new(1);
        network.weights_mut().fill_with(|| 0.1 + 0.4 * normal(&mut random));
        let example = Example {
            inputs: &inputs,
            bits: &[],
            value: 0.25,
            policy: &[(4, 0.7), (1, 0.3), (2, 0.0)],
        };
        let gradient = slopes(&network, example).0;
        assert!(gradient.iter().filter(|slope| slope.abs() > 0.01).count() > 20);
        for (place, found) in gradient.into_iter().enumerate() {
            let loss_at = |step| {
                let mut moved = network.clone();
                moved.weights_mut()[place] += step;
                slopes(&moved, example).1
            };
            let expected = (loss_at(1e-3) - loss_at(-1e-3)) / 2e-3;
            assert!((found - expected).abs() < 2e-3, "weight {place}: {found}, not {expected}");
        }
    }
}

#[test]
fn gradients_match_finite_differences() {
    const STEP: f64 = 1e-6;
    for (layers, network, inputs) in cases() {
        let gradient =
            slopes(&network, Example { inputs: &inputs, bits: &[], value: 0.25, policy: &[] }).0;
        assert!(gradient.iter().any(|slope| slope.abs() > 1e-3), "{layers}");
        for place in (0..gradient.len()).step_by(1 + gradient.len() / 500) {
            let loss_at = |step: f64| {
                let mut weights = widened(&network);
                weights[place] += step;
                let output = plain_output(&network, &weights, &inputs);
                output.exp().ln_1p() - 0.25 * output
            };
            let (found, expected) =
                (gradient[place], (loss_at(STEP) - loss_at(-STEP)) / STEP / 2.0);
            assert!((f64::from(found) - expected).abs() < 1e-4, "{layers}, weight {place}");
        }
    }
}

#[test]
fn unusable_layers_and_weights_are_refused() {
    let refusal = |shape, layers: &str| {
        layers.parse().and_then(|layers| Network::new(shape, &layers)).unwrap_err().to_string()
    };
    assert!(refusal(BOARD, "dense0").contains("bad layer 'dense0'"));
    assert!(refusal(BOARD, "dense8,conv3x8").contains("needs a board"));
    assert!(refusal(BOARD, "4096,4096").contains("do not fit"));
    assert!(refusal(Shape::grid(usize::MAX, 2, 2), "none").contains("do not fit"));

    let (network, _) = example(BOARD, "8,8");
    let filled = |weight| network.with_weights(vec![weight; network.weights.len()]);
    assert!(filled(f32::NAN).unwrap_err().to_string().contains("not a finite number"));
    assert!(filled(-1e20).unwrap_err().to_string().contains("too large"));
    assert!(filled(5.0).is_ok());
}

#[test]
fn integers_give_nearly_the_same_output_whatever_came_before() {
    for layers in ["sparse1", "sparse70", "sparse200,dense20,dense4"] {
        let (network, _) = example(BOARD, layers);
        let (integers, mut random) = (IntegerNetwork::of(&network).unwrap(), Random::new(5));
        for turn in 0..200 {
            // Now and then an input is out of range, and the floats answer.
            let values =
                [0.0, 0.0, 0.0, 1.0, 1.0, -1.0, 0.3, if turn % 9 == 0 { 7.0 } else { 0.0 }];
            let inputs: Vec<f32> = (0..BOARD.size()).map(|_| values[random.below(8)]).collect();
            let write = |out: &mut [f32]| out.copy_from_slice(&inputs);
            let output = integers.output(turn, crate::Player::First, write);
            let exact = network.output(write);
            assert!((output - exact).abs() < 0.01, "{layers}: {output} for {exact}");
            let fresh = IntegerNetwork::of(&network).unwrap();
            assert_eq!(fresh.output(turn, crate::Player::Second, write), output, "{layers}");
        }
    }
}

#[test]
fn integers_cannot_overflow() {
    let mut network =
        Network::new(Shape::flat(2048), &"sparse256,dense2".parse().unwrap()).unwrap();
    network.weights_mut().fill(0.5);
    let write = |out: &mut [f32]| out.fill(1.0);
    let output = IntegerNetwork::of(&network).unwrap().output(0, crate::Player::First, write);
    assert!((output / network.output(write) - 1.0).abs() < 0.05, "{output}");
}

#[test]
fn bits_give_the_output_of_their_numbers() {
    let (network, _) = example(Shape::flat(192), "sparse130,dense3");
    let [of_bits, of_numbers] = [(); 2].map(|()| IntegerNetwork::of(&network).unwrap());
    let (mut random, mut outputs) = (Random::new(5), Vec::new());
    for key in 0..200 {
        let words = [(); 3].map(|()| random.bits() & random.bits());
        let mover = crate::Player::BOTH[random.below(2)];
        let output = of_bits.output_of_bits(key, mover, |out| out.copy_from_slice(&words));
        outputs.push((words, mover, output));
    }
    for (key, (words, mover, output)) in (0..).zip(outputs) {
        let write = |out: &mut [f32]| crate::learn::bits::unpack(&words, out);
        assert_eq!(of_numbers.output(key, mover, write), output);
    }
}
