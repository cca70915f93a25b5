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
///
/// Units and filters are rectified (ReLU). One linear output follows the last layer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Layers(pub(super) Vec<Layer>);

impl Layers {
    pub(in crate::learn) fn needs_board(&self) -> bool {
        self.0.iter().any(|layer| !matches!(layer, Layer::Dense { .. }))
    }
}

impl FromStr for Layers {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = text.trim().to_lowercase();
        if text == "none" {
            return Ok(Self::default());
        }
        let layers: Vec<_> = text.split(',').map(layer).collect::<Result<_, _>>()?;
        if layers.len() > MAX_LAYERS {
            return Err(InputError::new(format!("a network has at most {MAX_LAYERS} layers")));
        }
        Ok(Self(layers))
    }
}

fn layer(text: &str) -> Result<Layer, InputError> {
    let text = text.trim();
    let number = |digits: &str, most| digits.parse().ok().filter(|n| (1..=most).contains(n));
    let convolution = |sizes: &str| {
        let (window, filters) = sizes.split_once('x')?;
        let (window, filters) = (number(window, MAX_WINDOW)?, number(filters, MAX_UNITS)?);
        Some(Layer::Convolution { window, filters })
    };
    let layer = match text.strip_prefix("conv") {
        Some(sizes) => convolution(sizes),
        None if text == "pool" => Some(Layer::Pool),
        None => number(text.strip_prefix("dense").unwrap_or(text), MAX_UNITS)
            .map(|units| Layer::Dense { units }),
    };
    layer.ok_or_else(|| {
        InputError::new(format!(
            "bad layer {}; expected none, or a list of denseN, convKxN and pool such as \
             conv3x16,pool,dense32, with N up to {MAX_UNITS} and K up to {MAX_WINDOW}",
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
        let names: Vec<_> = self.0.iter().map(Layer::to_string).collect();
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
