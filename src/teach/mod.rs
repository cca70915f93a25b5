//! For the classroom: the rule checker and numbered textbook trees.

mod check;
pub mod tree;

pub use check::{Checked, Checker, Fault};
