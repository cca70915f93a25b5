//! The states of a game that is written in Python.

use std::sync::Arc;

use plywise::plugin::view::Board;
use plywise::{Definition, InputError, MoveList, Outcome, Player};
use plywise_dynamic::AnyGame;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::script::{Move, Position, Running, Script, spelling};
use super::{Judge, Shared, State, host, number};
use crate::call::Call;
use crate::convert::refusal;

#[derive(Clone)]
pub struct Scripted {
    script: Arc<Script>,
    first: Position,
    history: Vec<Move>,
    current: Position,
}

impl Scripted {
    /// The game of `rules` at `position`, or else at its start.
    pub fn start(rules: &Bound<'_, PyAny>, position: Option<Bound<'_, PyAny>>) -> PyResult<Shared> {
        let script = Arc::new(Script::new(rules)?);
        let start = || script.rules.bind(rules.py()).call_method0("start");
        Ok(Self::at(&script, &script.position(position.map_or_else(start, Ok)?)?))
    }

    fn at(script: &Arc<Script>, position: &Position) -> Shared {
        let first = Position { call: None, ..position.clone() };
        Arc::new(Self {
            script: script.clone(),
            current: first.clone(),
            first,
            history: Vec::new(),
        })
    }

    pub fn began_at_start(&self, py: Python<'_>) -> PyResult<bool> {
        self.script.rules.bind(py).call_method0("start")?.eq(&*self.first.object)
    }

    /// The position as the rules made it.
    pub fn object(&self, py: Python<'_>) -> Py<PyAny> {
        self.current.object.clone_ref(py)
    }

    /// Whether the rules have the optional method `evaluate`.
    pub fn can_evaluate(&self, py: Python<'_>) -> PyResult<bool> {
        self.script.rules.bind(py).hasattr("evaluate")
    }

    fn moves(&self, py: Python<'_>) -> PyResult<MoveList<Move>> {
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
}

impl State for Scripted {
    fn name(&self) -> &str {
        &self.script.name
    }

    fn position(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.current.object.bind(py).repr()?.to_string())
    }

    fn history(&self) -> Vec<String> {
        self.history.iter().map(ToString::to_string).collect()
    }

    fn to_move(&self) -> Player {
        self.current.mover
    }

    fn outcome(&self) -> Option<Outcome> {
        self.current.outcome
    }

    fn key(&self) -> u64 {
        self.current.key
    }

    fn equals(&self, py: Python<'_>, other: &dyn State) -> PyResult<bool> {
        let Some(other) = other.scripted() else { return Ok(false) };
        let [own, theirs] = [self, other].map(|state| state.script.rules.bind(py));
        // Rules that were pickled are another object with the same contents.
        let are_alike = || match (own.getattr_opt("__dict__")?, theirs.getattr_opt("__dict__")?) {
            (Some(one), Some(two)) if own.get_type().is(theirs.get_type()) => one.eq(two),
            _ => own.eq(theirs),
        };
        Ok(self.current.object.bind(py).eq(&*other.current.object)?
            && (own.is(theirs) || are_alike()?))
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.moves(py)?.iter().map(|mv| mv.text))
    }

    fn play(self: Arc<Self>, mv: &Bound<'_, PyAny>) -> PyResult<Shared> {
        self.after(mv.py(), &[spelling(mv)?])
    }

    fn board(&self) -> Option<Board> {
        None
    }

    fn evaluate(&self, py: Python<'_>, name: &str) -> PyResult<f64> {
        match name {
            "tuned" if self.can_evaluate(py)? => {
                let rules = self.script.rules.bind(py);
                number(&rules.call_method1("evaluate", (self.object(py),))?, || self.position(py))
            }
            "tuned" | "zero" => Ok(0.0),
            _ => Err(refusal(InputError::unknown("evaluator", name, ["tuned", "zero"]))),
        }
    }

    fn origin<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyAny>; 2]> {
        Ok([&self.script.rules, &*self.first.object].map(|object| object.bind(py).clone()))
    }

    fn after(self: Arc<Self>, py: Python<'_>, moves: &[String]) -> PyResult<Shared> {
        let mut state = Arc::unwrap_or_clone(self);
        moves.iter().try_for_each(|mv| state.advance(py, mv))?;
        Ok(Arc::new(state))
    }

    fn adopt(&self, py: Python<'_>, game: &AnyGame) -> PyResult<Shared> {
        Self::at(&self.script, &self.first).after(py, &game.history())
    }

    fn erase(&self, call: &Arc<Call>, judge: Option<Judge>) -> PyResult<AnyGame> {
        let script = self.script.clone();
        let rules =
            Running { script: script.clone(), first: self.first.clone(), call: call.clone() };
        let mut definition = Definition::new(self.name(), rules);
        if let Some(judge) = judge {
            definition = judge.appoint(definition, call, move |at| Self::at(&script, at));
        }
        let game = host(definition, "start", &self.history());
        call.check().and(game)
    }

    fn scripted(&self) -> Option<&Scripted> {
        Some(self)
    }
}
