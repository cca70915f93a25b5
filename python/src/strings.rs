//! The names of the bundled games' moves, each made into a Python string once.

use std::collections::BTreeMap;
use std::sync::Mutex;

use plywise_dynamic::game::Symbol;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// It is read for every listed move, so reading takes no lock.
static STRINGS: boxcar::Vec<Py<PyString>> = boxcar::Vec::new();

/// The same symbol for the same text.
pub fn intern(py: Python<'_>, text: String) -> Symbol {
    static SYMBOLS: Mutex<BTreeMap<String, Symbol>> = Mutex::new(BTreeMap::new());
    let add = |text: &String| STRINGS.push(PyString::intern(py, text).unbind());
    *SYMBOLS.lock().unwrap().entry(text).or_insert_with_key(add)
}

#[inline]
pub fn get(symbol: Symbol) -> &'static Py<PyString> {
    &STRINGS[symbol]
}
