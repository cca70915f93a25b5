//! Choosing a move by looking ahead.
//!
//! There are two tiers. The [`textbook`] algorithms each fit on a slide; the [`Engine`] is tuned
//! for speed. [`Mcts`] samples games instead. All are generic over the game, and all are a [`Searcher`].

mod engine;
mod mcts;
mod observer;
mod perfect;
mod random_mover;
mod report;
mod searcher;
pub mod textbook;
mod top_moves;
mod window;

pub use engine::Engine;
pub use mcts::{Mcts, MctsNode};
pub use observer::{Leaf, Observer};
pub use random_mover::RandomMover;
pub use report::Report;
pub use searcher::{SearchError, Searcher};
pub use textbook::{Algorithm, Textbook};
pub use top_moves::top_moves;
pub use window::{Bound, Window};
