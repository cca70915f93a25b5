//! Learning from the rules alone.

use plywise::learn::{Model, PolicyIteration, PolicyIterationSettings, Round};
use plywise::{Definition, Game, Random, Stop};
use plywise_array_games::dots_and_boxes::DotsAndBoxes;
use plywise_array_games::hex::Hex;
use plywise_games::connect4::Connect4;
use plywise_games::tictactoe::TicTacToe;
use serde_json::Value;

fn settings(rounds: usize, games: usize) -> PolicyIterationSettings {
    let mut settings = PolicyIterationSettings::default();
    (settings.rounds, settings.games, settings.simulations) = (rounds, games, 12);
    settings.layers = Some("windows4x16,8".parse().unwrap());
    settings.learning_rate = 0.02;
    settings
}

fn finish(run: &mut PolicyIteration) -> Vec<Round> {
    while run.step(&Stop::new()).unwrap().is_some() {}
    let mut rounds = run.history().to_vec();
    rounds.iter_mut().for_each(|round| round.seconds = 0.0);
    rounds
}

fn trained<G: Game>(definition: &Definition<G>, rounds: usize, games: usize) -> PolicyIteration {
    let mut run = PolicyIteration::new(definition, settings(rounds, games)).unwrap();
    finish(&mut run);
    run
}

#[test]
fn the_policy_and_the_value_learn_what_wins() {
    let definition = TicTacToe::new().definition();
    let run = trained(&definition, 2, 700);
    let player = Model::from_json(&run.model().to_json()).unwrap().player(&definition).unwrap();
    // Over positions with a win in one: the priors of those wins, equal priors, and the values.
    let (mut random, mut count, mut learnt, mut equal, mut value) =
        (Random::new(1), 0.0, 0.0, 0.0, 0.0);
    while count < 200.0 {
        let mut state = definition.start();
        for _ in 0..4 {
            state.play(*random.choose(&state.legal_moves()).unwrap()).unwrap();
        }
        let (game, position) = (state.game(), state.position());
        let mut wins = player.priors(&state).unwrap();
        wins.retain(|&(mv, _)| game.outcome(&game.play(position, mv)).is_some());
        if !wins.is_empty() {
            count += 1.0;
            learnt += wins.iter().map(|(_, prior)| prior).sum::<f32>();
            equal += wins.len() as f32 / 5.0;
            value += player.value(game, position);
        }
    }
    assert!(learnt > 2.0 * equal, "{learnt} against {equal}");
    assert!(value / count > 0.5, "{value}");
}

#[test]
fn a_resumed_run_on_other_threads_ends_the_same() {
    let definition = TicTacToe::new().definition();
    let start = |threads, seed| {
        let mut settings = settings(3, 20);
        (settings.threads, settings.seed) = (Some(threads), seed);
        PolicyIteration::new(&definition, settings).unwrap()
    };
    let (mut whole, mut resumed, stop) = (start(1, 0), start(3, 0), Stop::new());
    whole.step(&stop).unwrap();
    stop.raise();
    assert_eq!(whole.step(&stop).unwrap(), None);
    let checkpoint = whole.checkpoint();
    resumed.resume(&checkpoint).unwrap();
    assert_eq!(finish(&mut whole), finish(&mut resumed));
    assert_eq!(whole.model(), resumed.model());

    let refusal = |seed, text: &str| start(1, seed).resume(text).unwrap_err().to_string();
    assert!(refusal(1, &checkpoint).contains("seed 0, not 1"));
    assert!(
        refusal(0, &checkpoint.replace("\"earlier\":[1", "\"earlier\":[7")).contains("damaged")
    );
}

#[test]
fn mirror_images_get_the_mirrored_policy() {
    let run = PolicyIteration::new(&Connect4::new().definition(), settings(1, 1)).unwrap();
    let found = run.positions(4, &Stop::new()).unwrap().unwrap();
    assert_eq!((found.shape, found.moves.concat()), ([6, 7, 2], "1234567".to_owned()));
    let mirrored = |board: &[f32]| -> Vec<f32> {
        board.chunks(14).flat_map(|row| row.chunks(2).rev().flatten()).copied().collect()
    };
    let pairs = found.inputs.chunks(2 * 84).zip(found.policy.chunks(2 * 8));
    assert!(found.value.len() > 20);
    for (boards, policies) in pairs {
        assert_eq!(boards[..84], mirrored(&boards[84..]));
        assert_ne!(boards[..84].iter().sum::<f32>(), 8.0, "eight stones are withheld");
        assert!((policies.iter().sum::<f32>() - 2.0).abs() < 1e-4);
        if boards[..84] != boards[84..] {
            assert!((0..7).all(|column| policies[column] == policies[14 - column]), "{policies:?}");
        }
    }
}

#[test]
fn a_board_shows_the_symmetries_that_its_game_does_not_name() {
    let run = PolicyIteration::new(&Hex { size: 4 }.definition(), settings(1, 1)).unwrap();
    let found = run.positions(1, &Stop::new()).unwrap().unwrap();
    let ([_, _, channels], count) = (found.shape, found.value.len());
    let boards: Vec<_> = found.inputs.chunks(16 * channels).collect();
    let policies: Vec<_> = found.policy.chunks(17).collect();
    // A half turn is the only one: a flip would swap the goals, or change who is next to whom.
    assert!(count > 2 && count % 2 == 0);
    for (image, original) in (0..count / 2).zip(count / 2..) {
        let turned = boards[original].chunks(channels).rev().flatten();
        assert!(turned.eq(boards[image]));
        assert!(policies[original][..16].iter().rev().eq(&policies[image][..16]));
        assert_eq!(found.value[image], found.value[original]);
    }
}

#[test]
fn a_view_with_edges_and_extra_turns_is_enough() {
    let definition = DotsAndBoxes.definition();
    let run = trained(&definition, 1, 2);
    let priors = run.model().player(&definition).unwrap().priors(&definition.start()).unwrap();
    assert_eq!(priors.len(), definition.start().legal_moves().len());
    assert!(priors.iter().any(|&(_, prior)| prior != priors[0].1), "{priors:?}");
}

#[test]
fn a_damaged_file_is_refused() {
    let definition = TicTacToe::new().definition();
    let run = PolicyIteration::new(&definition, settings(1, 1)).unwrap();
    let file: Value = serde_json::from_str(&run.model().to_json()).unwrap();
    assert_eq!(file["version"], 3);
    for (field, value, cause) in [
        ("/weights", "AAA!".into(), "not floats in Base64"),
        ("/weights", "AAAAAA==".into(), "it has 1 weights"),
        ("/cells/windows/0/0", 99.into(), "do not fit its board"),
        ("/cells/cells/0", 9.into(), "do not fit its board"),
        ("/cells/states/1", 255.into(), "do not fit its board"),
        ("/cells", Value::Null, "do not match its windows"),
        ("/policy/scale", 0.into(), "scale"),
        ("/policy/moves/0", "z9".into(), "moves are not in order"),
        ("/policy", Value::Null, "its layers need"),
    ] {
        let mut damaged = file.clone();
        *damaged.pointer_mut(field).unwrap() = value;
        let error = Model::from_json(&damaged.to_string()).unwrap_err().to_string();
        assert!(error.contains(cause), "{field}: {error}");
    }
}
