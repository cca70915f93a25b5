//! For the classroom: the rule checker, numbered textbook trees and traces of searches.

mod check;
pub mod trace;
pub mod tree;

pub use check::{Checked, Checker, Fault};
