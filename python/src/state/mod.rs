//! A game at one position, which never changes.
//!
//! A student's own search makes millions of these, so the quick questions are answered here. All
//! long work goes to an [`AnyGame`].

mod bundled;
mod digest;
mod script;
mod scripted;

use std::any::Any;
use std::sync::Arc;

pub use bundled::{CATALOG, start};
use plywise::eval::MAX_VALUE;
use plywise::plugin::Host;
use plywise::plugin::view::Board;
use plywise::{Definition, Outcome, Player};
use plywise_dynamic::AnyGame;
use pyo3::prelude::*;
use pyo3::types::PyList;
pub use script::spelling;
pub use scripted::Scripted;

use crate::call::Call;
use crate::convert::refusal;
use crate::game::Game;

pub type Shared = Arc<dyn State>;

pub trait State: Any + Send + Sync {
    /// The name with its options.
    fn name(&self) -> &str;
    fn position(&self, py: Python<'_>) -> PyResult<String>;
    fn history(&self) -> Vec<String>;
    fn to_move(&self) -> Player;
    fn outcome(&self) -> Option<Outcome>;
    fn key(&self) -> u64;
    /// Whether the rules and the position are the same, however it was reached.
    fn equals(&self, py: Python<'_>, other: &dyn State) -> PyResult<bool>;
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>>;
    fn play(self: Arc<Self>, mv: &Bound<'_, PyAny>) -> PyResult<Shared>;
    fn board(&self) -> Option<Board>;
    /// The guess of the evaluator `name`.
    fn evaluate(&self, py: Python<'_>, name: &str) -> PyResult<f64>;

    /// What `plywise.game` takes to make the first position again.
    fn origin<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyAny>; 2]>;
    /// The state after `moves`. As in a record, they may pass a draw that nobody claimed.
    fn after(self: Arc<Self>, py: Python<'_>, moves: &[String]) -> PyResult<Shared>;
    /// The current state of `game`, which came from this one's rules.
    fn adopt(&self, py: Python<'_>, game: &AnyGame) -> PyResult<Shared>;
    /// This state for the work of `call`, with `judge` as its `tuned` evaluator.
    fn erase(&self, call: &Arc<Call>, judge: Option<Judge>) -> PyResult<AnyGame>;

    /// The state as that of a game written in Python, if it is one.
    fn scripted(&self) -> Option<&Scripted> {
        None
    }
}

/// A Python function as an evaluator.
pub struct Judge {
    pub function: Py<PyAny>,
    /// What its scores are multiplied by for searches in whole numbers.
    pub scale: f64,
}

impl Judge {
    /// Makes it the `tuned` evaluator. It is shown each position as `show` makes it.
    fn appoint<G: plywise::Game>(
        self,
        definition: Definition<G>,
        call: &Arc<Call>,
        show: impl Fn(&G::Position) -> Shared + Send + Sync + 'static,
    ) -> Definition<G> {
        let (call, scale) = (call.clone(), self.scale);
        let score = move |_: &G, position: &G::Position| self.score(&call, show(position));
        definition.with_fractional_evaluator("tuned", scale, score)
    }

    fn score(&self, call: &Call, state: Shared) -> f64 {
        let score = |py: Python<'_>| {
            let answer = self.function.bind(py).call1((Game(state.clone()),))?;
            number(&answer, || state.position(py))
        };
        call.ask(score).unwrap_or_default()
    }
}

/// An evaluator's `answer` for a position.
fn number(answer: &Bound<'_, PyAny>, position: impl Fn() -> PyResult<String>) -> PyResult<f64> {
    match answer.extract::<f64>() {
        Ok(score) if !score.is_nan() => Ok(score.clamp(-f64::from(MAX_VALUE), MAX_VALUE.into())),
        _ => Err(refusal(format!(
            "the score of {} is {}, not a number",
            position()?,
            answer.repr()?
        ))),
    }
}

/// The game of `definition` after `moves` from `position`.
fn host<G: plywise::Game>(
    definition: Definition<G>,
    position: &str,
    moves: &[String],
) -> PyResult<AnyGame> {
    let mut game = AnyGame::host(definition).at(position).map_err(refusal)?;
    game.offer_external(plywise_app::external_agents().into());
    game.play_past_draws(true);
    moves.iter().try_for_each(|mv| game.play(mv)).map_err(refusal)?;
    game.play_past_draws(false);
    Ok(game)
}
