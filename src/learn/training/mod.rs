//! Gradient descent on positions from self-play.

mod adam;
mod checkpoint;
pub(super) mod labels;
mod self_play;
mod settings;
mod table_step;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) use self::adam::Adam;
pub use self::self_play::SelfPlay;
use self::self_play::{ExampleSource, Generator, Purpose};
pub use self::settings::TrainingSettings;
use super::document::run_identity;
use super::environment::{Environment, GameEnvironment, Opponent};
use super::examples::{Examples, loss_and_accuracy};
use super::workers::{Halt, Workers};
use super::workload::{Workload, measured_pairs};
use super::{Model, Network};
use crate::game::portable_hash;
use crate::search::SearchError;
use crate::{Game, InputError, Random, Stop};

/// One searcher plays about this many positions.
const JOB_POSITIONS: usize = 1000;
/// The held-out positions are picked from at most this many.
const HELD_OUT_POSITIONS: usize = 60_000;
/// Each reported score is from twice this many games, unless games are costly.
const MEASURED_PAIRS: usize = 100;

/// How the network did in one epoch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Epoch {
    /// Its number, from 1.
    pub epoch: usize,
    /// The mean cross-entropy on the positions that it trained on, in its last pass.
    pub loss: f64,
    /// The same on the held-out positions, which come from decided games. `None` if there are none.
    pub held_out_loss: Option<f64>,
    /// The share of those whose winner the network names.
    pub held_out_accuracy: Option<f64>,
    /// The same for the [test positions](SelfPlay::with_test_positions); a draw counts as a miss.
    pub test_accuracy: Option<f64>,
    /// The network's score with no search against random moves.
    pub versus_random: f64,
    /// Its score against the game's [rival](crate::Definition::with_rival).
    pub versus_rival: f64,
}

/// A run of gradient training. Each [`step`](Self::step) is one epoch: new games of self-play, then
/// gradient descent on their positions.
///
/// ```
/// use plywise::Stop;
/// use plywise::learn::{SelfPlay, Training, TrainingSettings};
/// use plywise_games::connect4::Connect4;
///
/// let definition = Connect4::new().definition();
/// let mut settings = TrainingSettings::default();
/// (settings.epochs, settings.positions) = (2, 500);
/// let mut training = Training::new(SelfPlay::new(&definition), settings)?;
/// while let Some(epoch) = training.step(&Stop::new())? {
///     println!("{}: loss {:.3}", epoch.epoch, epoch.loss);
/// }
/// let evaluator = training.model().player(&definition)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Training {
    settings: TrainingSettings,
    identity: Value,
    source: Box<dyn ExampleSource>,
    environment: Box<dyn Environment>,
    workers: Workers,
    measured_pairs: usize,
    /// Played by the first step.
    held_out: Vec<Examples>,
    test: Examples,
    model: Model,
    adam: Adam,
    history: Vec<Epoch>,
}

impl Training {
    /// A network with random weights, about to learn from `self_play`.
    pub fn new<G: Game>(
        self_play: SelfPlay<G>,
        mut settings: TrainingSettings,
    ) -> Result<Self, InputError> {
        let definition = &self_play.definition;
        let name = settings.inputs_for(definition);
        let blank = Model::new(definition, &name, &settings.layers)?;
        let inputs = blank.inputs_in(definition)?;
        let excess = Workload::of(definition, &name).of_training();
        settings.check(blank.network().shape().size(), inputs.as_bits().is_some())?;
        settings.inputs = Some(name);
        let (teacher, tests) = (self_play.teacher.as_ref(), self_play.test.len());
        let identity =
            identity(definition.name(), &settings, teacher.map(|teacher| &*teacher.name), tests);
        let environment = Box::new(GameEnvironment::new(definition, inputs.clone()));
        let generator = Generator::new(self_play, inputs, &settings);
        Ok(Self::assemble(settings, identity, Box::new(generator), environment, excess, &blank))
    }

    /// The part of `new` that needs no game type.
    fn assemble(
        settings: TrainingSettings,
        identity: Value,
        source: Box<dyn ExampleSource>,
        environment: Box<dyn Environment>,
        excess: f64,
        blank: &Model,
    ) -> Self {
        let share = settings.positions as f64 / TrainingSettings::default().positions as f64;
        Self {
            measured_pairs: measured_pairs(MEASURED_PAIRS, excess, share),
            workers: Workers::new(settings.threads),
            held_out: Vec::new(),
            test: source.test_examples(),
            source,
            model: blank.with_network(blank.network().randomised(&mut Random::new(settings.seed))),
            adam: Adam::new(blank.network()),
            history: Vec::new(),
            settings,
            identity,
            environment,
        }
    }

    /// Goes on from the weights of `model`, which must have the same game, inputs and layers.
    pub fn starting_from(mut self, model: &Model) -> Result<Self, InputError> {
        if self.model.with_network(model.network().clone()) != *model
            || model.network().layers() != self.settings.layers
        {
            return Err(InputError::new(
                "it is for another game, has other inputs or layers, or has a policy",
            ));
        }
        let bits = model.network().weights().iter().map(|weight| weight.to_bits());
        self.identity["from"] = portable_hash(&bits.collect::<Vec<_>>()).to_string().into();
        Ok(Self { model: model.clone(), ..self })
    }

    /// Runs one epoch. After the last, or if `stop` is raised, it changes nothing and gives `None`.
    pub fn step(&mut self, stop: &Stop) -> Result<Option<Epoch>, SearchError> {
        if self.history.len() >= self.settings.epochs {
            return Ok(None);
        }
        self.advance(stop).map(Some).or_else(Halt::into_result)
    }

    fn advance(&mut self, stop: &Stop) -> Result<Epoch, Halt> {
        let TrainingSettings { seed, epochs, passes, learning_rate, .. } = self.settings;
        if self.held_out.is_empty() {
            self.held_out = self.play(Purpose::HeldOut, Random::stream(seed, 0).bits(), stop)?;
        }
        let done = self.history.len();
        let mut random = Random::stream(seed, 1 + done as u64);
        let played = self.play(Purpose::Training(self.model.network()), random.bits(), stop)?;
        let mut examples: Vec<_> = played.iter().flat_map(Examples::iter).collect();

        let (mut network, mut adam) = (self.model.network().clone(), self.adam.clone());
        let (batch, all_passes, mut loss) = (self.settings.batch(), epochs * passes, 0.0);
        for pass in done * passes..(done + 1) * passes {
            random.shuffle(&mut examples);
            let rate = (learning_rate * (all_passes - pass) as f64 / all_passes as f64) as f32;
            let losses =
                self.workers.run(|| adam.descend(&mut network, &examples, batch, rate, stop));
            Halt::check(stop)?;
            loss = losses.finite()?.value;
        }
        let epoch = self.report(&network, loss, random.bits(), stop)?;
        (self.model, self.adam) = (self.model.with_network(network), adam);
        self.history.push(epoch.clone());
        Ok(epoch)
    }

    fn play(&self, purpose: Purpose, seed: u64, stop: &Stop) -> Result<Vec<Examples>, Halt> {
        let positions = match purpose {
            Purpose::Training(_) => self.settings.positions,
            Purpose::HeldOut => self.settings.positions.min(HELD_OUT_POSITIONS),
        };
        let jobs = positions.div_ceil(JOB_POSITIONS);
        self.workers.map(jobs, stop, &|job| {
            let mut random = Random::stream(seed, job as u64);
            self.source.play(purpose, positions / jobs, &mut random, stop)
        })
    }

    fn report(&self, network: &Network, loss: f64, seed: u64, stop: &Stop) -> Result<Epoch, Halt> {
        let held_out = loss_and_accuracy(network, self.held_out.iter().flat_map(Examples::iter));
        let score = |opponent| {
            self.environment.measure(
                &[Opponent::Network(network)],
                opponent,
                (self.measured_pairs, seed),
                (&self.workers, stop),
            )
        };
        Ok(Epoch {
            epoch: self.history.len() + 1,
            loss,
            held_out_loss: held_out.map(|(loss, _)| loss),
            held_out_accuracy: held_out.map(|(_, accuracy)| accuracy),
            test_accuracy: loss_and_accuracy(network, self.test.iter()).map(|(_, share)| share),
            versus_random: score(Opponent::Random)?,
            versus_rival: score(Opponent::Baseline)?,
        })
    }

    /// The network as it is now.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Every epoch so far.
    pub fn history(&self) -> &[Epoch] {
        &self.history
    }

    /// How many games each score is from: 200, or fewer in a small run of a wide or slow game.
    pub fn measured_games(&self) -> usize {
        2 * self.measured_pairs
    }

    /// The name of the opponent in [`Epoch::versus_rival`].
    pub fn rival_name(&self) -> &'static str {
        self.environment.rival_name()
    }
}

/// What a checkpoint must match to continue a run.
fn identity(game: &str, settings: &TrainingSettings, teacher: Option<&str>, tests: usize) -> Value {
    let mut identity = run_identity(game, settings);
    identity["teacher"] = teacher.into();
    identity["test_positions"] = tests.into();
    identity
}
