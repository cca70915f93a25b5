//! Which positions are tested, and how the way to a fault is shortened.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::case::{Case, Seen};
use super::erased::{AnyReferee, Move};
use super::game::GameUnderTest;
use super::{Checked, Checker, Fault, Test};
use crate::game::portable_hash;
use crate::{Random, Stop};

const LONGEST_PLAYOUT: usize = 1000;

pub struct Explorer<'a> {
    game: &'a dyn GameUnderTest,
    tests: Vec<Test>,
    random: Random,
    seen: RefCell<Seen>,
    visited: usize,
    stop: &'a Stop,
}

/// A test that failed, and where.
struct Failure {
    test: usize,
    message: String,
    state: Box<dyn AnyReferee>,
}

impl<'a> Explorer<'a> {
    pub fn new(game: &'a dyn GameUnderTest, tests: Vec<Test>, checker: &'a Checker) -> Self {
        let seen = RefCell::default();
        let random = Random::new(checker.seed);
        Self { game, tests, random, seen, visited: 0, stop: &checker.stop }
    }

    pub fn explore(mut self, positions: usize) -> Result<Checked, Fault> {
        let topics = self.tests.iter().map(|test| test.topic).collect();
        let mut checked = Checked { topics, positions: 0, finished_games: 0, unfinished_games: 0 };
        self.nearest(positions / 10).map_err(|failure| self.describe(&failure))?;
        while self.goes_on_to(positions) {
            match self.playout(LONGEST_PLAYOUT) {
                Ok(true) => checked.finished_games += 1,
                Ok(false) => checked.unfinished_games += 1,
                Err(failure) => {
                    let shortest = self.shortest(failure, positions);
                    return Err(self.describe(&shortest));
                }
            }
        }
        Ok(Checked { positions: self.visited, ..checked })
    }

    fn goes_on_to(&self, positions: usize) -> bool {
        self.visited < positions && !self.stop.is_raised()
    }

    /// Breadth first, so that a fault found here has no shorter way.
    fn nearest(&mut self, positions: usize) -> Result<(), Failure> {
        let mut queue = VecDeque::from([self.game.start()]);
        while let Some(state) = queue.pop_front().filter(|_| !self.stop.is_raised()) {
            self.visit(&*state)?;
            let room = positions.saturating_sub(self.visited + queue.len());
            for mv in state.legal_moves().iter().take(room) {
                let mut child = state.boxed_clone();
                child.play_unchecked(&mv);
                queue.push_back(child);
            }
        }
        Ok(())
    }

    /// Tests along one random game, and says whether it ended within `plies`.
    fn playout(&mut self, plies: usize) -> Result<bool, Failure> {
        let mut state = self.game.start();
        loop {
            self.visit(&*state)?;
            match state.legal_moves().choose(&mut self.random) {
                Some(mv) if state.plies() < plies => state.play_unchecked(&mv),
                next => return Ok(next.is_none()),
            }
        }
    }

    fn visit(&mut self, state: &dyn AnyReferee) -> Result<(), Failure> {
        self.visited += 1;
        let ticket = portable_hash(&self.visited);
        let is_due =
            |test: &usize| self.visited == 1 || ticket.is_multiple_of(self.tests[*test].rarity);
        (0..self.tests.len()).filter(is_due).try_for_each(|test| self.run(test, state))
    }

    fn run(&self, test: usize, state: &dyn AnyReferee) -> Result<(), Failure> {
        let case = Case { game: self.game, state, position: &state.position(), seen: &self.seen };
        catch_unwind(AssertUnwindSafe(|| (self.tests[test].run)(&case)))
            .unwrap_or_else(|panic| match panic.downcast_ref::<crate::InputError>() {
                Some(report) => Err(report.to_string()),
                None => Err(format!("the game's code panicked: {}", panic_text(&*panic))),
            })
            .map_err(|message| Failure { test, message, state: state.boxed_clone() })
    }

    /// Looks for an earlier fault in more playouts, then leaves out moves while it still shows.
    fn shortest(&mut self, mut best: Failure, positions: usize) -> Failure {
        let budget = self.visited + positions / 2;
        while self.goes_on_to(budget) && best.state.plies() > 0 {
            best = self.playout(best.state.plies() - 1).err().unwrap_or(best);
        }
        while let Some(shorter) = self.with_moves_left_out(&best) {
            best = shorter;
        }
        best
    }

    fn with_moves_left_out(&self, failure: &Failure) -> Option<Failure> {
        let moves: Vec<Move> = failure.state.history().iter().collect();
        let gaps = [32, 16, 8, 4, 3, 2, 1].into_iter().filter(|&length| length <= moves.len());
        let mut cuts =
            gaps.flat_map(|length| (0..=moves.len() - length).map(move |at| (at, length)));
        cuts.find_map(|(at, length)| {
            let mut state = self.game.start();
            let mut kept = moves[..at].iter().chain(&moves[at + length..]);
            let mut play = |mv| state.legal_moves().contains(mv).then(|| state.play_unchecked(mv));
            catch_unwind(AssertUnwindSafe(|| kept.try_for_each(&mut play))).ok()??;
            self.run(failure.test, &*state).err()
        })
    }

    fn describe(&self, failure: &Failure) -> Fault {
        Fault {
            topic: self.tests[failure.test].topic,
            message: failure.message.clone(),
            moves: failure.state.history().iter().map(|mv| mv.to_string()).collect(),
            position: format!("{:?}", failure.state.position()),
        }
    }
}

fn panic_text(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
