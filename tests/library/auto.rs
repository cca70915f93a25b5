//! What `auto` picks, and that it has the strengths of both the engine and sampling.

use plywise::eval::Zero;
use plywise::search::{Auto, Engine};
use plywise::{Game, Limits, MoveList, Outcome, Player, Random, Referee, Score, Searcher};
use plywise_array_games::breakthrough::Breakthrough;
use plywise_array_games::dots_and_boxes::DotsAndBoxes;
use plywise_array_games::gomoku::Gomoku;
use plywise_array_games::hex::Hex;
use plywise_games::checkers::{self, Checkers};
use plywise_games::connect4::{Connect4, Tuned};
use plywise_games::pig::Pig;

fn picked<G: Game>(mut auto: Auto<G>, game: G) -> &'static str {
    auto.search(&Referee::new(game), &Limits::none().nodes(500)).unwrap().picked.unwrap()
}

#[test]
fn it_picks_by_evaluator_chance_and_width() {
    assert_eq!(picked(Auto::new(0).evaluator(Tuned), Connect4::new()), "engine");
    assert_eq!(picked(Auto::new(0).evaluator(plywise_games::pig::Tuned), Pig::new()), "star");
    assert_eq!(picked(Auto::new(0), Pig::new()), "mcts");
    assert_eq!(picked(Auto::new(0), Connect4::new()), "mcts");
    assert_eq!(picked(Auto::new(0), Hex::default()), "mcts:rave=on");
    assert_eq!(picked(Auto::new(0), Gomoku), "mcts:rave=on");
}

#[test]
fn with_an_evaluator_it_is_the_engine() {
    let game = Connect4::new().definition();
    let (state, limits) = (game.read_position("4453").unwrap(), Limits::none().nodes(3000));
    let ours = game.search(&state, &limits).unwrap();
    let engine = Engine::new(game.evaluator("tuned").unwrap()).search(&state, &limits).unwrap();
    assert_eq!((ours.line, ours.score, ours.nodes), (engine.line, engine.score, engine.nodes));
}

#[test]
fn it_takes_the_strongest_evaluator_until_a_new_tuned_one_is_added() {
    let bundled = Checkers::new().definition();
    let changed = bundled.clone().with_evaluator("tuned", checkers::Classic);
    for (game, name) in [(bundled, "neural"), (changed, "tuned")] {
        let (state, limits) = (game.start(), Limits::none().depth(6));
        let ours = game.search(&state, &limits).unwrap();
        let engine = Engine::new(game.evaluator(name).unwrap()).search(&state, &limits).unwrap();
        assert_eq!((ours.score, ours.nodes), (engine.score, engine.nodes), "{name}");
    }
}

#[test]
fn the_neural_evaluator_finishes_won_endings() {
    let game = Checkers::new().definition();
    for (position, nodes) in [
        ("B:WK1:BK30,K31", 10_000),
        ("B:WK1,K28:BK13,K14,K15,K16", 10_000),
        ("B:WK1,K5,K6:BK21,K23,K26,K30", 100_000),
    ] {
        let mut state = game.read_position(position).unwrap();
        let mut players = ["neural", "tuned"].map(|it| Engine::new(game.evaluator(it).unwrap()));
        while state.outcome().is_none() {
            let player = &mut players[state.to_move().index()];
            let report = player.search(&state, &Limits::none().nodes(nodes)).unwrap();
            state.play(report.line[0]).unwrap();
        }
        assert_eq!(state.outcome(), Some(Outcome::Win(Player::First)), "{position}");
    }
}

#[test]
fn without_one_it_still_proves_with_the_exact_distance() {
    let state = Connect4::new().definition().read_position("4433").unwrap();
    let report = Auto::new(0).search(&state, &Limits::none().nodes(10_000)).unwrap();
    assert_eq!((report.score, report.plies), (Score::Win(3), Some(3)));
    assert_eq!(report.picked, Some("engine"));
}

#[test]
fn an_ending_that_is_nearly_solved_gets_more_than_a_fifth_of_the_budget() {
    let mut state = Referee::new(DotsAndBoxes);
    let mut random = Random::new(1);
    for _ in 0..28 {
        state.play_unchecked(*random.choose(&state.legal_moves()).unwrap());
    }
    let solved = Engine::new(Zero).search(&state, &Limits::none().nodes(1 << 30)).unwrap();
    let limits = Limits::none().nodes(3 * solved.nodes);
    let report = Auto::new(0).search(&state, &limits).unwrap();
    assert_eq!((report.picked, report.score), (Some("engine"), solved.score));
}

#[test]
fn it_plays_no_move_that_loses_within_the_depth_of_the_engine() {
    // Only columns 2 and 5 keep the first player from an open three.
    let state = Connect4::new().definition().read_position("443").unwrap();
    for seed in 0..20 {
        let report = Auto::new(seed).search(&state, &Limits::none().nodes(2500)).unwrap();
        assert!(report.depth >= 4 && report.picked == Some("mcts"), "{report:?}");
        assert!(["2", "5"].contains(&&*report.line[0].to_string()), "{seed}: {report:?}");
    }
}

#[test]
fn nodes_count_the_positions_of_playouts_and_a_depth_allows_simulations() {
    let state = Referee::new(Hex::default());
    let report = Auto::new(0).search(&state, &Limits::none().nodes(5000)).unwrap();
    assert!((4500..=5000).contains(&report.nodes), "{}", report.nodes);
    let simulations = |depth| {
        let state = Referee::new(Pig::new().goal(20));
        Auto::new(0).search(&state, &Limits::none().depth(depth)).unwrap().leaves
    };
    assert_eq!([1, 2, 3].map(simulations), [20, 100, 500]);
}

#[test]
fn the_tightest_limits_leave_a_move_and_a_seed_repeats() {
    let state = Referee::new(Breakthrough);
    let stopped = Limits::none();
    stopped.stop.raise();
    for limits in [Limits::none().nodes(1), Limits::none().nodes(3000), stopped] {
        let mut auto = Auto::new(7);
        let first = auto.search(&state, &limits).unwrap();
        assert!(state.legal_moves().contains(&first.line[0]));
        auto.clear();
        assert_eq!(auto.search(&state, &limits).unwrap().line, first.line);
    }
}

/// The first player takes one of these payoffs.
struct Prizes([f64; 3]);

impl Game for Prizes {
    type Position = Option<usize>;
    type Move = usize;

    fn start(&self) -> Option<usize> {
        None
    }
    fn to_move(&self, taken: &Option<usize>) -> Player {
        Player::BOTH[usize::from(taken.is_some())]
    }
    fn moves(&self, _: &Option<usize>, out: &mut MoveList<usize>) {
        out.extend(0..3);
    }
    fn play(&self, _: &Option<usize>, prize: usize) -> Option<usize> {
        Some(prize)
    }
    fn outcome(&self, taken: &Option<usize>) -> Option<Outcome> {
        taken.map(|_| Outcome::Win(Player::First))
    }
    fn payoff(&self, taken: &Option<usize>) -> Option<f64> {
        taken.map(|prize| self.0[prize])
    }
}

#[test]
fn points_are_proved_by_the_engine_and_fractions_by_the_others() {
    let guess = || plywise::eval::from_fn(|_: &Prizes, _: &Option<usize>| 1);
    for (mut auto, prizes, picked) in [
        (Auto::new(0), [1.0, 3.0, 2.0], "engine"),
        (Auto::new(0), [0.25, 0.75, 0.5], "mcts"),
        (Auto::new(0).evaluator(guess()), [0.25, 0.75, 0.5], "star"),
    ] {
        let state = Referee::new(Prizes(prizes));
        let report = auto.search(&state, &Limits::none().nodes(100)).unwrap();
        assert_eq!((report.line[0], report.score), (1, Score::Value(prizes[1])), "{picked}");
        assert_eq!(report.picked, Some(picked));
    }
}
