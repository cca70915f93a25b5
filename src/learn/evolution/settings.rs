//! The choices that define a run of evolution.

use serde::Serialize;

use super::evaluation::{FINAL_ROUNDS, FINALISTS};
use crate::learn::{Layers, expect_within};
use crate::{InputError, Verdict};

/// The weights of a whole population, which a checkpoint has to hold.
const MAX_WEIGHTS: usize = 5_000_000;

/// What one game is worth to a network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fitness {
    /// 1 for a win, a half for a draw and 0 for a loss, plus under 0.05 for a quick win or a slow
    /// loss.
    #[default]
    Result,
    /// `cells / plies` for a win, and else `plies / (cells + 1)`. Speed outweighs safety here.
    Classic,
}

impl Fitness {
    /// The worth of a game of `plies` plies on a board of `cells` cells.
    ///
    /// ```
    /// use plywise::{Verdict, learn::Fitness};
    ///
    /// assert_eq!(Fitness::Classic.of(Verdict::Win, 7, 42), 6.0);
    /// assert_eq!(Fitness::Result.of(Verdict::Win, 20, 42), 1.02);
    /// assert!(Fitness::Result.of(Verdict::Loss, 40, 42) > Fitness::Result.of(Verdict::Loss, 8, 42));
    /// ```
    pub fn of(self, verdict: Verdict, plies: usize, cells: usize) -> f64 {
        let (plies, cells) = (plies.max(1) as f64, cells as f64);
        let slowness = 0.04 * plies / (plies + 20.0);
        match (self, verdict) {
            (Fitness::Result, Verdict::Win) => 1.04 - slowness,
            (Fitness::Result, Verdict::Draw) => 0.5,
            (Fitness::Result, Verdict::Loss) => slowness,
            (Fitness::Classic, Verdict::Win) => cells / plies,
            (Fitness::Classic, _) => plies / (cells + 1.0),
        }
    }
}

/// The settings of an [`Evolution`](super::Evolution). Start from the default, and change fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EvolutionSettings {
    /// The name of the game's inputs. By default `features` if it has them, and `raw` for a
    /// convolution.
    pub inputs: Option<String>,
    /// The hidden layers.
    pub layers: Layers,
    /// Networks in each generation.
    pub population: usize,
    /// Games that a network's fitness is the mean of, rounded up to pairs with one in each seat.
    pub games: usize,
    /// What each of those games is worth.
    pub fitness: Fitness,
    /// How many survivors each child has as parents.
    pub parents: usize,
    /// The chance that a child's weight mutates.
    pub mutation_rate: f64,
    /// The standard deviation of a mutation.
    pub mutation_size: f64,
    /// Whether each network also learns from its own games by gradient descent, and passes that on.
    pub self_training: bool,
    /// Fixes all randomness.
    pub seed: u64,
    /// By default one for each core. The results are the same for any number.
    #[serde(skip)]
    pub threads: Option<usize>,
}

impl Default for EvolutionSettings {
    fn default() -> Self {
        Self {
            inputs: None,
            layers: "dense8".parse().expect("these layers are valid"),
            population: 64,
            games: 96,
            fitness: Fitness::Result,
            parents: 2,
            mutation_rate: 0.2,
            mutation_size: 0.3,
            self_training: false,
            seed: 0,
            threads: None,
        }
    }
}

impl EvolutionSettings {
    pub(super) fn check(&self, weights: usize) -> Result<(), InputError> {
        if self.layers.is_sparse {
            return Err(InputError::new("a sparse layer is for gradient training; write denseN"));
        }
        expect_within("the population", self.population, 4..=10_000)?;
        expect_within("the number of games", self.games, 1..=10_000)?;
        expect_within("the number of parents", self.parents, 2..=self.population.div_ceil(2))?;
        expect_within("the mutation rate", self.mutation_rate, 0.0..=1.0)?;
        expect_within("the mutation size", self.mutation_size, 0.0..=10.0)?;
        expect_within("population times weights", self.population * weights, 1..=MAX_WEIGHTS)
    }

    /// The games that decide who survives and who is champion.
    pub(in crate::learn) fn games_in_generation(&self) -> usize {
        (self.population + FINALISTS * FINAL_ROUNDS) * self.games
    }

    pub(in crate::learn) fn inputs_among(&self, known: &[&str]) -> String {
        let best = if self.layers.needs_board() { "raw" } else { "features" };
        let usual = known.iter().find(|&&name| name == best).or(known.first());
        self.inputs.as_deref().unwrap_or(usual.unwrap_or(&"raw")).to_lowercase()
    }
}
