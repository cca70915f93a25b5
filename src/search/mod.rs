//! Choosing a move by looking ahead.
//!
//! There are two tiers. The [`textbook`] algorithms each fit on a slide; the [`Engine`] is tuned
//! for speed. All are generic over the game, and all are a [`Searcher`].

mod report;
mod searcher;

pub use report::Report;
pub use searcher::{SearchError, Searcher};
