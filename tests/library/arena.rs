//! Matches, and their statistics checked by simulation with known strengths.

use plywise::Verdict::{Draw, Loss, Win};
use plywise::arena::{Contender, Elo, Hypothesis, Match, Sprt, Tally, random_openings, ratings};
use plywise::search::{Mcts, RandomMover};
use plywise::{Limits, Random, Referee, Verdict};
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;
use plywise_games::tictactoe::TicTacToe;

/// Players a known distance apart, whose openings and draws leave the mean score as it is.
#[derive(Clone, Copy)]
struct World {
    /// The share of the room left by the mean that the first seat's advantage takes.
    lopsided: f64,
    /// The share of the possible draws that happen.
    drawish: f64,
}

const WORLDS: [World; 3] = [
    World { lopsided: 0.0, drawish: 0.0 },
    World { lopsided: 0.9, drawish: 0.0 },
    World { lopsided: 0.3, drawish: 0.7 },
];

impl World {
    fn add_pair(self, tally: &mut Tally, lead: f64, random: &mut Random) {
        let mean = 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
        let advantage = self.lopsided * mean.min(1.0 - mean);
        tally.add_pair(self.game(mean + advantage, random), self.game(mean - advantage, random));
    }

    fn game(self, mean: f64, random: &mut Random) -> Verdict {
        let half_draws = self.drawish * mean.min(1.0 - mean);
        match random.unit() {
            luck if luck < mean - half_draws => Win,
            luck if luck < mean + half_draws => Draw,
            _ => Loss,
        }
    }

    fn tally(self, pairs: u32, lead: f64, random: &mut Random) -> Tally {
        let mut tally = Tally::default();
        (0..pairs).for_each(|_| self.add_pair(&mut tally, lead, random));
        tally
    }
}

fn covers(elo: Elo, truth: f64) -> bool {
    elo.low <= truth && truth <= elo.high
}

#[test]
fn intervals_hold_the_true_lead_95_times_in_100() {
    let mut random = Random::new(1);
    for world in WORLDS {
        for (pairs, lead, most) in [(5, 50.0, 1000), (25, 300.0, 995), (100, -80.0, 970)] {
            let trials = (0..1000).map(|_| world.tally(pairs, lead, &mut random).elo());
            let hits = trials.filter(|&elo| covers(elo, lead)).count();
            assert!((920..=most).contains(&hits), "{pairs} pairs at {lead}: {hits} in 1000");
        }
    }
}

#[test]
fn known_results_have_known_figures() {
    let repeated = |pairs: &[(Verdict, Verdict)], times| {
        let mut tally = Tally::default();
        pairs.repeat(times).into_iter().for_each(|(one, other)| tally.add_pair(one, other));
        tally.elo()
    };
    // By the normal approximation, 0.75 ± 1.96 * 0.25 / √1000.
    let elo = repeated(&[(Win, Win), (Win, Loss)], 500);
    assert_eq!([elo.low, elo.estimate, elo.high].map(f64::round), [177.0, 191.0, 206.0]);
    // Ten won pairs rule out the scores s with s^10 < e^-1.92.
    let sweep = repeated(&[(Win, Win)], 10);
    assert_eq!((sweep.low.round(), sweep.high), (270.0, Elo::CAP));
    let level = repeated(&[(Draw, Draw)], 5);
    assert!(level.estimate == 0.0 && level.low < -50.0 && level.high > 50.0);
    assert_eq!((Tally::default().elo().low, Tally::default().elo().high), (-Elo::CAP, Elo::CAP));
}

#[test]
fn sprt_errs_about_5_times_in_100() {
    let (sprt, mut random) = (Sprt::new(0.0, 50.0).unwrap(), Random::new(2));
    for world in WORLDS {
        for truth in [Hypothesis::Lower, Hypothesis::Upper] {
            let decide = |_| {
                let mut tally = Tally::default();
                while sprt.decision(&tally).is_none() {
                    world.add_pair(&mut tally, sprt.lead(truth), &mut random);
                }
                sprt.decision(&tally)
            };
            let errors = (0..300).map(decide).filter(|&found| found != Some(truth)).count();
            assert!((1..=25).contains(&errors), "{errors} errors in 300");
        }
    }
}

#[test]
fn ratings_recover_known_strengths() {
    let truth: Vec<f64> = (0..9).map(|player| 75.0 * (f64::from(player) - 4.0)).collect();
    let mut random = Random::new(3);
    for (world, pairs) in WORLDS.into_iter().flat_map(|world| [(world, 1), (world, 10)]) {
        let mut hits = 0;
        for _ in 0..200 {
            let pairings = (0..9).flat_map(|a| (0..a).map(move |b| (a, b)));
            let play = |(a, b)| (a, b, world.tally(pairs, truth[a] - truth[b], &mut random));
            let rated = ratings(9, &pairings.map(play).collect::<Vec<_>>());
            hits += rated.iter().zip(&truth).filter(|&(&elo, &truth)| covers(elo, truth)).count();
        }
        let share = hits as f64 / 1800.0;
        assert!((0.92..0.995).contains(&share), "{pairs} pairs: {share}");
    }
}

#[test]
fn a_player_who_won_everything_or_played_nothing_has_a_finite_rating() {
    let mut sweep = Tally::default();
    (0..1000).for_each(|_| sweep.add_pair(Win, Win));
    let rated = ratings(3, &[(0, 1, sweep)]);
    assert!(rated[0].estimate > 400.0 && rated[0].high.is_finite() && covers(rated[2], 0.0));
}

#[test]
fn results_and_the_end_of_a_test_do_not_depend_on_jobs() {
    let start = Referee::new(Connect4::new());
    let [a, b] = [60, 20].map(|nodes| Contender::new(Mcts::new, Limits::none().nodes(nodes)));
    let plan = Match::new(2000).seed(4).sprt(Sprt::new(0.0, 100.0).unwrap());
    let [serial, parallel] =
        [1, 5].map(|jobs| plan.clone().jobs(jobs).play(&start, &a, &b).unwrap());
    assert_eq!(serial, parallel);
    assert!(serial.games() < 400 && serial.games() % 2 == 0 && serial.score() > 0.5);
}

#[test]
fn a_game_that_runs_too_long_is_a_draw() {
    let random = Contender::new(RandomMover::new, Limits::none());
    let tally = Match::new(3).max_plies(5).play(&Referee::new(Muehle::new()), &random, &random);
    assert_eq!(tally.unwrap().count(Draw), 3);
}

#[test]
fn openings_differ_and_are_unfinished() {
    let start = Referee::new(TicTacToe::new());
    assert_eq!(random_openings(&start, 2, 1000, 0).len(), 72);
    let too_long = random_openings(&start, 50, 10, 0);
    assert!(too_long.iter().all(|it| it.history().len() == 8 && it.outcome().is_none()));
}
