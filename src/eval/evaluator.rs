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
/// [`MAX_VALUE`](super::MAX_VALUE). Any `Fn(&G, &G::Position) -> V` is an evaluator. Give a closure to
/// [`from_fn`], which spares it the type of the position, and a function in floats to [`scaled`]
/// where whole numbers are needed.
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
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an evaluator for `{G}` that can be used here",
    label = "expected a function of `(&{G}, &Position)` that returns the kind of number that this search needs",
    note = "write a closure as `plywise::eval::from_fn(|game: &MyGame, position| ...)`",
    note = "the engine needs `i32`: turn `f64` into that with `plywise::eval::scaled(100.0, function)`"
)]
pub trait Evaluator<G: Game>: Send + Sync {
    /// The type of the guess. The engine needs `i32`, which [`scaled`] makes of `f64`; textbook
    /// searches take any.
    type Value: Value;

    /// Above zero if the side to move stands better. Never NaN.
    fn evaluate(&self, game: &G, position: &G::Position) -> Self::Value;

    /// The size of a clear lead: one with which a player scores about three points in four. Given
    /// that, a selective search can drop lines that are far from mattering.
    fn scale(&self) -> Option<Self::Value> {
        None
    }
}

// Or the compiler would speak of `Fn` in place of the advice above.
#[diagnostic::do_not_recommend]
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

/// A closure as an evaluator. Rust infers the types of a closure's arguments only where a function
/// asks for a closure, as this one does; elsewhere it reports E0282, "type annotations needed".
///
/// ```
/// use plywise::search::Engine;
/// use plywise::{Game, eval};
/// use plywise_games::checkers::Checkers;
///
/// let engine = Engine::new(eval::from_fn(|game: &Checkers, position| {
///     let mover = game.to_move(position);
///     position.men(mover) as i32 - position.men(mover.opponent()) as i32
/// }));
/// ```
#[doc(alias("E0282", "closure"))]
pub fn from_fn<G: Game, V: Value>(
    evaluate: impl Fn(&G, &G::Position) -> V + Send + Sync,
) -> impl Evaluator<G, Value = V> {
    evaluate
}

/// A function or closure in floats as an evaluator in whole numbers: its guess times `factor`,
/// rounded, with 0 for NaN. The engine and [`Definition::with_evaluator`](crate::Definition::with_evaluator)
/// need whole numbers.
///
/// ```
/// use plywise::search::Engine;
/// use plywise::{Game, eval};
/// use plywise_games::checkers::Checkers;
///
/// let engine = Engine::new(eval::scaled(1000.0, |game: &Checkers, position| {
///     let [own, other] = [game.to_move(position), game.to_move(position).opponent()]
///         .map(|player| f64::from(position.men(player) + position.kings(player)));
///     (own - other) / (own + other)
/// }));
/// ```
#[doc(alias("f64"))]
pub fn scaled<G: Game>(
    factor: f64,
    evaluate: impl Fn(&G, &G::Position) -> f64 + Send + Sync,
) -> impl Evaluator<G, Value = i32> {
    from_fn(move |game, position| (factor * evaluate(game, position)).round() as i32)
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
