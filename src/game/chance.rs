use crate::Random;

/// Probabilities may miss a sum of 1 by this much, as rounded fractions do.
const TOLERANCE: f64 = 1e-6;

/// Whether nature moves in a position, and with what probabilities: the answer of
/// [`Game::chance`](super::Game::chance).
///
/// The outcomes are the position's [moves](super::Game::moves), and are known here by their index.
///
/// ```
/// use plywise::{Chance, Random};
///
/// let bent_coin = Chance::Probabilities(vec![0.25, 0.75]);
/// assert_eq!(bent_coin.probability(1, 2), 0.75);
/// assert_eq!(Chance::Uniform.probability(1, 4), 0.25);
/// assert!(Chance::Uniform.sample(6, &mut Random::new(1)) < 6);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("dice", "nature", "stochastic"))]
pub enum Chance {
    /// A player moves here, and nature may move later. A game with dice says this wherever they
    /// are not being rolled.
    NotHere,
    /// Nature moves, and all outcomes are equally likely.
    Uniform,
    /// Nature moves. There is one probability for each outcome, in their order. None is below 0,
    /// and they add up to 1.
    Probabilities(Vec<f64>),
    /// Nature moves neither here nor in any later position. This is the default, by which a game
    /// without chance is known.
    Never,
}

impl Chance {
    /// Whether nature moves in this position.
    #[inline]
    pub fn is_here(&self) -> bool {
        matches!(self, Self::Uniform | Self::Probabilities(_))
    }

    /// The probability of the outcome at `index`, of `count` in all. Where none are listed, all
    /// are equally likely. Beyond the end of a list it is 0.
    #[inline]
    pub fn probability(&self, index: usize, count: usize) -> f64 {
        match self {
            Self::Probabilities(listed) => listed.get(index).copied().unwrap_or(0.0),
            _ => 1.0 / count as f64,
        }
    }

    /// Draws the index of one of `count` outcomes. It always takes one number from `random`, and a
    /// higher number never gives an earlier outcome, so equal generators give equal dice. The index
    /// is below a `count` of 1 or more even if the probabilities are unsound.
    #[inline]
    pub fn sample(&self, count: usize, random: &mut Random) -> usize {
        let Self::Probabilities(listed) = self else { return random.below(count) };
        let (mut left, mut drawn) = (random.unit(), 0);
        for (index, &probability) in listed.iter().enumerate().take(count) {
            if probability > 0.0 && left >= 0.0 {
                (left, drawn) = (left - probability, index);
            }
        }
        drawn
    }

    /// The index of the first of the likeliest outcomes.
    pub(crate) fn likeliest(&self) -> usize {
        let Self::Probabilities(listed) = self else { return 0 };
        (0..listed.len()).fold(0, |best, at| if listed[at] > listed[best] { at } else { best })
    }

    /// The complaint when nature moves at `position` in a game that has said it never would.
    #[cold]
    pub(crate) fn unannounced(position: &dyn std::fmt::Debug) -> String {
        format!(
            "nature moves at {position:?}, though an earlier position says Chance::Never; say \
             Chance::NotHere where a player moves"
        )
    }

    /// Says what is wrong, if listed probabilities do not fit `count` outcomes, one is below 0, or
    /// their sum misses 1 by more than a millionth.
    #[doc(hidden)]
    #[inline]
    pub fn check(&self, count: usize) -> Result<(), String> {
        match self {
            Self::Probabilities(listed) => check_probabilities(listed, count),
            _ => Ok(()),
        }
    }
}

fn check_probabilities(listed: &[f64], count: usize) -> Result<(), String> {
    let sum: f64 = listed.iter().sum();
    if listed.len() != count {
        Err(format!("there are {} probabilities for {count} outcomes", listed.len()))
    } else if let Some(bad) = listed.iter().find(|each| each.is_nan() || **each < 0.0) {
        Err(format!("{bad} is no probability"))
    } else if (sum - 1.0).abs() > TOLERANCE {
        Err(format!("the probabilities add up to {}, not 1", (sum * 1e9).round() / 1e9))
    } else {
        Ok(())
    }
}
