//! A network at the board.

use std::sync::{Arc, OnceLock};

use super::guide::Policy;
use super::inputs::{Inputs, SharedInputs};
use super::network::{IntegerNetwork, expectation};
use super::{NetGuide, Network};
use crate::eval::MAX_VALUE;
use crate::hardware::Instant;
use crate::search::SearchError;
use crate::search::puct::Guide;
use crate::{Chance, Evaluator, Game, Limits, MoveList, Referee, Report, Score, Searcher, math};

/// An output of 1 is this many of an evaluator's points.
pub(super) const POINTS: f32 = 1000.0;
/// Moves of nature in a row are followed until they have more outcomes than this together.
const MOST_OUTCOMES: usize = 100;

/// A network that plays a game. Get one from [`Model::player`](super::Model::player).
///
/// As an [`Evaluator`] it gives a thousand times its [`value`](Self::value). As a [`Searcher`] it
/// plays the best move of its [`policy`](Self::policy) and searches nothing: it is not even told
/// which moves win. A network from self-play plays the likeliest of its [`priors`](Self::priors).
///
/// In a game with chance, searches average its scores, which log-odds do not allow. So as an
/// evaluator it gives the expected result there, from -1,000 for a loss to 1,000 for a win.
pub struct NetPlayer<G: Game> {
    inputs: SharedInputs<G>,
    network: Network,
    /// Made at the first evaluation, and shared by copies.
    integers: Arc<OnceLock<Option<IntegerNetwork>>>,
    policy: Option<Arc<Policy>>,
}

impl<G: Game> NetPlayer<G> {
    pub(super) fn new(
        inputs: SharedInputs<G>,
        network: Network,
        policy: Option<Arc<Policy>>,
    ) -> Self {
        Self { inputs, integers: Arc::default(), network, policy }
    }

    /// The network as the guide of [`Puct`](crate::search::Puct).
    pub fn guide(&self) -> NetGuide<G> {
        NetGuide::new(self.inputs.clone(), self.network.clone(), self.policy.clone())
    }

    /// The probability that a network from self-play gives each legal move. `None` for any other
    /// network, and where no player has to choose.
    pub fn priors(&self, state: &Referee<G>) -> Option<Vec<(G::Move, f32)>> {
        let moves = self.policy.as_ref().map(|_| state.legal_moves())?;
        if moves.is_empty() || state.is_chance() {
            return None;
        }
        let mut priors = vec![0.0; moves.len()];
        self.guide().guess(state, &moves, &mut priors).ok()?;
        Some(moves.into_iter().zip(priors).collect())
    }

    /// The network's output: above zero if the side to move stands better. After gradient training
    /// it is the log-odds of winning. Where nature moves, it is the log-odds of the mean chance of
    /// winning after each outcome.
    pub fn value(&self, game: &G, position: &G::Position) -> f32 {
        value(&*self.inputs, &self.network, game, position, MOST_OUTCOMES)
    }

    /// The expected result that its value promises the side to move, from -1 to 1.
    pub(super) fn expected_result(&self, game: &G, position: &G::Position) -> f32 {
        2.0 * expectation(self.value(game, position)) - 1.0
    }

    /// Each legal move, with what the position after it is worth to the player who makes it.
    pub fn policy(&self, state: &Referee<G>) -> Vec<(G::Move, f32)> {
        let rated = |mv| (mv, rate(&*self.inputs, &self.network, state, mv));
        state.legal_moves().into_iter().map(rated).collect()
    }
}

#[inline]
fn value<G: Game>(
    inputs: &dyn Inputs<G>,
    network: &Network,
    game: &G,
    position: &G::Position,
    budget: usize,
) -> f32 {
    let chance = game.chance(position);
    if !chance.is_here() || budget == 0 || game.outcome(position).is_some() {
        return network.output(|out| inputs.write(game, position, out));
    }
    let (mut outcomes, mut wins, mut losses) = (MoveList::new(), 0.0, 0.0);
    game.moves(position, &mut outcomes);
    for (index, &outcome) in outcomes.iter().enumerate() {
        let after = game.play(position, outcome);
        let own = value(inputs, network, game, &after, budget / outcomes.len().max(2));
        let own = if game.to_move(&after) == game.to_move(position) { own } else { -own };
        // Both sums are kept, since 1 minus a near certainty would round to 0.
        let odds = math::exp(f64::from(own).clamp(-300.0, 300.0));
        let weight = chance.probability(index, outcomes.len()) / (1.0 + odds);
        (wins, losses) = (wins + weight * odds, losses + weight);
    }
    math::ln(wins / losses) as f32
}

fn rate<G: Game>(
    inputs: &dyn Inputs<G>,
    network: &Network,
    state: &Referee<G>,
    mv: G::Move,
) -> f32 {
    let game = state.game();
    let after = game.play(state.position(), mv);
    let value = value(inputs, network, game, &after, MOST_OUTCOMES);
    if game.to_move(&after) == state.to_move() { value } else { -value }
}

/// The first of the `moves` that `network` rates highest, and its rating.
pub(super) fn choose<G: Game>(
    inputs: &dyn Inputs<G>,
    network: &Network,
    state: &Referee<G>,
    moves: &[G::Move],
) -> Result<(G::Move, f32), SearchError> {
    let mut best = None;
    for &mv in moves {
        let rating = rate(inputs, network, state, mv);
        if rating.is_nan() {
            return Err(SearchError::not_a_number(&state.game().play(state.position(), mv)));
        }
        if best.is_none_or(|(_, highest)| rating > highest) {
            best = Some((mv, rating));
        }
    }
    best.ok_or_else(|| SearchError::no_moves(state.position()))
}

#[inline]
fn points(value: f32) -> i32 {
    ((value * POINTS) as i32).clamp(-MAX_VALUE, MAX_VALUE)
}

impl<G: Game> Evaluator<G> for NetPlayer<G> {
    type Value = i32;

    fn evaluate(&self, game: &G, position: &G::Position) -> i32 {
        if !matches!(game.chance(position), Chance::Never) {
            return points(self.expected_result(game, position));
        }
        let Some(integers) = self.integers.get_or_init(|| IntegerNetwork::of(&self.network)) else {
            return points(self.value(game, position));
        };
        let (key, mover) = (game.key(position), game.to_move(position));
        points(match self.inputs.as_bits() {
            Some(write) => integers.output_of_bits(key, mover, |out| write(game, position, out)),
            None => integers.output(key, mover, |out| self.inputs.write(game, position, out)),
        })
    }

    fn scale(&self) -> Option<i32> {
        // Only gradient training, which gives log-odds, makes sparse networks.
        self.network.layers().is_sparse.then(|| points(1.0))
    }
}

impl<G: Game> Searcher<G> for NetPlayer<G> {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        _: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        if let Some(report) = Report::finished(state) {
            return Ok(report);
        }
        let (began, moves) = (Instant::now(), state.legal_moves());
        let (game, position) = (state.game(), state.position());
        let (mv, rating) = match moves.get(game.chance(position).likeliest()) {
            Some(&outcome) if state.is_chance() => (outcome, self.value(game, position)),
            _ => match self
                .priors(state)
                .into_iter()
                .flatten()
                .rev()
                .max_by(|a, b| a.1.total_cmp(&b.1))
            {
                Some((likeliest, _)) => (likeliest, self.value(game, position)),
                None => choose(&*self.inputs, &self.network, state, &moves)?,
            },
        };
        let (leaves, elapsed) = (moves.len() as u64, began.elapsed());
        let report = Report::new(vec![mv], Score::Value(points(rating).into()));
        Ok(Report { nodes: 1 + leaves, leaves, elapsed, ..report })
    }

    fn handles_chance(&self) -> bool {
        true
    }
}

impl<G: Game> Clone for NetPlayer<G> {
    fn clone(&self) -> Self {
        let (inputs, network) = (self.inputs.clone(), self.network.clone());
        Self { inputs, network, integers: self.integers.clone(), policy: self.policy.clone() }
    }
}
