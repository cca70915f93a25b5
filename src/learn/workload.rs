//! How much smaller a run of a wide or slow game must be, to take as long as that of a usual one.
//! It goes by counts, so the same command gives the same run on every machine.

use super::view_inputs::start_board;
use super::{EvolutionSettings, TrainingSettings};
use crate::game::random_games;
use crate::{Definition, Game, math};

const SAMPLED: usize = 2000;
/// A smaller run still has this many steps, and measures them by this many pairs of games.
const FEWEST_STEPS: usize = 10;
const FEWEST_PAIRS: usize = 10;

/// What a network does in a game. Times are rough microseconds.
pub(super) struct Workload {
    /// The moves to rate in a position, and in a whole game.
    width: f64,
    moves_in_game: f64,
    /// What rating one takes beyond the network: slow rules, and drawing the board.
    overhead: f64,
}

impl Workload {
    #[inline(never)]
    pub fn of<G: Game>(definition: &Definition<G>, inputs: &str) -> Self {
        let (mut positions, mut moves) = (0.0, 0.0);
        let games = random_games(definition.game(), SAMPLED, &mut |_, legal| {
            (positions, moves) = (positions + 1.0, moves + legal.len() as f64);
        });
        let drawn = start_board(definition).filter(|_| definition.reads_view(inputs));
        let (points, slowness) = (drawn.map_or(0, |it| it.points.len()), definition.slowness());
        Self {
            width: moves / positions,
            moves_in_game: moves / games as f64,
            overhead: (slowness - 1.0) / 30.0 + 0.08 * points as f64 * slowness.min(5.0),
        }
    }

    /// How many times too long a usual run of training would take.
    pub fn of_training(&self) -> f64 {
        excess(self.width * (2.0 + self.overhead), 20.0)
    }

    /// The same for evolution, whose networks are smaller.
    pub fn of_evolution(&self) -> f64 {
        excess(self.moves_in_game * (0.15 + self.overhead), 250.0)
    }
}

/// Games that take up to three times the `usual` time get the usual run.
fn excess(time: f64, usual: f64) -> f64 {
    if time > 3.0 * usual { time / usual } else { 1.0 }
}

/// The `usual` pairs of games that measure a step, or fewer if a costly game's steps are a smaller
/// `share` of the usual work.
pub(super) fn measured_pairs(usual: usize, excess: f64, share: f64) -> usize {
    if excess > 1.0 { ((usual as f64 * share) as usize).clamp(FEWEST_PAIRS, usual) } else { usual }
}

/// Fewer `steps`, and by what each must still be divided.
fn split(steps: usize, excess: f64) -> (usize, f64) {
    let fewer = (steps as f64 / math::exp(math::ln(excess) / 3.0)) as usize;
    let fewer = fewer.max(FEWEST_STEPS).min(steps);
    (fewer, excess * fewer as f64 / steps as f64)
}

#[doc(hidden)]
impl TrainingSettings {
    /// The usual epochs and positions, or fewer for a wide or slow game.
    pub fn size_for<G: Game>(&self, definition: &Definition<G>) -> [usize; 2] {
        let inputs = self.inputs_for(definition);
        let usual = Self::default();
        let (epochs, divisor) =
            split(usual.epochs, Workload::of(definition, &inputs).of_training());
        [epochs, ((usual.positions as f64 / divisor) as usize / 100 * 100).max(200)]
    }
}

#[doc(hidden)]
impl EvolutionSettings {
    /// The usual `generations`, population and games, or fewer for a wide or slow game.
    pub fn size_for<G: Game>(&self, definition: &Definition<G>, generations: usize) -> [usize; 3] {
        let inputs = self.inputs_among(&definition.input_names());
        self.smaller(generations, Workload::of(definition, &inputs).of_evolution())
    }

    fn smaller(&self, generations: usize, excess: f64) -> [usize; 3] {
        let (usual, (generations, divisor)) = (Self::default(), split(generations, excess));
        let population = (usual.population as f64 / divisor.sqrt()) as usize;
        let population = population.max(self.parents.saturating_mul(2).clamp(8, usual.population));
        let games = usual.games_in_generation() as f64
            / divisor
            / Self { population, games: 1, ..usual }.games_in_generation() as f64;
        [generations, population, (games as usize / 2 * 2).clamp(4, Self::default().games)]
    }
}
