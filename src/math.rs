//! Logarithms and the like, with the same bits on every machine.
//!
//! The methods of `f64` call the system's library, whose last digit varies. Whatever decides a move,
//! a count or a stored number uses these. Arithmetic and `sqrt` are the same everywhere.

#[doc(hidden)]
pub use libm::{cos, exp, log1p as ln_1p, pow, tanh};

/// The natural logarithm.
#[inline]
pub fn ln(number: f64) -> f64 {
    libm::log(number)
}
