//! Moves that are Python objects. Searches copy moves, so each gets a number.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyString, PyTuple};

use super::contents::Contents;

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
}

impl Move {
    /// What a call that has failed goes on with.
    pub const NONE: Move = Move { number: u32::MAX, text: "?" };
}

impl MoveTable {
    pub fn new(py: Python<'_>) -> Self {
        Self { numbers: [(); 2].map(|()| PyDict::new(py).unbind()), entries: boxcar::Vec::new() }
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
