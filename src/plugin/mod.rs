//! What a game can add to its rules for the sake of people and programs: a name, options,
//! notation, a picture and evaluators.
//!
//! Stable Rust cannot detect an optional trait from generic code, so a game registers these on a
//! [`Definition`].

mod definition;
mod error;
mod family;
mod fractional;
mod notation;
mod reading;
mod spec;
pub mod view;

pub use definition::Definition;
pub use error::InputError;
pub use family::{Family, GameOption, Host, Settings};
pub use notation::Notation;
pub use spec::Spec;
pub use view::View;
