//! For the classroom: numbered textbook trees.

pub mod tree;
