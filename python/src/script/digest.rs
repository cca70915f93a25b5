//! Keys for positions that are Python objects.
//!
//! The engine takes equal keys for equal positions. Python's own hash is too weak for that: -1 and
//! -2 share one, and so do bits 0 and 61 of a bitboard. It also differs between runs for text.

use plywise::game::portable_hash;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyFrozenSet, PyInt, PyString, PyTuple};

const DEEPEST: u32 = 16;

pub fn key(position: &Bound<'_, PyAny>) -> PyResult<u64> {
    digest(position, DEEPEST).map_err(|error| {
        if !error.is_instance_of::<PyTypeError>(position.py()) {
            return error;
        }
        let advice = PyTypeError::new_err("a position must be hashable; use tuples, not lists");
        advice.set_cause(position.py(), Some(error));
        advice
    })
}

fn digest(object: &Bound<'_, PyAny>, depth: u32) -> PyResult<u64> {
    if let (Ok(tuple), 1..) = (object.cast::<PyTuple>(), depth) {
        let add = |sum, item| Ok(portable_hash(&(sum, digest(&item, depth - 1)?)));
        return tuple.iter().try_fold(1_u64, add);
    }
    if let (Ok(set), 1..) = (object.cast::<PyFrozenSet>(), depth) {
        return set
            .iter()
            .try_fold(2_u64, |sum, item| Ok(sum.wrapping_add(digest(&item, depth - 1)?)));
    }
    Ok(if let Ok(text) = object.cast::<PyString>() {
        portable_hash(text.to_str()?)
    } else if object.is_instance_of::<PyInt>() {
        match object.extract::<i64>() {
            Ok(small) => portable_hash(&small),
            Err(_) => portable_hash(object.call_method1("__format__", ("x",))?.str()?.to_str()?),
        }
    } else if let Some(whole) = whole_float(object) {
        portable_hash(&whole)
    } else if object.is_none() {
        3
    } else {
        portable_hash(&(object.hash()? as i64))
    })
}

/// `1.0` equals `1`, so it needs the same key.
fn whole_float(object: &Bound<'_, PyAny>) -> Option<i64> {
    let value = object.cast::<PyFloat>().ok()?.value();
    (value.fract() == 0.0).then_some(value as i64)
}
