//! With no threads and no mapped memory, as in a browser, the results are the same.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, ThreadId};

use plywise::arena::{Contender, Fixture, Match};
use plywise::hardware::as_in_a_browser;
use plywise::learn::{
    Evolution, EvolutionSettings, Inputs, SelfPlay, Shape, Training, TrainingSettings,
};
use plywise::search::{Engine, Mcts};
use plywise::solve::{Solution, SolveError};
use plywise::{
    Definition, Game, Limits, MoveList, Outcome, Player, Referee, Score, Searcher, Solver, Stop,
    Verdict,
};
use plywise_games::connect4::Connect4;

use crate::support::{scrambled, state};

/// Take one to three stones and win with the last. It can insist on being played on one thread.
#[derive(Clone, Copy)]
struct Nim {
    stones: u32,
    only_on: Option<ThreadId>,
}

impl Game for Nim {
    type Position = (u32, Player);
    type Move = u32;

    fn start(&self) -> (u32, Player) {
        (self.stones, Player::First)
    }
    fn to_move(&self, position: &(u32, Player)) -> Player {
        position.1
    }
    fn moves(&self, position: &(u32, Player), out: &mut MoveList<u32>) {
        assert!(self.only_on.is_none_or(|id| id == thread::current().id()), "on another thread");
        out.extend(1..=position.0.min(3));
    }
    fn play(&self, position: &(u32, Player), taken: u32) -> (u32, Player) {
        (position.0 - taken, position.1.opponent())
    }
    fn outcome(&self, position: &(u32, Player)) -> Option<Outcome> {
        (position.0 == 0).then_some(Outcome::Win(position.1.opponent()))
    }
}

impl Inputs<Nim> for Nim {
    fn shape(&self, _: &Nim) -> Shape {
        Shape::flat(4)
    }
    fn write(&self, _: &Nim, position: &(u32, Player), out: &mut [f32]) {
        out[position.0 as usize % 4] = 1.0;
    }
}

/// Compares `work` on one thread here with `work` in a browser that is asked for three.
fn assert_same<R: PartialEq + std::fmt::Debug>(stones: u32, work: impl Fn(Nim, usize) -> R) {
    let only_on = Some(thread::current().id());
    let in_a_browser = as_in_a_browser(|| work(Nim { stones, only_on }, 3));
    assert_eq!(in_a_browser, work(Nim { stones, only_on: None }, 1));
}

#[test]
fn searches_visit_the_same_nodes() {
    assert_same(90, |nim, threads| {
        let searchers: [Box<dyn Searcher<Nim>>; 3] = [
            Box::new(Engine::new(scrambled()).hash(1).threads(threads)),
            Box::new(Mcts::new(1).hash(1).threads(threads)),
            Box::new(Solver::new().hash(1).threads(threads)),
        ];
        searchers.map(|mut searcher| {
            let report = searcher.search(&Referee::new(nim), &Limits::none().nodes(2000)).unwrap();
            (report.line, report.score, report.nodes)
        })
    });
}

#[test]
fn the_solver_follows_long_lines_as_far_as_the_callers_stack_allows() {
    let solve = |stones| {
        let state = Referee::new(Nim { stones, only_on: Some(thread::current().id()) });
        as_in_a_browser(|| Solver::new().hash(1).solve(&state, &Limits::none()))
    };
    let checks = || {
        assert_eq!(solve(201).unwrap().score(), Some(Score::Win(101)));
        assert!(matches!(solve(1_000_000), Err(SolveError::NoThread(_))));
    };
    thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(plywise::STACK_BYTES)
            .spawn_scoped(scope, checks)
            .unwrap();
    });
}

#[test]
fn the_solver_tells_of_its_progress_and_can_be_stopped() {
    let (start, limits) = (state(&Connect4::new().definition(), "start", ""), Limits::none());
    // Past this many nodes the solver would have moved to a thread of its own.
    let mut on_progress = |so_far: &Solution<_>| {
        if so_far.nodes > 510_000 {
            limits.stop.raise();
        }
    };
    let solve = || Solver::new().hash(1).solve_with_progress(&start, &limits, &mut on_progress);
    assert_eq!(as_in_a_browser(solve).unwrap().result(), None);
}

#[test]
fn a_match_has_the_same_result() {
    assert_same(21, |nim, jobs| {
        let make = |seed| Mcts::new(seed).hash(1);
        let [a, b] = [40, 4].map(|nodes| Contender::new(make, Limits::none().nodes(nodes)));
        Match::new(12).jobs(jobs).play(&Referee::new(nim), &a, &b).unwrap()
    });
}

#[test]
fn a_stopped_match_leaves_out_the_game_in_progress() {
    let (stop, begun) = (Stop::new(), AtomicUsize::new(0));
    let play = |fixture: &Fixture| {
        if begun.fetch_add(1, Relaxed) == 3 {
            stop.raise();
            assert!(fixture.stop.is_raised());
        }
        Ok::<_, ()>((Verdict::Win, ()))
    };
    let plan = Match::new(10).jobs(2).stop(stop.clone());
    let tally = as_in_a_browser(|| plan.run(&play, &mut |(), _| Ok(()))).unwrap();
    assert_eq!((tally.games(), begun.into_inner()), (3, 4));
}

#[test]
fn learning_gives_the_same_networks() {
    assert_same(13, |nim, threads| {
        let definition = Definition::new("nim", nim).with_inputs("raw", nim);
        let mut settings = EvolutionSettings::default();
        (settings.population, settings.games, settings.threads) = (4, 4, Some(threads));
        settings.self_training = true;
        let mut evolution = Evolution::new(&definition, settings).unwrap();
        evolution.step(&Stop::new()).unwrap().unwrap();

        let mut settings = TrainingSettings::default();
        (settings.positions, settings.held_out, settings.threads) = (600, 0.01, Some(threads));
        settings.layers = "dense8".parse().unwrap();
        let mut training = Training::new(SelfPlay::new(&definition), settings).unwrap();
        training.step(&Stop::new()).unwrap().unwrap();
        [&evolution.champion(), training.model()].map(|model| model.network().weights().to_vec())
    });
}
