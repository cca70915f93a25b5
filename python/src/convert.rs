//! Errors, numbers and results on their way between Rust and Python.

use std::fmt::Display;
use std::ops::RangeInclusive;

use plywise::eval::MAX_VALUE;
use plywise_dynamic::rows::Row;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::Value;

/// Bad input, in the command line's words.
pub fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

/// The argument `name`, which must lie in `range`.
pub fn within<N>(name: &str, value: i128, range: RangeInclusive<N>) -> PyResult<N>
where
    N: TryFrom<i128> + PartialOrd + Display,
{
    N::try_from(value).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (range.start(), range.end());
        refusal(format!("{name} cannot be {value}; expected a number from {least} to {most}"))
    })
}

pub fn seed(value: i128) -> PyResult<u64> {
    within("seed", value, 0..=u64::MAX)
}

/// An evaluator's `answer` for a position.
pub fn score(answer: &Bound<'_, PyAny>, position: impl Fn() -> PyResult<String>) -> PyResult<f64> {
    match answer.extract::<f64>() {
        Ok(score) if !score.is_nan() => Ok(score.clamp(-f64::from(MAX_VALUE), MAX_VALUE.into())),
        _ => Err(refusal(format!(
            "the score of {} is {}, not a number",
            position()?,
            answer.repr()?
        ))),
    }
}

/// Lists, dictionaries, numbers and text.
pub fn plain<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (value.to_string(),))
}

/// The class `name` of `plywise._results`.
pub fn result_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("plywise._results")?.getattr(name)
}

/// An instance of a class of `plywise._results`, with the fields of `row`.
pub fn result<'py>(py: Python<'py>, class: &str, row: &dyn Row) -> PyResult<Bound<'py, PyAny>> {
    result_class(py, class)?.call_method1("_of", (plain(py, &row.to_json())?,))
}
