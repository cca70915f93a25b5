//! The games that decide who survives, and the separate ones that are reported.

use super::Evolution;
use crate::learn::Network;
use crate::learn::environment::{GameSetup, Opponent};
use crate::learn::examples::Examples;
use crate::learn::training::Adam;
use crate::learn::workers::Halt;
use crate::{Player, Random, Stop};

/// Openings have up to this many random plies, so that no network can live on one line of play.
const OPENING_PLIES: usize = 6;
/// The best few play again for the title, since the best of many scores is partly luck.
pub(super) const FINALISTS: usize = 4;
pub(super) const FINAL_ROUNDS: usize = 4;
const SELF_TRAINING_RATE: f32 = 0.003;
const SELF_TRAINING_BATCH: usize = 64;

/// How one network did in its generation.
pub(super) struct Evaluation {
    pub fitness: f64,
    /// The network after it has learnt from its games, if it does.
    pub trained: Option<Network>,
}

impl Evolution {
    /// Every network's evaluation. All get the same openings and opponents, so that none is lucky in
    /// the draw.
    pub(super) fn evaluate_population(
        &self,
        seed: u64,
        stop: &Stop,
    ) -> Result<Vec<Evaluation>, Halt> {
        self.workers.map(self.population.len(), stop, &|place| {
            let network = &self.population[place];
            let mut examples = self.settings.self_training.then(|| self.environment.no_examples());
            let fitness = self.mean_fitness(place, seed, examples.as_mut(), stop)?;
            Ok(Evaluation {
                fitness,
                trained: examples.map(|examples| learn_from(network, &examples, seed)),
            })
        })
    }

    /// The place of the champion: the best of the fittest few on fresh games.
    pub(super) fn select_champion(
        &self,
        fitness: &[f64],
        seed: u64,
        stop: &Stop,
    ) -> Result<usize, Halt> {
        let mut finalists = super::breeding::better_half(fitness);
        finalists.truncate(FINALISTS);
        let rounds = self.workers.map(finalists.len() * FINAL_ROUNDS, stop, &|job| {
            let seed = Random::stream(seed, (job % FINAL_ROUNDS) as u64).bits();
            self.mean_fitness(finalists[job / FINAL_ROUNDS], seed, None, stop)
        })?;
        let totals: Vec<f64> = rounds.chunks(FINAL_ROUNDS).map(|own| own.iter().sum()).collect();
        Ok(finalists[super::breeding::better_half(&totals)[0]])
    }

    fn mean_fitness(
        &self,
        place: usize,
        seed: u64,
        mut examples: Option<&mut Examples>,
        stop: &Stop,
    ) -> Result<f64, Halt> {
        let (mut random, pairs, mut sum) =
            (Random::new(seed), self.settings.games.div_ceil(2), 0.0);
        for pair in 0..pairs {
            Halt::check(stop)?;
            let opponent = self.opponent(place, pair, &mut random);
            let (opening_plies, seed) = (random.below(OPENING_PLIES + 1), random.bits());
            for seat in Player::BOTH {
                let setup = GameSetup { opponent, seat, opening_plies, seed };
                let game = self.environment.play(
                    Opponent::Network(&self.population[place]),
                    setup,
                    examples.as_deref_mut(),
                )?;
                sum += self.settings.fitness.of(game.verdict, game.plies, self.cells);
            }
        }
        Ok(sum / (2 * pairs) as f64)
    }

    /// Half of the games are against others of the generation. Past champions keep it from going
    /// round in circles, and random moves from knowing only its own kind of position.
    fn opponent(&self, place: usize, pair: usize, random: &mut Random) -> Opponent<'_> {
        let others = self.population.len() - 1;
        let peer = Some(random.below(others)).filter(|&peer| peer != place).unwrap_or(others);
        match (pair % 4, random.choose(&self.champions)) {
            (1, _) => Opponent::Random,
            (3, Some(champion)) => Opponent::Network(champion),
            _ => Opponent::Network(&self.population[peer]),
        }
    }
}

/// `network` after one pass over the positions of its games, each labelled with the game's result.
fn learn_from(network: &Network, examples: &Examples, seed: u64) -> Network {
    let (mut network, mut examples) = (network.clone(), examples.iter().collect::<Vec<_>>());
    Random::new(seed).shuffle(&mut examples);
    let mut adam = Adam::new(&network);
    adam.descend(&mut network, &examples, SELF_TRAINING_BATCH, SELF_TRAINING_RATE, &Stop::new());
    network
}
