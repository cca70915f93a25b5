//! The states of a game that is written in Python.

mod digest;
mod rules;

use std::sync::Arc;

use plywise::plugin::Host;
use plywise::{Definition, InputError, MoveList};
use plywise_dynamic::AnyGame;
use pyo3::prelude::*;
pub use rules::spelling;
use rules::{Move, Position, Running, Script};

use crate::call::Call;
use crate::convert::{refusal, score};
use crate::state::Evaluator;

/// The game of `rules`, a class or an object, for the length of a command. An exception in them
/// unwinds the thread with an [`InputError`] that holds the traceback.
pub fn for_command(rules: &Bound<'_, PyAny>) -> PyResult<AnyGame> {
    Scripted::start(rules, None)?.game(&Call::unwinding(), None)
}

#[derive(Clone)]
pub struct Scripted {
    script: Arc<Script>,
    first: Position,
    history: Vec<Move>,
    pub current: Position,
}

impl Scripted {
    /// The game of `rules` at `position`, or else at its start.
    pub fn start(rules: &Bound<'_, PyAny>, position: Option<Bound<'_, PyAny>>) -> PyResult<Self> {
        let script = Arc::new(Script::new(rules)?);
        let start = || script.rules.bind(rules.py()).call_method0("start");
        Ok(Self::at(&script, &script.position(position.map_or_else(start, Ok)?)?))
    }

    fn at(script: &Arc<Script>, position: &Position) -> Self {
        let first = position.without_call();
        Self { script: script.clone(), current: first.clone(), first, history: Vec::new() }
    }

    /// The current state of `game`, if its rules are written in Python.
    pub fn of(game: &AnyGame) -> Option<Self> {
        let referee = &game.typed::<Running>()?.state;
        Some(Self {
            script: referee.game().script.clone(),
            first: referee.first_position().without_call(),
            history: referee.history().to_vec(),
            current: referee.position().without_call(),
        })
    }

    /// The game for the work of `call`, with any `evaluator` as its `tuned` one.
    pub fn game(&self, call: &Arc<Call>, evaluator: Option<Evaluator>) -> PyResult<AnyGame> {
        let script = self.script.clone();
        let rules =
            Running { script: script.clone(), first: self.first.clone(), call: call.clone() };
        let mut definition = Definition::new(self.name(), rules);
        if let Some(Evaluator { score, scale }) = evaluator {
            let score = move |_: &Running, at: &Position| score(Self::at(&script, at).into());
            definition = definition.with_fractional_evaluator("tuned", scale, score);
        }
        let mut referee = definition.start();
        self.history.iter().for_each(|&mv| referee.play_unchecked(mv));
        let start = AnyGame::host(definition);
        let mut game = start.typed().expect("it was made from these rules").with_state(referee);
        game.offer_external(plywise_app::external_agents().into());
        call.check().and(Ok(game))
    }

    pub fn began_at_start(&self, py: Python<'_>) -> PyResult<bool> {
        self.script.rules.bind(py).call_method0("start")?.eq(&*self.first.object)
    }

    /// The position as the rules made it.
    pub fn object<'py>(&self, py: Python<'py>) -> &Bound<'py, PyAny> {
        self.current.object.bind(py)
    }

    /// Whether the rules have the optional method `evaluate`.
    pub fn can_evaluate(&self, py: Python<'_>) -> PyResult<bool> {
        self.script.rules.bind(py).hasattr("evaluate")
    }

    pub fn moves(&self, py: Python<'_>) -> PyResult<MoveList<Move>> {
        match self.current.outcome {
            None => self.script.moves(py, &self.current),
            Some(_) => Ok(MoveList::new()),
        }
    }

    fn advance(&mut self, py: Python<'_>, text: &str) -> PyResult<()> {
        let legal = self.moves(py)?;
        let Some(&mv) = legal.iter().find(|mv| mv.text == text) else {
            let words: Vec<_> = legal.iter().map(|mv| mv.text).collect();
            let cause = match self.current.outcome {
                None => format!("; legal moves: {}", words.join(" ")),
                Some(_) => ": the game is over".to_owned(),
            };
            return Err(refusal(format!("move {} is not legal{cause}", InputError::quote(text))));
        };
        self.current = self.script.play(py, &self.current, mv)?;
        self.history.push(mv);
        Ok(())
    }

    pub fn name(&self) -> &str {
        &self.script.name
    }

    pub fn history(&self) -> Vec<String> {
        self.history.iter().map(ToString::to_string).collect()
    }

    pub fn equals(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let [own, theirs] = [self, other].map(|state| state.script.rules.bind(py));
        // Rules that were pickled are another object with the same contents.
        let are_alike = || match (own.getattr_opt("__dict__")?, theirs.getattr_opt("__dict__")?) {
            (Some(one), Some(two)) if own.get_type().is(theirs.get_type()) => one.eq(two),
            _ => own.eq(theirs),
        };
        Ok(self.current.object.bind(py).eq(&*other.current.object)?
            && (own.is(theirs) || are_alike()?))
    }

    pub fn evaluate(&self, py: Python<'_>, name: &str) -> PyResult<f64> {
        match name {
            "tuned" if self.can_evaluate(py)? => {
                let rules = self.script.rules.bind(py);
                let position = self.object(py);
                score(&rules.call_method1("evaluate", (position,))?, || {
                    Ok(position.repr()?.to_string())
                })
            }
            "tuned" | "zero" => Ok(0.0),
            _ => Err(refusal(InputError::unknown("evaluator", name, ["tuned", "zero"]))),
        }
    }

    /// The rules and the first position.
    pub fn origin<'py>(&self, py: Python<'py>) -> [Bound<'py, PyAny>; 2] {
        [&self.script.rules, &*self.first.object].map(|object| object.bind(py).clone())
    }

    pub fn after(&self, py: Python<'_>, moves: &[String]) -> PyResult<Self> {
        let mut state = self.clone();
        moves.iter().try_for_each(|mv| state.advance(py, mv))?;
        Ok(state)
    }
}
