//! Moves that are Python objects. Searches copy moves, so each gets a number.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyString, PyTuple};

use super::contents::Contents;
use super::position::{Held, RulesError};

#[derive(Clone, Copy)]
pub struct Move {
    pub number: u32,
    pub text: &'static str,
}

pub struct Entry {
    pub mv: Move,
    pub object: Py<PyAny>,
    /// What the move holds, if it is mutable.
    pub bytes: Option<Vec<u8>>,
}

/// Every move that the rules have listed.
pub struct MoveTable {
    /// The index in `entries` of each move that is its own key, and of the others by contents.
    numbers: [Py<PyDict>; 2],
    entries: boxcar::Vec<Entry>,
    names: Mutex<HashSet<&'static str>>,
    /// Whether two entries have one name, which is harmless until a position has both.
    shares_names: AtomicBool,
}

impl Move {
    /// What a call that has failed goes on with.
    pub const NONE: Move = Move { number: u32::MAX, text: "?" };
}

impl MoveTable {
    pub fn new(py: Python<'_>) -> Self {
        let (entries, names, shares_names) = Default::default();
        Self { numbers: [(); 2].map(|()| PyDict::new(py).unbind()), entries, names, shares_names }
    }

    /// Refuses different `moves` of one position that have the same name.
    pub fn verify_names(&self, py: Python<'_>, moves: &[Move], held: &Held) -> PyResult<()> {
        if !self.shares_names.load(Relaxed) {
            return Ok(());
        }
        let mut numbers = HashMap::new();
        for mv in moves {
            if let Some(other) = numbers.insert(mv.text, mv.number).filter(|&it| it != mv.number) {
                let [one, two] = [other, mv.number].map(|it| self.get(it).object.bind(py));
                return Err(RulesError::new_err(format!(
                    "the moves {one:?} and {two:?} in {held:?} are both named {mv}. A move's name \
                     is its str without spaces, so make those differ, as tuples of numbers do"
                )));
            }
        }
        Ok(())
    }

    pub fn get(&self, number: u32) -> &Entry {
        &self.entries[number as usize]
    }

    /// The entry of `object`, if it is immutable and has been listed.
    pub fn find(&self, object: &Bound<'_, PyAny>) -> Option<&Entry> {
        let number = self.numbers[0].bind(object.py()).get_item(object).ok()??;
        Some(self.get(number.extract().ok()?))
    }

    pub fn enter(&self, object: &Bound<'_, PyAny>, rules: &Py<PyAny>) -> PyResult<&Entry> {
        if let Some(known) = self.find(object) {
            return Ok(known);
        }
        let (py, Contents { bytes, opaque, is_mutable }) =
            (object.py(), Contents::of(object, rules)?);
        let by_contents = is_mutable || object.hash().is_err();
        let key = match by_contents {
            true => {
                (PyBytes::new(py, &bytes), PyTuple::new(py, opaque)?).into_pyobject(py)?.into_any()
            }
            false => object.clone(),
        };
        let numbers = self.numbers[usize::from(by_contents)].bind(py);
        if let Some(number) = numbers.get_item(&key)? {
            return Ok(self.get(number.extract()?));
        }
        let text = keep(spelling(object)?);
        if !self.names.lock().unwrap().insert(text) {
            self.shares_names.store(true, Relaxed);
        }
        let number = self.entries.push_with(|number| Entry {
            mv: Move { number: number as u32, text },
            object: object.clone().unbind(),
            bytes: is_mutable.then_some(bytes),
        });
        // Another thread may have met the same move meanwhile.
        Ok(self.get(numbers.call_method1("setdefault", (key, number))?.extract()?))
    }
}

/// A move as one word: `(1, 2)` is `(1,2)`.
pub fn spelling(mv: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = match mv.is_instance_of::<PyString>() || mv.is_instance_of::<PyInt>() {
        true => mv.str()?,
        false => mv.py().import("plywise._contents")?.call_method1("spell", (mv,))?.str()?,
    };
    Ok(text.to_str()?.split_whitespace().collect())
}

/// Each different text is kept once, for good.
fn keep(text: String) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap();
    let text = kept.get(text.as_str()).copied().unwrap_or_else(|| text.leak());
    kept.insert(text);
    text
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Move {}

/// By its text, which unlike its number is the same in every run.
impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.text.as_bytes());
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
