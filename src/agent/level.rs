use std::time::Duration;

use crate::Limits;

/// The page's levels of difficulty, for an opponent in a program of your own.
///
/// ```
/// use plywise::agent::Level;
/// use plywise::search::Engine;
/// use plywise::{Referee, Searcher};
/// use plywise_games::connect4::{Connect4, Tuned};
///
/// // Random ties keep it from playing the same game every time.
/// let mut opponent = Engine::new(Tuned).random_ties(7);
/// let report = opponent.search(&Referee::new(Connect4::new()), &Level::Easy.limits())?;
/// assert_eq!(report.depth, 2);
/// # Ok::<(), plywise::search::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// One ply, or 10 simulations.
    Beginner,
    /// Two plies, or 100 simulations.
    Easy,
    /// Four plies, or 2,000 simulations.
    Medium,
    /// 200 milliseconds.
    Hard,
    /// Three seconds.
    Strongest,
}

impl Level {
    /// All of them, from the weakest.
    pub const ALL: &[Level] =
        &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Strongest];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["beginner", "easy", "medium", "hard", "strongest"][self as usize]
    }

    /// The limits for a search that looks a number of plies ahead, such as the engine.
    pub fn limits(self) -> Limits {
        match self {
            Self::Beginner => Limits::none().depth(1),
            Self::Easy => Limits::none().depth(2),
            Self::Medium => Limits::none().depth(4),
            Self::Hard => Limits::none().time(Duration::from_millis(200)),
            Self::Strongest => Limits::none().time(Duration::from_secs(3)),
        }
    }

    /// The limits for Monte Carlo tree search.
    pub fn sampling_limits(self) -> Limits {
        match self {
            Self::Beginner => Limits::none().nodes(10),
            Self::Easy => Limits::none().nodes(100),
            Self::Medium => Limits::none().nodes(2000),
            Self::Hard | Self::Strongest => self.limits(),
        }
    }
}
