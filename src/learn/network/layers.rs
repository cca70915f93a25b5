//! The hidden layers as users write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::InputError;

const MAX_LAYERS: usize = 16;
const MAX_UNITS: usize = 4096;
const MAX_WINDOW: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Dense { units: usize },
    Convolution { window: usize, filters: usize },
    Pool,
}

/// The hidden layers of a network, written as a list such as `conv3x16,pool,dense32`, or `none`.
///
/// - `denseN`, or just `N`: N units that each see the whole layer before.
/// - `convKxN`: N filters of K by K cells that slide over a board, which is padded with zeros.
/// - `pool`: the mean of each channel over the board.
/// - `windowsKxN`, only as the first: N units, to which each straight run of K cells adds the
///   weights that its state picks.
/// - `sparseN`, only as the first: `denseN` for inputs that are mostly 0 or 1. As an evaluator,
///   such a network runs in integers, and adds up only the inputs that changed.
///
/// Units and filters are rectified (ReLU). One linear output follows the last layer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Layers {
    /// The length and the units of a first layer of windows.
    pub(in crate::learn) windows: Option<(usize, usize)>,
    /// Whether the first of the `others` was written as `sparseN`.
    pub(in crate::learn) is_sparse: bool,
    pub(super) others: Vec<Layer>,
}

impl Layers {
    pub(in crate::learn) fn needs_board(&self) -> bool {
        self.windows.is_some() || self.others.iter().any(|it| !matches!(it, Layer::Dense { .. }))
    }
}

impl FromStr for Layers {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim().to_lowercase();
        if text == "none" {
            return Ok(Self::default());
        }
        let names: Vec<_> = text.split(',').map(str::trim).collect();
        let windows = sizes(names[0], "windows");
        let sparse = names[0].strip_prefix("sparse").and_then(|units| number(units, MAX_UNITS));
        let rest = names[usize::from(windows.is_some() || sparse.is_some())..].iter();
        let first = sparse.map(|units| Ok(Layer::Dense { units }));
        let others =
            first.into_iter().chain(rest.map(|name| layer(name))).collect::<Result<_, _>>()?;
        if names.len() > MAX_LAYERS {
            return Err(InputError::new(format!("a network has at most {MAX_LAYERS} layers")));
        }
        Ok(Self { windows, is_sparse: sparse.is_some(), others })
    }
}

fn number(digits: &str, most: usize) -> Option<usize> {
    digits.parse().ok().filter(|number| (1..=most).contains(number))
}

/// The K and N of a layer that is written as `prefix` and `KxN`.
fn sizes(text: &str, prefix: &str) -> Option<(usize, usize)> {
    let (cells, units) = text.strip_prefix(prefix)?.split_once('x')?;
    number(cells, MAX_WINDOW).zip(number(units, MAX_UNITS))
}

fn layer(text: &str) -> Result<Layer, InputError> {
    let layer = match sizes(text, "conv") {
        Some((window, filters)) => Some(Layer::Convolution { window, filters }),
        None if text == "pool" => Some(Layer::Pool),
        None => number(text.strip_prefix("dense").unwrap_or(text), MAX_UNITS)
            .map(|units| Layer::Dense { units }),
    };
    layer.ok_or_else(|| {
        InputError::new(format!(
            "bad layer {}; expected none, or a list of denseN, convKxN and pool such as \
             conv3x16,pool,dense32, which may begin with windowsKxN or sparseN, with N up to \
             {MAX_UNITS} and K up to {MAX_WINDOW}",
            InputError::quote(text)
        ))
    })
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Layer::Dense { units } => write!(f, "dense{units}"),
            Layer::Convolution { window, filters } => write!(f, "conv{window}x{filters}"),
            Layer::Pool => f.write_str("pool"),
        }
    }
}

impl fmt::Display for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let windows = self.windows.map(|(length, units)| format!("windows{length}x{units}"));
        let others = self.others.iter().map(Layer::to_string);
        let mut names: Vec<_> = windows.into_iter().chain(others).collect();
        if self.is_sparse {
            names[0] = names[0].replace("dense", "sparse");
        }
        f.pad(&if names.is_empty() { "none".to_owned() } else { names.join(",") })
    }
}

impl From<Layers> for String {
    fn from(layers: Layers) -> String {
        layers.to_string()
    }
}

impl TryFrom<String> for Layers {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}
