//! An agent by its name, with an evaluator that may be written in Python.

use std::sync::Arc;
use std::time::Duration;

use plywise::Score;
use plywise::agent::Effort;
use plywise_dynamic::AnyGame;
use plywise_dynamic::agent::AgentSpec;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::convert::{refusal, score};
use crate::game::Game;
use crate::state::{Evaluator, State};

/// A search that scores in whole numbers is given an evaluator's thousandths.
const WHOLE_NUMBER_SCALE: f64 = 1000.0;

/// The usual depths and node counts would take Python minutes.
pub const USUAL_TIME: Duration = Duration::from_secs(1);

/// An agent with the game that it is to search.
pub struct Seat {
    pub game: AnyGame,
    pub spec: AgentSpec,
    /// What its scores must be divided by.
    pub scale: f64,
}

impl Seat {
    pub fn new(
        py: Python<'_>,
        call: &Arc<Call>,
        game: &Game,
        agent: &str,
        evaluator: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        Self::timed(py, call, game, (agent, evaluator), Some(USUAL_TIME))
    }

    /// An agent that runs Python code and has no limit gets `time`.
    pub fn timed(
        py: Python<'_>,
        call: &Arc<Call>,
        game: &Game,
        (agent, evaluator): (&str, Option<Bound<'_, PyAny>>),
        time: Option<Duration>,
    ) -> PyResult<Self> {
        let (rules, scripted) = (game.0.game(call, None)?, game.0.scripted());
        let named = rules.resolve(agent).map_err(refusal)?;
        if !named.agent().takes("eval") {
            return match evaluator {
                None => Ok(Self { game: rules, spec: named, scale: 1.0 }),
                Some(_) => Err(refusal(format!("'{named}' takes no evaluator"))),
            };
        }
        let (mut text, samples) = (named.to_string(), named.agent().effort == Effort::Sampling);
        let function = match (evaluator, named.options().text("eval"), scripted) {
            (Some(_), Some(_), _) => return Err(refusal("give eval= or an evaluator, not both")),
            (Some(function), None, _) if !function.is_callable() => {
                return Err(PyTypeError::new_err(
                    "an evaluator is a function from a game to a number",
                ));
            }
            (Some(function), None, _) => {
                // It would use playouts otherwise.
                if samples {
                    add_option(&mut text, "eval=tuned");
                }
                Some(function)
            }
            (None, None | Some("tuned"), Some(rules)) if rules.can_evaluate(py)? => {
                Some(py.get_type::<Game>().getattr("evaluate")?)
            }
            (None, ..) => None,
        };
        let runs_python = function.is_some() || scripted.is_some();
        if let Some(time) = time.filter(|_| runs_python && !named.has_limit()) {
            add_option(&mut text, &format!("time={}us", time.as_micros()));
        }
        let spec = rules.resolve(&text).map_err(refusal)?;
        let Some(function) = function else { return Ok(Self { game: rules, spec, scale: 1.0 }) };
        // A sampling search has a scale of its own. Payoffs are in the evaluator's units, and would
        // not be scaled with it.
        let keeps_units =
            spec.agent().scores_in_floats || samples || (scripted.is_none() && rules.has_payoffs());
        let scale = if keeps_units { 1.0 } else { WHOLE_NUMBER_SCALE };
        let evaluator = evaluator_of(function.unbind(), call.clone(), scale);
        Ok(Self { game: game.0.game(call, Some(evaluator))?, spec, scale })
    }
}

fn evaluator_of(function: Py<PyAny>, call: Arc<Call>, scale: f64) -> Evaluator {
    let ask = move |state: State| {
        let answer = call.ask(|py| {
            score(&function.bind(py).call1((Game(state.clone()),))?, || state.position(py))
        });
        answer.unwrap_or_default()
    };
    Evaluator { score: Box::new(ask), scale }
}

fn add_option(agent: &mut String, option: &str) {
    agent.push(if agent.contains(':') { ',' } else { ':' });
    agent.push_str(option);
}

/// A seat's `score` in its evaluator's units.
pub fn unscaled(score: Score, scale: f64) -> Score {
    if let Score::Value(value) = score { Score::Value(value / scale) } else { score }
}

/// Refuses an agent that cannot play `game`.
#[pyfunction]
pub fn check_agent(py: Python<'_>, game: &Game, agent: &str) -> PyResult<()> {
    let seat = Seat::new(py, &Call::new(), game, agent, None)?;
    seat.game.agent(&seat.spec, 0).map(drop).map_err(refusal)
}
