//! Quick games between networks and fixed opponents. Only [`GameEnvironment`] knows the game's type.

use super::baseline::Baseline;
use super::examples::{Examples, share};
use super::inputs::SharedInputs;
use super::player::choose;
use super::workers::{Halt, Workers};
use super::{Model, NetGuide, Network, Shape};
use crate::arena::{GameRunner, TurnResult};
use crate::search::{Puct, SearchError, Uct};
use crate::{
    Definition, Game, InputError, Limits, Player, Random, Referee, Searcher, Stop, Verdict,
};

/// Plays every game in which a network learns or is measured. The dice go by the state of `random`
/// and take nothing from it, so games without chance are not affected.
pub(super) fn runner(random: &Random) -> GameRunner {
    GameRunner { max_plies: 400, dice_seed: random.clone().bits() }
}

#[derive(Clone, Copy)]
pub(super) enum Opponent<'a> {
    Network(&'a Network),
    Random,
    Baseline,
    /// A tree search with this many simulations, guided by a network or plain.
    Guided(&'a Model, u64),
    Uct(u64),
}

/// One game for a network to play.
#[derive(Clone, Copy)]
pub(super) struct GameSetup<'a> {
    pub opponent: Opponent<'a>,
    pub seat: Player,
    pub opening_plies: usize,
    /// Decides the opening, the dice, and every other random move.
    pub seed: u64,
}

/// How a game ended for the network.
pub(super) struct GameResult {
    pub verdict: Verdict,
    pub plies: usize,
}

/// A game, as far as learning needs to know it.
pub(super) trait Environment: Send + Sync {
    fn rival_name(&self) -> &'static str;

    /// The shape of the inputs that `model` names.
    fn shape_for(&self, model: &Model) -> Result<Shape, InputError>;

    /// Gives networks those inputs from now on.
    fn use_inputs_of(&mut self, model: &Model) -> Result<(), InputError>;

    /// An empty list for [`play`](Self::play) to fill.
    fn no_examples(&self) -> Examples;

    /// Plays one game, and adds its positions with its result to `examples`.
    fn play(
        &self,
        player: Opponent,
        setup: GameSetup,
        examples: Option<&mut Examples>,
    ) -> Result<GameResult, SearchError>;
}

impl dyn Environment {
    /// The share of the points that `players`, taking turns, score in `pairs` pairs of games: one
    /// from each seat after two random plies.
    pub fn measure(
        &self,
        players: &[Opponent],
        opponent: Opponent,
        (pairs, seed): (usize, u64),
        (workers, stop): (&Workers, &Stop),
    ) -> Result<f64, Halt> {
        let points = workers.map(pairs, stop, &|pair| {
            let (seed, mut points) = (Random::stream(seed, pair as u64).bits(), 0.0);
            for seat in Player::BOTH {
                let setup = GameSetup { opponent, seat, opening_plies: 2, seed };
                points += share(self.play(players[pair % players.len()], setup, None)?.verdict);
            }
            Ok(f64::from(points))
        })?;
        Ok(points.iter().sum::<f64>() / (2 * pairs) as f64)
    }
}

pub(super) struct GameEnvironment<G: Game> {
    definition: Definition<G>,
    inputs: SharedInputs<G>,
    baseline: Baseline<G>,
}

impl<G: Game> GameEnvironment<G> {
    pub fn new(definition: &Definition<G>, inputs: SharedInputs<G>) -> Self {
        Self { definition: definition.clone(), inputs, baseline: Baseline::of(definition) }
    }

    fn pick(
        &self,
        player: Opponent,
        state: &Referee<G>,
        random: &mut Random,
    ) -> Result<G::Move, SearchError> {
        let search = |searcher: &mut dyn Searcher<G>, simulations| {
            searcher.search(state, &Limits::none().nodes(simulations)).map(|it| it.best_move())
        };
        let mv = match player {
            Opponent::Network(network) => {
                Some(choose(&*self.inputs, network, state, &state.legal_moves())?.0)
            }
            Opponent::Random => random.choose(&state.legal_moves()).copied(),
            Opponent::Baseline => (self.baseline.choose)(state.game(), state.position(), random),
            Opponent::Guided(model, simulations) => {
                let guide =
                    NetGuide::new(self.inputs.clone(), model.network().clone(), model.policy());
                search(&mut Puct::new(guide, random.bits()), simulations)?
            }
            Opponent::Uct(simulations) => search(&mut Uct::new(random.bits()), simulations)?,
        };
        mv.ok_or_else(|| SearchError::no_moves(state.position()))
    }
}

impl<G: Game> Environment for GameEnvironment<G> {
    fn rival_name(&self) -> &'static str {
        self.baseline.name
    }

    fn shape_for(&self, model: &Model) -> Result<Shape, InputError> {
        Ok(model.inputs_in(&self.definition)?.shape(self.definition.game()))
    }

    fn use_inputs_of(&mut self, model: &Model) -> Result<(), InputError> {
        model.inputs_in(&self.definition).map(|inputs| self.inputs = inputs)
    }

    fn no_examples(&self) -> Examples {
        Examples::of(&*self.inputs, self.definition.game())
    }

    fn play(
        &self,
        player: Opponent,
        setup: GameSetup,
        examples: Option<&mut Examples>,
    ) -> Result<GameResult, SearchError> {
        let (mut state, mut random) = (self.definition.start(), Random::new(setup.seed));
        let outcome = runner(&random).run(&mut state, |state, mover| {
            let player = if state.history().len() < setup.opening_plies {
                Opponent::Random
            } else if mover == setup.seat {
                player
            } else {
                setup.opponent
            };
            state.play_unchecked(self.pick(player, state, &mut random)?);
            Ok::<_, SearchError>(TurnResult::Moved)
        })?;
        let plies = state.history().len();
        if let Some(examples) = examples {
            while state.history().len() > setup.opening_plies {
                // A network is asked about the outcomes of chance, not about the roll.
                if !state.is_chance() {
                    let target = share(Verdict::of(outcome, state.to_move()));
                    examples.push(&*self.inputs, (state.game(), state.position()), target);
                }
                state.undo();
            }
        }
        Ok(GameResult { verdict: Verdict::of(outcome, setup.seat), plies })
    }
}
