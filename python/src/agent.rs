//! An agent by its name, with an evaluator that may be written in Python.

use std::sync::Arc;
use std::time::Duration;

use plywise::Score;
use plywise::plugin::Spec;
use plywise_dynamic::AnyGame;
use plywise_dynamic::agent::AgentSpec;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::convert::refusal;
use crate::game::Game;
use crate::state::Judge;

/// The engine scores in whole numbers, so it is given an evaluator's thousandths.
const ENGINE_SCALE: f64 = 1000.0;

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
        Self::timed(py, call, game, (agent, evaluator), None)
    }

    /// An agent that runs Python code and has no limit gets `time`, or else a second.
    pub fn timed(
        py: Python<'_>,
        call: &Arc<Call>,
        game: &Game,
        (agent, evaluator): (&str, Option<Bound<'_, PyAny>>),
        time: Option<Duration>,
    ) -> PyResult<Self> {
        let rules = game.0.erase(call, None)?;
        let plain = rules.resolve(agent).map_err(refusal)?;
        let Some(spec) = agent.parse::<Spec>().ok().filter(|_| plain.agent().takes("eval")) else {
            return match evaluator {
                None => Ok(Self { game: rules, spec: plain, scale: 1.0 }),
                Some(_) => Err(refusal(format!("'{plain}' takes no evaluator"))),
            };
        };
        let mut text = plain.to_string();
        let function = match (evaluator, spec.text("eval"), game.0.scripted()) {
            (Some(_), Some(_), _) => return Err(refusal("give eval= or an evaluator, not both")),
            (Some(function), None, _) if !function.is_callable() => {
                return Err(PyTypeError::new_err(
                    "an evaluator is a function from a game to a number",
                ));
            }
            (Some(function), None, _) => {
                if spec.name() == "mcts" {
                    add_option(&mut text, "eval=tuned");
                }
                Some(function)
            }
            (None, None | Some("tuned"), Some(rules)) if rules.can_evaluate(py)? => {
                Some(py.get_type::<Game>().getattr("evaluate")?)
            }
            (None, ..) => None,
        };
        // The usual depths and node counts would take Python minutes.
        let has_limit = ["depth", "nodes", "time"].iter().any(|limit| spec.text(limit).is_some());
        if !has_limit && (function.is_some() || game.0.scripted().is_some()) {
            let time = time.unwrap_or(Duration::from_secs(1));
            add_option(&mut text, &format!("time={}us", time.as_micros()));
        }
        // A tree's payoffs are in the evaluator's units, and are not scaled with it.
        let is_scaled = function.is_some() && spec.name() == "engine" && game.0.name() != "tree";
        let scale = if is_scaled { ENGINE_SCALE } else { 1.0 };
        let judge = function.map(|function| Judge { function: function.unbind(), scale });
        Ok(Self {
            game: game.0.erase(call, judge)?,
            spec: rules.resolve(&text).map_err(refusal)?,
            scale,
        })
    }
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
