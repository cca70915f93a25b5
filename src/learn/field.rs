//! Quick games between networks and fixed opponents. Only [`Ground`] knows the game's type.

use super::Network;
use super::examples::{Examples, share};
use super::inputs::SharedInputs;
use super::player::choose;
use super::rival::Rival;
use super::workers::{Halt, Workers};
use crate::search::SearchError;
use crate::{Definition, Game, Outcome, Player, Random, Referee, Stop, Verdict};

/// A game that lasts this long counts as a draw, since some rules never end one.
pub(super) const MAX_PLIES: usize = 400;

#[derive(Clone, Copy)]
pub(super) enum Opponent<'a> {
    Network(&'a Network),
    Random,
    Rival,
}

/// One game for a network to play.
#[derive(Clone, Copy)]
pub(super) struct Fixture<'a> {
    pub opponent: Opponent<'a>,
    pub seat: Player,
    pub opening_plies: usize,
    /// Decides the opening, and every other random move.
    pub seed: u64,
}

/// How a game ended for the network.
pub(super) struct Played {
    pub verdict: Verdict,
    pub plies: usize,
}

pub(super) trait Field: Send + Sync {
    fn rival_name(&self) -> &'static str;

    /// Plays one game, and adds its positions with its result to `diary`.
    fn play(
        &self,
        network: &Network,
        fixture: Fixture,
        diary: Option<&mut Examples>,
    ) -> Result<Played, SearchError>;
}

impl dyn Field {
    /// The share of the points that `networks`, taking turns, score in `pairs` pairs of games: one
    /// from each seat after two random plies.
    pub fn measure(
        &self,
        networks: &[Network],
        opponent: Opponent,
        (pairs, seed): (usize, u64),
        (workers, stop): (&Workers, &Stop),
    ) -> Result<f64, Halt> {
        let points = workers.map(pairs, stop, &|pair| {
            let (seed, mut points) = (Random::stream(seed, pair as u64).bits(), 0.0);
            for seat in Player::BOTH {
                let fixture = Fixture { opponent, seat, opening_plies: 2, seed };
                points +=
                    share(self.play(&networks[pair % networks.len()], fixture, None)?.verdict);
            }
            Ok(f64::from(points))
        })?;
        Ok(points.iter().sum::<f64>() / (2 * pairs) as f64)
    }
}

pub(super) struct Ground<G: Game> {
    start: Referee<G>,
    inputs: SharedInputs<G>,
    rival: Rival<G>,
}

impl<G: Game> Ground<G> {
    pub fn new(definition: &Definition<G>, inputs: SharedInputs<G>) -> Self {
        Self { start: definition.start(), inputs, rival: Rival::of(definition) }
    }

    fn pick(
        &self,
        player: Opponent,
        state: &Referee<G>,
        random: &mut Random,
    ) -> Result<G::Move, SearchError> {
        let mv = match player {
            Opponent::Network(network) => {
                Some(choose(&*self.inputs, network, state, &state.legal_moves())?.0)
            }
            Opponent::Random => random.choose(&state.legal_moves()).copied(),
            Opponent::Rival => (self.rival.choose)(state.game(), state.position(), random),
        };
        mv.ok_or_else(|| SearchError::no_moves(state.position()))
    }
}

impl<G: Game> Field for Ground<G> {
    fn rival_name(&self) -> &'static str {
        self.rival.name
    }

    fn play(
        &self,
        network: &Network,
        fixture: Fixture,
        diary: Option<&mut Examples>,
    ) -> Result<Played, SearchError> {
        let (mut state, mut random) = (self.start.clone(), Random::new(fixture.seed));
        while state.outcome().is_none() && state.history().len() < MAX_PLIES {
            let player = if state.history().len() < fixture.opening_plies {
                Opponent::Random
            } else if state.to_move() == fixture.seat {
                Opponent::Network(network)
            } else {
                fixture.opponent
            };
            state.play_unchecked(self.pick(player, &state, &mut random)?);
        }
        let (outcome, plies) = (state.outcome().unwrap_or(Outcome::Draw), state.history().len());
        if let Some(diary) = diary {
            while state.history().len() > fixture.opening_plies {
                let target = share(Verdict::of(outcome, state.to_move()));
                self.inputs.write(state.game(), state.position(), diary.push(target));
                state.undo();
            }
        }
        Ok(Played { verdict: Verdict::of(outcome, fixture.seat), plies })
    }
}
