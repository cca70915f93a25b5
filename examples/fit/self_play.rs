//! Quick games of the engine against itself, and what they say each position was worth.

use std::marker::PhantomData;
use std::sync::Arc;

use plywise::eval::Oracle;
use plywise::game::Noise;
use plywise::search::{Engine, SearchError};
use plywise::{Evaluator, Game, Limits, MoveList, Random, Referee, Report, Score, Searcher};
use plywise_games::weighted::{SCALE, Weighted, evaluate_with};

use crate::regression::{Notes, Sample, sigmoid};
use crate::weights::Weights;

/// Searches meet wilder positions than good games do, so some moves are made at random: the first
/// few, and then one in so many.
const OPENING_PLIES: usize = 8;
const PLIES_PER_SLIP: usize = 25;
/// Once the result is proved, no slip can spoil a target, and many lead to many kinds of ending.
const PLIES_PER_LATE_SLIP: usize = 2;
/// A game ends once this many of its searches have proved the result.
const PROOFS: usize = 24;
/// How much of a position's target comes from later in the game, and not from its own search.
const HINDSIGHT: f32 = 0.85;

pub struct SelfPlay<G: Game> {
    pub start: Referee<G>,
    pub nodes: u64,
    pub oracle: Option<Arc<dyn Oracle<G>>>,
}

struct Turn<G: Game> {
    position: G::Position,
    /// The share of a point that the search expected for the first player.
    expected: f32,
    /// Whether the rest of the game adds nothing to that, after a proof or a random move.
    is_final: bool,
}

impl<G: Game> SelfPlay<G> {
    pub fn samples<W: Weighted<G>>(
        &self,
        weights: &Weights,
        games: u64,
        random: &mut Random,
    ) -> Result<Vec<Sample>, SearchError> {
        let (starts, packed) = (weights.starts.clone(), weights.packed());
        let trial = Trial::<W> { starts, packed, features: PhantomData };
        let mut engine = Engine::new(trial).hash(1).random_ties(random.bits());
        if let Some(oracle) = &self.oracle {
            engine = engine.oracle(oracle.clone());
        }
        let (game, mut samples) = (self.start.game(), Vec::new());
        for _ in 0..games {
            let mut later = None;
            for turn in self.play(&mut engine, random)?.iter().rev() {
                let hindsight = later.filter(|_| !turn.is_final).unwrap_or(turn.expected);
                let target = turn.expected + HINDSIGHT * (hindsight - turn.expected);
                later = Some(target);
                if is_ever_evaluated(game, &turn.position) {
                    let mut notes = Notes::new(weights);
                    let lateness = W::describe(game, &turn.position, &mut notes);
                    samples.push(notes.into_sample(lateness, seen(game, &turn.position, target)));
                }
            }
        }
        Ok(samples)
    }

    fn play(
        &self,
        engine: &mut dyn Searcher<G>,
        random: &mut Random,
    ) -> Result<Vec<Turn<G>>, SearchError> {
        let (mut state, mut turns, mut proofs) = (self.start.clone(), Vec::new(), 0);
        let (opening, limits) = (1 + random.below(OPENING_PLIES), Limits::none().nodes(self.nodes));
        while state.ending().is_none() && proofs < PROOFS {
            let report = engine.search(&state, &limits)?;
            let is_proved = report.result.is_some() || report.without_history.is_some();
            let odds = if is_proved { PLIES_PER_LATE_SLIP } else { PLIES_PER_SLIP };
            let slips = turns.len() < opening || random.below(odds) == 0;
            let position = state.position().clone();
            let expected = seen(state.game(), &position, expectation(&report));
            turns.push(Turn { position, expected, is_final: slips || is_proved });
            proofs += usize::from(is_proved);
            let moves = state.legal_moves();
            state.play_unchecked(if slips {
                moves[random.below(moves.len())]
            } else {
                report.line[0]
            });
        }
        Ok(turns)
    }
}

/// A slow win counts a little less than a quick one, so that the evaluator learns to make progress.
fn expectation<M>(report: &Report<M>) -> f32 {
    let doubt = |plies: u32| (plies as f32 / 600.0).min(0.2);
    match report.without_history.unwrap_or(report.score) {
        Score::Win(plies) => 1.0 - doubt(plies),
        Score::Loss(plies) => doubt(plies),
        Score::Value(points) => sigmoid(points as f32 / SCALE as f32),
    }
}

/// Turns the mover's share of a point into the first player's, and back.
fn seen<G: Game>(game: &G, position: &G::Position, share: f32) -> f32 {
    [share, 1.0 - share][game.to_move(position).index()]
}

fn is_ever_evaluated<G: Game>(game: &G, position: &G::Position) -> bool {
    game.winning_move(position).is_none()
        && game.noisy_moves(position, &mut MoveList::new()) == Noise::Optional
}

/// The evaluator `W` with weights on trial.
struct Trial<W> {
    starts: Vec<usize>,
    packed: Vec<i64>,
    features: PhantomData<fn() -> W>,
}

impl<G: Game, W: Weighted<G>> Evaluator<G> for Trial<W> {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, game: &G, position: &G::Position) -> i32 {
        evaluate_with::<G, W>(
            game,
            position,
            #[inline(always)]
            |term, index| self.packed[self.starts[term.place] + index],
        )
    }

    fn scale(&self) -> Option<i32> {
        Some(SCALE)
    }
}
