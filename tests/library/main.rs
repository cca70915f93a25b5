//! Each algorithm on each game, through the public API. One module for each topic.

mod arena;
mod browser;
mod classroom;
mod damaged;
mod ladder;
mod learning;
mod mcts;
mod network_inputs;
mod pitfalls;
mod planted_faults;
mod properties;
mod records;
mod released_api;
mod retrograde;
mod selective;
mod solver;
mod solver_hooks;
mod support;
