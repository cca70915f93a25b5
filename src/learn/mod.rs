//! Neural networks that learn to play any game, by [`Evolution`], by gradient [`Training`], or as
//! AlphaZero does, by [`PolicyIteration`].
//!
//! A game's [`Inputs`] turn a position into numbers, and a [`Network`] turns those into a score for
//! the side to move. A [`NetPlayer`] uses that score in two ways: as a value for any search, and as
//! a policy that rates the position after each legal move. As a [`NetGuide`] it leads a tree search.
//! A [`Model`] is what is saved.
//!
//! This module needs the cargo feature `learn`.

mod baseline;
mod bits;
mod cells;
mod document;
mod environment;
mod evolution;
mod examples;
mod guide;
mod inputs;
mod model;
mod network;
mod packed;
mod player;
mod policy_iteration;
mod training;
mod view_inputs;
mod workers;
mod workload;

pub use evolution::{Evolution, EvolutionSettings, Fitness, Generation, breeding};
pub use guide::NetGuide;
pub use inputs::{Inputs, Shape};
pub use model::Model;
pub use network::{Layers, Network};
pub use player::NetPlayer;
pub use policy_iteration::{PolicyIteration, PolicyIterationSettings, Positions, Round};
pub use training::{Epoch, SelfPlay, Training, TrainingSettings};

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::InputError;

/// Refuses a setting that is out of its range, or NaN.
fn expect_within<N: PartialOrd + Display>(
    what: &str,
    value: N,
    range: RangeInclusive<N>,
) -> Result<(), InputError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(InputError::new(format!("{what} cannot be {value}; expected from {least} to {most}")))
}
