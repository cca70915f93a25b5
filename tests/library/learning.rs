//! Networks learn on any game, repeat exactly, and keep their files apart.

use plywise::learn::{
    Evolution, EvolutionSettings, Fitness, Inputs, Model, SelfPlay, Shape, Training,
    TrainingSettings,
};
use plywise::plugin::View;
use plywise::plugin::view::{Board, Click, Point, Surface};
use plywise::{
    Definition, Game, Limits, MoveList, Outcome, Player, Random, Searcher, Solver, Stop, Verdict,
};
use plywise_games::connect4::{Connect4, FullBoard};

use crate::support::state;

/// Take one stone and hand over, or take three and go again. The last stone wins.
#[derive(Clone, Copy)]
struct Heap;

const STONES: u8 = 14;

impl Game for Heap {
    /// The stones, the mover, and who moved last.
    type Position = (u8, Player, Player);
    type Move = u8;

    fn start(&self) -> Self::Position {
        (STONES, Player::First, Player::Second)
    }
    fn to_move(&self, &(_, mover, _): &Self::Position) -> Player {
        mover
    }
    fn moves(&self, &(stones, ..): &Self::Position, out: &mut MoveList<u8>) {
        out.extend([1, 3].into_iter().filter(|&taken| taken <= stones));
    }
    fn play(&self, &(stones, mover, _): &Self::Position, taken: u8) -> Self::Position {
        (stones - taken, if taken == 3 { mover } else { mover.opponent() }, mover)
    }
    fn outcome(&self, &(stones, _, last): &Self::Position) -> Option<Outcome> {
        (stones == 0).then_some(Outcome::Win(last))
    }
}

impl Inputs<Heap> for Heap {
    fn shape(&self, _: &Heap) -> Shape {
        Shape::flat(usize::from(STONES) + 2)
    }
    fn write(&self, _: &Heap, &(stones, mover, last): &(u8, Player, Player), out: &mut [f32]) {
        out[usize::from(stones)] = 1.0;
        out[usize::from(STONES) + 1] = f32::from(stones == 0 && mover == last);
    }
}

impl View<Heap> for Heap {
    fn board(&self, _: &Heap, &(stones, ..): &(u8, Player, Player)) -> Board {
        let mut board = Board::new(Surface::Cells, 1, 1);
        board.points.push(Point::new("heap", 0, 0).with_text(stones.to_string()));
        board
    }
    fn clicks(&self, _: &Heap, _: &(u8, Player, Player), _: u8) -> Vec<Click> {
        Vec::new()
    }
}

fn heap() -> Definition<Heap> {
    Definition::new("heap", Heap).with_inputs("raw", Heap)
}

fn evolution(threads: usize) -> Evolution {
    let mut settings = EvolutionSettings::default();
    (settings.population, settings.games, settings.threads) = (6, 8, Some(threads));
    settings.self_training = true;
    Evolution::new(&heap(), settings).unwrap()
}

fn training(self_play: SelfPlay<Heap>, threads: usize) -> Training {
    let mut settings = TrainingSettings::default();
    (settings.epochs, settings.positions, settings.threads) = (12, 2000, Some(threads));
    (settings.layers, settings.learning_rate) = ("dense8".parse().unwrap(), 0.05);
    settings.held_out = 0.01;
    Training::new(self_play, settings).unwrap()
}

fn finished(mut training: Training) -> Training {
    while training.step(&Stop::new()).unwrap().is_some() {}
    training
}

/// A Connect 4 network that likes only its own stones in one column.
fn stacker(definition: &Definition<Connect4>, column: usize) -> Model {
    let blank = Model::new(definition, "raw", &"none".parse().unwrap()).unwrap();
    let mut network = blank.network().clone();
    for row in 0..6 {
        // After its move the stone is the opponent's, in the view of the side to move.
        network.weights_mut()[1 + blank.network().shape().index(row, column, 1)] = -1.0;
    }
    blank.with_network(network)
}

#[test]
fn every_column_can_be_played_but_not_a_full_one() {
    let definition = Connect4::new().definition();
    for column in 0..7 {
        let mut player = stacker(&definition, column).player(&definition).unwrap();
        let mut choice = |position: &str| {
            let report = player.search(&state(&definition, position, ""), &Limits::none());
            report.unwrap().line[0].index() as usize
        };
        assert_eq!(choice("start"), column);
        assert_ne!(choice(&(column + 1).to_string().repeat(6)), column);
    }
}

#[test]
fn classic_fitness_pays_for_stacking_one_column() {
    let definition = Connect4::new().full_board(FullBoard::Loss).definition();
    let mut player = stacker(&definition, 3).player(&definition).unwrap();
    let mut random = Random::new(0);
    let mut play = || {
        let mut game = definition.start();
        while game.outcome().is_none() {
            game.play_unchecked(match game.to_move() {
                Player::First => player.search(&game, &Limits::none()).unwrap().line[0],
                Player::Second => *random.choose(&game.legal_moves()).unwrap(),
            });
        }
        let verdict = Verdict::of(game.outcome().unwrap(), Player::First);
        Fitness::Classic.of(verdict, game.history().len(), 42)
    };
    // The random side misses the column three times in (6/7)^3 = 63% of games.
    let at_ceiling = (0..1000).filter(|_| play() == 6.0).count();
    assert!((580..680).contains(&at_ceiling), "{at_ceiling}");
}

#[test]
fn evolution_starts_below_its_ceiling_and_improves() {
    let mut settings = EvolutionSettings::default();
    (settings.population, settings.games, settings.layers) = (16, 24, "none".parse().unwrap());
    let mut evolution = Evolution::new(&Connect4::new().definition(), settings).unwrap();
    let mut step = || evolution.step(&Stop::new()).unwrap().unwrap();
    let (first, last) = (step(), (0..8).map(|_| step()).last().unwrap());
    assert!((0.3..0.7).contains(&first.mean) && first.mean < first.best, "{first:?}");
    assert!(last.versus_random > first.versus_random + 0.2, "{first:?} {last:?}");
}

#[test]
fn selection_and_mutation_can_be_replaced() {
    let mut run = evolution(1).with_selection(|_, _| vec![0]).with_mutation(|all, _| all.fill(0.5));
    run.step(&Stop::new()).unwrap();
    let marked = format!("[{}]", vec!["0.5"; run.champion().network().weights().len()].join(","));
    assert_eq!(run.checkpoint().matches(&marked).count(), 5);
    assert!(evolution(1).with_selection(|_, _| vec![6]).step(&Stop::new()).is_err());
}

#[test]
fn runs_repeat_over_threads_stops_and_checkpoints() {
    let (go, stopped) = (Stop::new(), Stop::new());
    stopped.raise();
    let (mut whole, mut resumed) = (evolution(1), evolution(3));
    whole.step(&go).unwrap();
    resumed.resume(&whole.checkpoint()).unwrap();
    assert_eq!(resumed.step(&stopped), Ok(None));
    assert_eq!(whole.step(&go), resumed.step(&go));
    assert_eq!(whole.checkpoint(), resumed.checkpoint());

    let [mut whole, mut resumed] = [1, 3].map(|threads| training(SelfPlay::new(&heap()), threads));
    whole.step(&go).unwrap();
    resumed.resume(&whole.checkpoint()).unwrap();
    assert_eq!(resumed.step(&stopped), Ok(None));
    assert_eq!(whole.step(&go), resumed.step(&go));
    assert_eq!(whole.checkpoint(), resumed.checkpoint());
}

#[test]
fn training_learns_a_game_with_extra_turns_from_either_teacher() {
    let definition = heap();
    let solver = |_| Ok(Box::new(Solver::new().hash(1)) as Box<dyn Searcher<Heap>>);
    let taught = SelfPlay::new(&definition).with_teacher("solver", Limits::none(), solver);
    for self_play in [SelfPlay::new(&definition), taught] {
        let mut player = finished(training(self_play, 1)).model().player(&definition).unwrap();
        let mut wins = vec![false; usize::from(STONES) + 1];
        for stones in 1..=usize::from(STONES) {
            let by_three = stones == 3 || stones > 3 && wins[stones - 3];
            let by_one = !wins[stones - 1];
            wins[stones] = by_one || by_three;
            let position = (stones as u8, Player::First, Player::Second);
            assert_eq!(player.value(&Heap, &position) > 0.0, wins[stones], "{stones} stones");
            let report = player.search(&definition.start().restarted_at(position), &Limits::none());
            let keeps_win = if report.unwrap().line == [1] { by_one } else { by_three };
            assert_eq!(keeps_win, wins[stones], "{stones} stones");
        }
    }
}

#[test]
fn a_sparse_network_learns_and_evaluates_in_integers() {
    use plywise::Evaluator;

    let mut settings = TrainingSettings::default();
    (settings.epochs, settings.positions, settings.learning_rate) = (12, 2000, 0.05);
    (settings.layers, settings.held_out) = ("sparse16,dense4".parse().unwrap(), 0.01);
    let text = finished(Training::new(SelfPlay::new(&heap()), settings).unwrap()).model().to_json();
    assert!(text.contains(r#""version":3"#) && text.contains("sparse16,dense4"), "{text}");
    let player = Model::from_json(&text).unwrap().player(&heap()).unwrap();
    assert_eq!(player.scale(), Some(1000));
    // The mover takes the last of one stone, and must hand over the last of two.
    for (stones, sign) in [(1, 1), (2, -1)] {
        let position = (stones, Player::First, Player::Second);
        let (points, value) = (player.evaluate(&Heap, &position), player.value(&Heap, &position));
        assert!(points * sign > 500 && (points as f32 - 1000.0 * value).abs() < 20.0, "{points}");
    }
}

fn heap_with_bits() -> Definition<Heap> {
    heap()
        .with_bit_inputs(|_, &(stones, mover, last)| [1 << stones, u64::from(mover == last) << 63])
}

fn run_of(definition: &Definition<Heap>, layers: &str, passes: usize) -> Training {
    let mut settings = TrainingSettings::default();
    (settings.epochs, settings.positions, settings.passes) = (2, 1000, passes);
    settings.layers = layers.parse().unwrap();
    Training::new(SelfPlay::new(definition), settings).unwrap()
}

#[test]
fn bits_are_for_sparse_layers_and_teach_what_the_same_numbers_do() {
    struct Numbers(std::sync::Arc<dyn Inputs<Heap>>);
    impl Inputs<Heap> for Numbers {
        fn shape(&self, game: &Heap) -> Shape {
            self.0.shape(game)
        }
        fn write(&self, game: &Heap, position: &(u8, Player, Player), out: &mut [f32]) {
            self.0.write(game, position, out);
        }
    }
    let with_bits = heap_with_bits();
    let with_numbers = heap().with_inputs("raw", Numbers(with_bits.inputs("bits").unwrap()));
    let [bits, numbers] = [&with_bits, &with_numbers].map(|it| finished(run_of(it, "sparse8", 2)));
    assert_eq!((bits.model().inputs(), numbers.model().inputs()), ("bits", "raw"));
    assert_eq!(bits.model().network(), numbers.model().network());
    assert_eq!(run_of(&with_bits, "dense8", 1).model().inputs(), "raw");
    let only_bits = Definition::new("heap", Heap).with_bit_inputs(|_, position| [1 << position.0]);
    assert_eq!(run_of(&only_bits, "dense8", 1).model().inputs(), "bits");
    let error = bits.model().player(&heap()).err().unwrap().to_string();
    assert!(error.contains("unknown inputs 'bits'"), "{error}");

    let evolved = [(&with_bits, "bits"), (&with_numbers, "raw")].map(|(definition, inputs)| {
        let mut settings = EvolutionSettings::default();
        (settings.population, settings.games, settings.self_training) = (4, 4, true);
        settings.inputs = Some(inputs.into());
        let mut evolution = Evolution::new(definition, settings).unwrap();
        for _ in 0..2 {
            evolution.step(&Stop::new()).unwrap();
        }
        evolution.champion().network().clone()
    });
    assert_eq!(evolved[0], evolved[1]);
}

#[test]
fn more_passes_learn_more_from_as_many_positions() {
    let [once, often] = [1, 20].map(|passes| finished(run_of(&heap(), "dense8", passes)));
    let loss = |run: &Training| run.history()[1].loss;
    assert!(loss(&often) < loss(&once) - 0.1, "{} and {}", loss(&often), loss(&once));
    let error = run_of(&heap(), "dense8", 1).resume(&often.checkpoint()).unwrap_err();
    assert_eq!(error.to_string(), "it is from a run with passes 20, not 1");
}

#[test]
fn the_games_evaluator_judges_endings_in_which_self_play_makes_no_progress() {
    use plywise::Evaluator;
    use plywise::game::{DrawRules, Progress};

    /// Nothing happens for longer than self-play waits.
    #[derive(Clone)]
    struct Waiting;
    impl Game for Waiting {
        type Position = (u8, Player);
        type Move = u8;
        fn start(&self) -> (u8, Player) {
            (0, Player::First)
        }
        fn to_move(&self, position: &(u8, Player)) -> Player {
            position.1
        }
        fn moves(&self, _: &(u8, Player), out: &mut MoveList<u8>) {
            out.push(1);
        }
        fn play(&self, &(plies, mover): &(u8, Player), _: u8) -> (u8, Player) {
            (plies.wrapping_add(1), mover.opponent())
        }
        fn outcome(&self, _: &(u8, Player)) -> Option<Outcome> {
            None
        }
        fn draw_rules(&self) -> DrawRules {
            DrawRules::NONE.move_limit(40)
        }
        fn progress(&self, _: &(u8, Player), _: u8) -> Progress {
            Progress::Reversible
        }
    }
    struct FirstLeads(Option<i32>);
    impl Evaluator<Waiting> for FirstLeads {
        type Value = i32;
        fn evaluate(&self, _: &Waiting, position: &(u8, Player)) -> i32 {
            if position.1 == Player::First { 200 } else { -200 }
        }
        fn scale(&self) -> Option<i32> {
            self.0
        }
    }
    // Without a scale, its scores say nothing of the chances.
    for (scale, log_odds) in [(Some(100), 1.5..2.5), (None, -1.0..1.0)] {
        let definition = Definition::new("waiting", Waiting)
            .with_evaluator("tuned", FirstLeads(scale))
            .with_bit_inputs(|_, position| [1 << position.1.index()]);
        let mut settings = TrainingSettings::default();
        (settings.epochs, settings.positions, settings.passes) = (10, 500, 10);
        (settings.layers, settings.learning_rate) = ("sparse8".parse().unwrap(), 0.05);
        let run = finished(Training::new(SelfPlay::new(&definition), settings).unwrap());
        let value = run.model().player(&definition).unwrap().value(&Waiting, &Waiting.start());
        assert!(log_odds.contains(&value), "{scale:?}: {value}");
    }
}

#[test]
fn withheld_and_test_positions_are_never_trained_on() {
    let views = |stones| Player::BOTH.map(|mover| Player::BOTH.map(|last| (stones, mover, last)));
    let all = (0..=STONES).flat_map(views).flatten().map(|position| (position, Verdict::Win));
    let tested = SelfPlay::new(&heap()).with_test_positions(all.collect());
    for self_play in [tested, SelfPlay::new(&heap().with_withheld_positions(|_, _| true))] {
        let mut run = training(self_play, 1);
        let before = run.model().clone();
        run.step(&Stop::new()).unwrap();
        assert_eq!(*run.model(), before);
    }
}

#[test]
fn a_view_gives_raw_inputs_and_without_one_the_error_says_what_to_add() {
    let bare = Definition::new("heap", Heap);
    let error = Evolution::new(&bare, EvolutionSettings::default()).err().unwrap().to_string();
    assert!(error.contains("with_view") && error.contains("with_inputs"), "{error}");

    let inputs = bare.with_view(Heap).inputs("raw").unwrap();
    let mut numbers = vec![0.0; inputs.shape(&Heap).size()];
    inputs.write(&Heap, &(4, Player::Second, Player::First), &mut numbers);
    // The heap for each mover, whether the second player moves, and whether the heap is empty.
    assert_eq!(numbers, [0.0, 4.0 / 14.0, 1.0, 0.0]);
}

#[test]
fn a_file_of_version_1_reads_and_faulty_ones_are_refused() {
    let file = r#"{"format":"plywise-network","version":1,"game":"heap","board":null,"inputs":"raw",
        "shape":{"rows":1,"columns":1,"channels":2},"layers":"none","weights":[0.5,1.0,-2.0]}"#;
    let model = Model::from_json(file).unwrap();
    assert_eq!(model.network().output(|inputs| inputs.fill(1.0)), -0.5);
    assert_eq!(Model::from_json(&model.to_json()), Ok(model.clone()));
    for (old, new, cause) in [
        (":1,\"game", ":2,\"game", "version 2, but no view"),
        (":1,\"game", ":4,\"game", "version 4"),
        ("plywise-network", "plywise-training", "not a plywise-network"),
        ("-2.0]}", "-2", "cut off"),
        (",-2.0", "", "2 weights"),
        ("-2.0", "NaN", "not a finite number"),
        ("-2.0", "null", "not a finite number"),
        ("-2.0", "1e39", "not a finite number"),
        ("-2.0", "1e999", "not a finite number"),
        ("\"inputs\"", "\"outputs\"", "missing field `inputs`"),
    ] {
        let error = Model::from_json(&file.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{new}: {error}");
    }
    let refusal = model.player(&heap()).err().unwrap().to_string();
    assert_eq!(refusal, "it takes 2 inputs, but heap gives 16");
}
