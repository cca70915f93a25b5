use std::fmt::{Debug, Display};
use std::sync::Arc;

use num_traits::{Bounded, NumCast, Signed};

use crate::Game;

/// A type of number that an evaluator can return: any signed integer or float.
pub trait Value:
    Signed + Bounded + NumCast + PartialOrd + Copy + Debug + Display + Send + Sync + 'static
{
}

impl<V> Value for V where
    V: Signed + Bounded + NumCast + PartialOrd + Copy + Debug + Display + Send + Sync + 'static
{
}

/// A guess at how good an unfinished position is for the side to move.
///
/// Searches score wins and losses themselves, and keep every guess below them by clamping it to
/// [`MAX_VALUE`](super::MAX_VALUE). Any `Fn(&G, &G::Position) -> V` is an evaluator.
///
/// ```
/// use plywise::search::Engine;
/// use plywise::{Game, Limits, Referee, Searcher};
/// use plywise_games::checkers::{Checkers, Position};
///
/// fn material(game: &Checkers, position: &Position) -> i32 {
///     let worth = |player| (2 * position.men(player) + 3 * position.kings(player)) as i32;
///     let mover = game.to_move(position);
///     worth(mover) - worth(mover.opponent())
/// }
///
/// let report = Engine::new(material).search(&Referee::new(Checkers::new()), &Limits::none().depth(2))?;
/// assert_eq!(report.score.to_number(), 0.0);
/// # Ok::<(), plywise::search::SearchError>(())
/// ```
#[doc(alias("heuristic", "evaluation function"))]
pub trait Evaluator<G: Game>: Send + Sync {
    /// The type of the guess. The engine needs `i32`; textbook searches take any.
    type Value: Value;

    /// Above zero if the side to move stands better. Never NaN.
    fn evaluate(&self, game: &G, position: &G::Position) -> Self::Value;

    /// The size of a clear lead: one with which a player scores about three points in four. Given
    /// that, a selective search can drop lines that are far from mattering.
    fn scale(&self) -> Option<Self::Value> {
        None
    }
}

impl<G: Game, V: Value, F> Evaluator<G> for F
where
    F: Fn(&G, &G::Position) -> V + Send + Sync,
{
    type Value = V;

    #[inline(always)]
    fn evaluate(&self, game: &G, position: &G::Position) -> V {
        self(game, position)
    }
}

/// An evaluator that is chosen at run time.
pub type SharedEvaluator<G, V = i32> = Arc<dyn Evaluator<G, Value = V>>;

impl<G: Game, V: Value> Evaluator<G> for SharedEvaluator<G, V> {
    type Value = V;

    #[inline(always)]
    fn evaluate(&self, game: &G, position: &G::Position) -> V {
        (**self).evaluate(game, position)
    }

    fn scale(&self) -> Option<V> {
        (**self).scale()
    }
}

/// The evaluator that knows nothing: only wins and losses count.
#[derive(Clone, Copy, Debug)]
pub struct Zero;

impl<G: Game> Evaluator<G> for Zero {
    type Value = i32;

    #[inline]
    fn evaluate(&self, _: &G, _: &G::Position) -> i32 {
        0
    }
}
