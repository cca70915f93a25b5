//! Each algorithm on each game, through the public API. One module for each topic.
mod solver;
