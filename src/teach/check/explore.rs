//! Which positions are tested, and how the way to a fault is shortened.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::case::{Case, Seen};
use super::{Checked, Checker, Fault, Test};
use crate::game::portable_hash;
use crate::{Definition, Game, Random, Referee, Stop};

const LONGEST_PLAYOUT: usize = 1000;

pub struct Explorer<'a, G: Game> {
    definition: &'a Definition<G>,
    tests: Vec<Test<G>>,
    random: Random,
    seen: RefCell<Seen<G>>,
    visited: usize,
    stop: &'a Stop,
}

/// A test that failed, and where.
struct Failure<G: Game> {
    test: usize,
    message: String,
    state: Referee<G>,
}

impl<'a, G: Game> Explorer<'a, G> {
    pub fn new(definition: &'a Definition<G>, tests: Vec<Test<G>>, checker: &'a Checker) -> Self {
        let seen = RefCell::new(Seen {
            by_key: Default::default(),
            keys: Default::default(),
            proved: Default::default(),
        });
        let random = Random::new(checker.seed);
        Self { definition, tests, random, seen, visited: 0, stop: &checker.stop }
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
    fn nearest(&mut self, positions: usize) -> Result<(), Failure<G>> {
        let mut queue = VecDeque::from([self.definition.start()]);
        while let Some(state) = queue.pop_front().filter(|_| !self.stop.is_raised()) {
            self.visit(&state)?;
            let room = positions.saturating_sub(self.visited + queue.len());
            for mv in state.legal_moves().into_iter().take(room) {
                let mut child = state.clone();
                child.play_unchecked(mv);
                queue.push_back(child);
            }
        }
        Ok(())
    }

    /// Tests along one random game, and says whether it ended within `plies`.
    fn playout(&mut self, plies: usize) -> Result<bool, Failure<G>> {
        let mut state = self.definition.start();
        loop {
            self.visit(&state)?;
            match self.random.choose(&state.legal_moves()) {
                Some(&mv) if state.history().len() < plies => state.play_unchecked(mv),
                next => return Ok(next.is_none()),
            }
        }
    }

    fn visit(&mut self, state: &Referee<G>) -> Result<(), Failure<G>> {
        self.visited += 1;
        let ticket = portable_hash(&self.visited);
        let is_due =
            |test: &usize| self.visited == 1 || ticket.is_multiple_of(self.tests[*test].rarity);
        (0..self.tests.len()).filter(is_due).try_for_each(|test| self.run(test, state))
    }

    fn run(&self, test: usize, state: &Referee<G>) -> Result<(), Failure<G>> {
        let (definition, game, position) = (self.definition, state.game(), state.position());
        let case = Case { definition, game, state, position, seen: &self.seen };
        catch_unwind(AssertUnwindSafe(|| (self.tests[test].run)(&case)))
            .unwrap_or_else(|panic| {
                Err(format!("the game's code panicked: {}", panic_text(&*panic)))
            })
            .map_err(|message| Failure { test, message, state: state.clone() })
    }

    /// Looks for an earlier fault in more playouts, then leaves out moves while it still shows.
    fn shortest(&mut self, mut best: Failure<G>, positions: usize) -> Failure<G> {
        let budget = self.visited + positions / 2;
        while self.goes_on_to(budget) && !best.state.history().is_empty() {
            best = self.playout(best.state.history().len() - 1).err().unwrap_or(best);
        }
        while let Some(shorter) = self.with_moves_left_out(&best) {
            best = shorter;
        }
        best
    }

    fn with_moves_left_out(&self, failure: &Failure<G>) -> Option<Failure<G>> {
        let moves = failure.state.history();
        let gaps = [32, 16, 8, 4, 3, 2, 1].into_iter().filter(|&length| length <= moves.len());
        let mut cuts =
            gaps.flat_map(|length| (0..=moves.len() - length).map(move |at| (at, length)));
        cuts.find_map(|(at, length)| {
            let mut state = self.definition.start();
            let mut kept = moves[..at].iter().chain(&moves[at + length..]);
            let replay = catch_unwind(AssertUnwindSafe(|| kept.try_for_each(|&mv| state.play(mv))));
            replay.ok()?.ok()?;
            self.run(failure.test, &state).err()
        })
    }

    fn describe(&self, failure: &Failure<G>) -> Fault {
        Fault {
            topic: self.tests[failure.test].topic,
            message: failure.message.clone(),
            moves: failure.state.history().iter().map(ToString::to_string).collect(),
            position: format!("{:?}", failure.state.position()),
        }
    }
}

fn panic_text(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
