//! One typed row for each kind of result, shared by the command's JSON, the page and Python.
//!
//! A released field keeps its name, type and meaning. A field that is added here goes into
//! `python/plywise/_results.py` too, and a test there says so.

mod agents;
mod games;
mod matches;
mod records;
mod searches;

pub use agents::AgentCheck;
pub use games::{Check, Family, Perft, Position};
pub use matches::{Match, Played};
pub use records::{Judged, Record, WholeRecord};
pub use searches::{Explanation, Measurement, Search, Solution, Trees};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::figures::json_number;

/// A result that is ready for any output.
pub trait Row {
    /// Its fields, as an object.
    fn to_json(&self) -> Value;
}

/// A generic method would be compiled again in each package that calls it.
macro_rules! rows {
    ($($row:ty),*) => {$(
        impl Row for $row {
            fn to_json(&self) -> Value {
                serde_json::to_value(self).expect("every key of a row is text")
            }
        }
    )*};
}

rows!(Check, Family, Perft, Position, Match, Played, Judged, Record, WholeRecord);
rows!(AgentCheck, Explanation, Measurement, Search, Solution, Trees);

/// A score, or a difference of two. It is written without `.0` when it is whole.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl From<plywise::Score> for Number {
    fn from(score: plywise::Score) -> Self {
        Self(score.to_number())
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match json_number(self.0).as_i64() {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(self.0),
        }
    }
}
