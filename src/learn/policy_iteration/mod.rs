//! AlphaZero's loop: a search that the network guides plays itself, and the network learns to say
//! at once what the search found.

mod checkpoint;
mod export;
mod games;
mod measure;
mod mirrors;
mod replay;
mod settings;
mod targets;

use serde::{Deserialize, Serialize};

pub use self::export::Positions;
use self::games::{Games, Job, TypedGames};
use self::replay::Replay;
pub use self::settings::PolicyIterationSettings;
use super::Model;
use super::environment::{Environment, GameEnvironment};
use super::examples::Examples;
use super::guide::Policy;
use super::network::Loss;
use super::training::Adam;
use super::workers::{Halt, Workers};
use crate::hardware::Instant;
use crate::search::SearchError;
use crate::{Definition, Game, InputError, Limits, Random, Stop};

const BATCH: usize = 512;
/// How many times an example is trained on, on average.
const REUSE: f32 = 2.0;
/// The same where the rules are slow, so that examples cost much and training little.
const SLOW_REUSE: f32 = 12.0;
/// The network learns after a twentieth as many games as there have been, within these limits.
const FEWEST_GAMES: usize = 4;
const MOST_GAMES: usize = 512;
/// Those games are shared out in this many jobs.
const JOBS: usize = 32;
/// The usual layers get fewer units until their windows have no more weights than this.
const USUAL_WEIGHTS: usize = 5_000_000;
/// The widest are used only if a position takes no more multiplications than this.
const USUAL_MULTIPLICATIONS: usize = 19_000;

/// How the network did in one round. The scores are its shares of the points under the search of
/// self-play, without the noise. A game with slow rules has none in most rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// Its number, from 1.
    pub round: usize,
    /// The games of self-play so far.
    pub games: usize,
    /// The time so far.
    pub seconds: f64,
    /// The mean cross-entropy of the policy on the examples that it trained on.
    pub policy_loss: f64,
    /// The same for the value.
    pub value_loss: f64,
    /// The score against the game's [rival](crate::Definition::with_rival).
    pub versus_rival: Option<f64>,
    /// The score against plain Monte Carlo tree search.
    pub versus_uct: Option<f64>,
    /// The score against the network of `earlier_round`.
    pub versus_earlier: Option<f64>,
    /// The last of the rounds 1, 2, 4, 8 and so on.
    pub earlier_round: Option<usize>,
    /// The rating that explains the last two scores, where plain Monte Carlo tree search has 0.
    pub elo: Option<f64>,
    /// How many games each score is from.
    pub measured_games: usize,
}

/// A run of self-play in the manner of AlphaZero. Each [`step`](Self::step) is one round.
///
/// ```
/// use plywise::learn::{PolicyIteration, PolicyIterationSettings};
/// use plywise::search::Puct;
/// use plywise::Stop;
/// use plywise_games::connect4::Connect4;
///
/// let definition = Connect4::new().definition();
/// let mut settings = PolicyIterationSettings::default();
/// (settings.rounds, settings.games, settings.simulations) = (2, 4, 8);
/// let mut run = PolicyIteration::new(&definition, settings)?;
/// while let Some(round) = run.step(&Stop::new())? {
///     println!("{}: policy loss {:.3}", round.round, round.policy_loss);
/// }
/// let puct = Puct::new(run.model().player(&definition)?.guide(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PolicyIteration {
    settings: PolicyIterationSettings,
    games: Box<dyn Games>,
    environment: Box<dyn Environment>,
    workers: Workers,
    is_slow: bool,
    learner: Learner,
    /// A past round and its network, to measure against.
    earlier: Option<(usize, Model)>,
    history: Vec<Round>,
    /// When this process took up the run, and the seconds that it had taken until then.
    clock: Option<(Instant, f64)>,
}

/// What changes within a round.
#[derive(Clone)]
struct Learner {
    model: Model,
    adam: Adam,
    replay: Replay,
}

impl PolicyIteration {
    /// A network with random weights, about to learn a game.
    pub fn new<G: Game>(
        definition: &Definition<G>,
        mut settings: PolicyIterationSettings,
    ) -> Result<Self, InputError> {
        settings.check()?;
        let name = settings.inputs_among(&definition.input_names());
        let blank = blank_model(&mut settings, &|layers| Model::new(definition, &name, layers))?;
        let blank = blank.with_policy(Policy::survey(definition.game()))?;
        let (inputs, grid) = (blank.inputs_in(definition)?, definition.grid_inputs(&name)?);
        let games = Box::new(TypedGames::new(definition, inputs.clone(), &*grid));
        let environment = Box::new(GameEnvironment::new(definition, inputs));
        Ok(Self::assemble(settings, games, environment, definition.slowness(), &blank))
    }

    /// The part of `new` that needs no game type.
    fn assemble(
        settings: PolicyIterationSettings,
        games: Box<dyn Games>,
        environment: Box<dyn Environment>,
        slowness: f64,
        blank: &Model,
    ) -> Self {
        let model = blank.with_network(blank.network().randomised(&mut Random::new(settings.seed)));
        Self {
            workers: Workers::new(settings.threads),
            is_slow: slowness > 10.0,
            learner: Learner { adam: Adam::new(model.network()), model, replay: Replay::default() },
            earlier: None,
            history: Vec::new(),
            clock: None,
            settings,
            games,
            environment,
        }
    }

    /// Runs one round. After the last, or if `stop` is raised, it changes nothing and gives `None`.
    pub fn step(&mut self, stop: &Stop) -> Result<Option<Round>, SearchError> {
        if self.history.last().is_some_and(|last| self.is_last(last)) {
            return Ok(None);
        }
        let seconds = self.history.last().map_or(0.0, |last| last.seconds);
        self.clock.get_or_insert((Instant::now(), seconds));
        let round = self.advance(stop).inspect_err(|_| self.clock = None);
        round.map(Some).or_else(Halt::into_result)
    }

    fn advance(&mut self, stop: &Stop) -> Result<Round, Halt> {
        let (number, games) = self.history.last().map_or((1, 0), |it| (it.round + 1, it.games));
        let mut round = Round { round: number, games, ..Round::default() };
        let mut random = Random::stream(self.settings.seed, number as u64);
        let (mut learner, mut total, mut trained) = (self.learner.clone(), Loss::default(), 0.0);
        let end = number as f64 / self.settings.rounds as f64;
        while round.games == games || self.progress(round.games) < end {
            // 1. Play games with the network as it is now.
            let mut count = (round.games / 20).clamp(FEWEST_GAMES, MOST_GAMES);
            if self.settings.time.is_none() {
                count = count.min(number * self.settings.games - round.games);
            }
            let rate = self.settings.learning_rate * (1.0 - self.progress(round.games)).max(0.01);
            let played = self.play(&*self.games, &learner.model, (count, random.bits()), stop)?;
            round.games += count;

            // 2. Train on a sample of the latest ones.
            let reuse = if self.is_slow { SLOW_REUSE } else { REUSE };
            let samples = (played.iter().map(Examples::len).sum::<usize>() as f32 * reuse) as usize;
            learner.replay.add(played);
            let loss = self.workers.run(|| learner.train(samples, rate as f32, &mut random))?;
            total +=
                Loss { value: loss.value * samples as f64, policy: loss.policy * samples as f64 };
            trained += samples as f64;
        }
        round.policy_loss = total.policy / trained.max(1.0);
        round.value_loss = total.value / trained.max(1.0);
        round.seconds = self.seconds();

        // 3. See how strong it is.
        let is_last = self.is_last(&round);
        self.measure((&learner.model, &mut round), is_last, random.bits(), stop)?;

        if round.elo.is_some() && self.earlier.as_ref().is_none_or(|(then, _)| number >= 2 * then) {
            self.earlier = Some((number, learner.model.clone()));
        }
        self.learner = learner;
        self.history.push(round.clone());
        Ok(round)
    }

    fn play(
        &self,
        source: &dyn Games,
        model: &Model,
        (games, seed): (usize, u64),
        stop: &Stop,
    ) -> Result<Vec<Examples>, Halt> {
        let limits = &Limits::none().nodes(self.settings.simulations).stop(stop.clone());
        self.workers.map(games.min(JOBS), stop, &|job| {
            let (games, seed) =
                ((games - job).div_ceil(JOBS), Random::stream(seed, job as u64).bits());
            source.play(Job { model, games, seed, limits })
        })
    }

    fn seconds(&self) -> f64 {
        self.clock.map_or(0.0, |(since, before)| before + since.elapsed().as_secs_f64())
    }

    /// The share of the run that is done after `games` games.
    fn progress(&self, games: usize) -> f64 {
        match self.settings.time {
            Some(time) => self.seconds() / time.as_secs_f64(),
            None => games as f64 / self.settings.games as f64 / self.settings.rounds as f64,
        }
    }

    /// Where games are slow, the time may run out before the rounds do.
    fn is_last(&self, round: &Round) -> bool {
        let is_late = self.settings.time.is_some_and(|time| round.seconds >= time.as_secs_f64());
        round.round >= self.settings.rounds || is_late
    }

    /// The network as it is now.
    pub fn model(&self) -> &Model {
        &self.learner.model
    }

    /// Every round so far.
    pub fn history(&self) -> &[Round] {
        &self.history
    }

    /// The name of the opponent in [`Round::versus_rival`].
    pub fn rival_name(&self) -> &'static str {
        self.environment.rival_name()
    }
}

impl Learner {
    fn train(
        &mut self,
        samples: usize,
        rate: f32,
        random: &mut Random,
    ) -> Result<Loss, SearchError> {
        let examples = self.replay.sample(samples, random);
        self.adam.descend(self.model.network_mut(), &examples, BATCH, rate, &Stop::new()).finite()
    }
}

/// The model with the layers of `settings`, which it fills in if they were left open.
fn blank_model(
    settings: &mut PolicyIterationSettings,
    with_layers: &dyn Fn(&super::Layers) -> Result<Model, InputError>,
) -> Result<Model, InputError> {
    let model = match &settings.layers {
        Some(layers) => with_layers(layers)?,
        None => {
            let with_windows = |size| with_layers(&format!("windows{size},dense32").parse()?);
            let fits = |model: &Model| model.network().table_weights() <= USUAL_WEIGHTS;
            let usual = |size| with_windows(size).ok().filter(fits);
            let is_quick = |it: &Model| it.network().multiplications() <= USUAL_MULTIPLICATIONS;
            let widest = usual("4x128").filter(is_quick);
            let model = widest.or_else(|| ["4x64", "4x32", "3x32"].into_iter().find_map(usual));
            model.map_or_else(|| with_windows("1x32"), Ok)?
        }
    };
    settings.inputs = Some(model.inputs().to_owned());
    settings.layers = Some(model.network().layers());
    Ok(model)
}
