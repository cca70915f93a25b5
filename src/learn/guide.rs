//! A network as the guide of a tree search.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Network;
use super::inputs::SharedInputs;
use super::network::expectation;
use crate::game::random_games;
use crate::search::SearchError;
use crate::search::puct::Guide;
use crate::{Game, InputError, Referee};

/// The positions of the random games that show which moves a game has.
const SURVEYED: usize = 4000;
/// Only the most common moves get an output of their own.
const MOST_MOVES: usize = 1000;
/// The cache is emptied once it holds this many numbers.
const CACHED_NUMBERS: usize = 1 << 22;

/// What the outputs of a network from self-play mean. Its file holds this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Policy {
    /// The move of each of the policy's outputs, as it is written. One more output stands for all
    /// other moves.
    pub moves: Vec<String>,
    /// The payoff that a value of 1 stands for.
    pub scale: f64,
}

impl Policy {
    /// The moves that random games offer, and the largest payoff that they meet.
    #[inline(never)]
    pub fn survey<G: Game>(game: &G) -> Self {
        let (mut counts, mut scale) = (HashMap::default(), 0.0_f64);
        random_games(game, SURVEYED, &mut |position, moves| {
            if moves.is_empty() {
                scale = scale.max(game.payoff(position).unwrap_or(1.0).abs());
            } else if !game.chance(position).is_here() {
                moves.iter().for_each(|mv| *counts.entry(mv.to_string()).or_default() += 1);
            }
        });
        Self::of_counts(counts, scale)
    }

    fn of_counts(counts: HashMap<String, i64>, scale: f64) -> Self {
        let mut ranked: Vec<_> = counts.into_iter().map(|(mv, count)| (-count, mv)).collect();
        ranked.sort_unstable();
        let mut moves: Vec<_> = ranked.into_iter().take(MOST_MOVES).map(|(_, mv)| mv).collect();
        moves.sort_unstable();
        Self { moves, scale: if scale.is_normal() { scale } else { 1.0 } }
    }

    pub fn check(&self) -> Result<(), InputError> {
        Err(InputError::new(if self.scale <= 0.0 {
            "it is damaged: its scale is not above 0"
        } else if !self.moves.is_sorted() {
            "it is damaged: its moves are not in order"
        } else {
            return Ok(());
        }))
    }

    pub fn outputs(&self) -> usize {
        self.moves.len() + 1
    }

    fn output_of(&self, mv: &str) -> u32 {
        self.moves.binary_search_by(|it| it.as_str().cmp(mv)).unwrap_or(self.moves.len()) as u32
    }
}

/// A network that guides [`Puct`](crate::search::Puct). Get one from
/// [`NetPlayer::guide`](super::NetPlayer::guide).
///
/// It remembers its answers, since a search meets many positions again, and so does the next one.
/// A network with no policy gives all moves the same prior.
pub struct NetGuide<G: Game> {
    inputs: SharedInputs<G>,
    network: Network,
    outputs: MoveOutputs<G>,
    /// Where a position's value and priors are in `answers`, by its key.
    cache: HashMap<u64, usize>,
    answers: Vec<f32>,
}

impl<G: Game> NetGuide<G> {
    pub(super) fn new(
        inputs: SharedInputs<G>,
        network: Network,
        policy: Option<Arc<Policy>>,
    ) -> Self {
        let outputs = MoveOutputs::new(policy);
        Self { inputs, network, outputs, cache: HashMap::default(), answers: Vec::new() }
    }
}

impl<G: Game> Guide<G> for NetGuide<G> {
    fn guess(
        &mut self,
        state: &Referee<G>,
        moves: &[G::Move],
        priors: &mut [f32],
    ) -> Result<f32, SearchError> {
        let (game, position) = (state.game(), state.position());
        if self.answers.len() > CACHED_NUMBERS {
            self.cache.clear();
            self.answers.clear();
        }
        // With the count in the key, two positions that share one cannot read past their answers.
        let key = game.key(position).wrapping_add(moves.len() as u64);
        let first = *self.cache.entry(key).or_insert(self.answers.len());
        if let Some([value, known @ ..]) = self.answers.get(first..=first + moves.len()) {
            priors.copy_from_slice(known);
            return Ok(*value);
        }
        priors.fill(1.0);
        let write = |out: &mut [f32]| self.inputs.write(game, position, out);
        let value =
            2.0 * expectation(self.network.outputs(write, self.outputs.of(moves), priors)) - 1.0;
        self.answers.push(value);
        self.answers.extend_from_slice(priors);
        Ok(value)
    }

    fn scale(&self) -> f64 {
        self.outputs.policy.as_ref().map_or(1.0, |policy| policy.scale)
    }
}

/// Finds the policy's output for a move, and writes each move as text only once.
pub(super) struct MoveOutputs<G: Game> {
    policy: Option<Arc<Policy>>,
    known: HashMap<G::Move, u32>,
    last: Vec<u32>,
}

impl<G: Game> MoveOutputs<G> {
    pub fn new(policy: Option<Arc<Policy>>) -> Self {
        Self { policy, known: HashMap::default(), last: Vec::new() }
    }

    /// The output for each of `moves`; none if there is no policy.
    #[inline(never)]
    pub fn of(&mut self, moves: &[G::Move]) -> &[u32] {
        self.last.clear();
        if let Some(policy) = &self.policy {
            for &mv in moves {
                let output = || policy.output_of(&mv.to_string());
                self.last.push(*self.known.entry(mv).or_insert_with(output));
            }
        }
        &self.last
    }
}
