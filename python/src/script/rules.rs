//! Rules that are written in Python, as a [`Game`].

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use plywise::{Game, MoveList, Outcome, Player};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use super::digest;
use crate::call::Call;
use crate::convert::refusal;

const METHODS: [&str; 5] = ["start", "to_move", "moves", "play", "outcome"];

/// An object with the five methods.
pub struct Script {
    pub rules: Py<PyAny>,
    pub name: String,
    /// Searches copy moves, so each gets a number: its index in `moves`.
    numbers: Py<PyDict>,
    moves: Mutex<Vec<(Move, Py<PyAny>)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    number: usize,
    pub text: &'static str,
}

/// A position, with all that is asked of it again and again.
#[derive(Clone)]
pub struct Position {
    pub object: Arc<Py<PyAny>>,
    pub key: u64,
    pub mover: Player,
    pub outcome: Option<Outcome>,
    /// Who is told if comparing it fails.
    pub call: Option<Arc<Call>>,
}

impl Script {
    pub fn new(rules: &Bound<'_, PyAny>) -> PyResult<Self> {
        let rules = if rules.is_instance_of::<PyType>() { rules.call0()? } else { rules.clone() };
        let name = rules.get_type().name()?.to_string();
        if let Some(missing) = METHODS.iter().find(|it| !rules.hasattr(**it).unwrap_or(false)) {
            return Err(PyTypeError::new_err(format!(
                "{name} has no method {missing}; expected a game's name, or an object with {}",
                METHODS.join(", ")
            )));
        }
        let numbers = PyDict::new(rules.py()).unbind();
        Ok(Self { rules: rules.unbind(), name, numbers, moves: Mutex::default() })
    }

    pub fn position(&self, object: Bound<'_, PyAny>) -> PyResult<Position> {
        let (py, key) = (object.py(), digest::key(&object)?);
        let rules = self.rules.bind(py);
        let refuse = |method: &str, answer: &Bound<'_, PyAny>, expected: &str| -> PyResult<PyErr> {
            let (position, answer) = (object.repr()?, answer.repr()?);
            Ok(refusal(format!("{method}({position}) gave {answer}; expected {expected}")))
        };
        let answer = rules.call_method1(intern!(py, "to_move"), (&object,))?;
        let by_index = || Player::BOTH.get(answer.extract::<usize>().ok()?).copied();
        let Some(mover) = player(&answer).or_else(by_index) else {
            return Err(refuse("to_move", &answer, "'first' or 'second', or 0 or 1")?);
        };
        let answer = rules.call_method1(intern!(py, "outcome"), (&object,))?;
        let outcome = match answer.is_none() {
            true => None,
            false if answer.eq(intern!(py, "draw"))? => Some(Outcome::Draw),
            false => match player(&answer) {
                Some(winner) => Some(Outcome::Win(winner)),
                None => {
                    return Err(refuse("outcome", &answer, "None, 'first', 'second' or 'draw'")?);
                }
            },
        };
        Ok(Position { object: Arc::new(object.unbind()), key, mover, outcome, call: None })
    }

    pub fn moves(&self, py: Python<'_>, position: &Position) -> PyResult<MoveList<Move>> {
        /// A generator that never ends must not use up the memory.
        const MOST: usize = 1 << 16;
        let listed =
            self.rules.bind(py).call_method1(intern!(py, "moves"), (&*position.object,))?;
        let moves = listed.try_iter()?.take(MOST + 1).map(|mv| self.number(&mv?));
        let moves: MoveList<Move> = moves.collect::<PyResult<_>>()?;
        if moves.len() > MOST {
            return Err(refusal(format!("{position:?} has more than {MOST} moves")));
        }
        Ok(moves)
    }

    pub fn play(&self, py: Python<'_>, position: &Position, mv: Move) -> PyResult<Position> {
        let mv = self.moves.lock().unwrap()[mv.number].1.clone_ref(py);
        self.position(
            self.rules.bind(py).call_method1(intern!(py, "play"), (&*position.object, mv))?,
        )
    }

    fn number(&self, object: &Bound<'_, PyAny>) -> PyResult<Move> {
        let numbers = self.numbers.bind(object.py());
        let number = match numbers.get_item(object)? {
            Some(number) => number,
            None => {
                let text = keep(spelling(object)?);
                let mut moves = self.moves.lock().unwrap();
                let number = moves.len();
                moves.push((Move { number, text }, object.clone().unbind()));
                drop(moves);
                // Another thread may have met the same move meanwhile.
                numbers.call_method1("setdefault", (object, number))?
            }
        };
        let number: usize = number.extract()?;
        Ok(self.moves.lock().unwrap()[number].0)
    }
}

/// A move as one word: `(1, 2)` is `(1,2)`.
pub fn spelling(mv: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(mv.str()?.to_str()?.split_whitespace().collect())
}

/// Each different text is kept once, for good.
fn keep(text: String) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap();
    let text = kept.get(text.as_str()).copied().unwrap_or_else(|| text.leak());
    kept.insert(text);
    text
}

fn player(answer: &Bound<'_, PyAny>) -> Option<Player> {
    match answer.cast::<pyo3::types::PyString>().ok()?.to_str().ok()? {
        "first" => Some(Player::First),
        "second" => Some(Player::Second),
        _ => None,
    }
}

/// The rules during one call. Once that has failed or is stopped, every move ends the game.
pub struct Running {
    pub script: Arc<Script>,
    pub first: Position,
    pub call: Arc<Call>,
}

impl Game for Running {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.first.clone()
    }

    fn to_move(&self, position: &Position) -> Player {
        position.mover
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Move>) {
        match self.call.ask(|py| self.script.moves(py, position)) {
            Some(moves) => out.extend(moves),
            None => out.push(Move { number: usize::MAX, text: "?" }),
        }
    }

    fn play(&self, position: &Position, mv: Move) -> Position {
        match self.call.ask(|py| self.script.play(py, position, mv)) {
            Some(next) => Position { call: Some(self.call.clone()), ..next },
            None => Position { outcome: Some(Outcome::Draw), key: 0, ..position.clone() },
        }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.outcome
    }
}

impl Position {
    /// The same position, to be kept beyond the call that reached it.
    pub fn without_call(&self) -> Self {
        Self { call: None, ..self.clone() }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let ask = |call: &Arc<Call>| call.ask(|py| self.object.bind(py).eq(&*other.object));
        self.key == other.key
            && (Arc::ptr_eq(&self.object, &other.object)
                || self.call.as_ref().or(other.call.as_ref()).and_then(ask) == Some(true))
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Python::attach(|py| self.object.bind(py).repr().map(|text| text.to_string()));
        f.write_str(text.as_deref().unwrap_or("a position whose repr fails"))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text)
    }
}
