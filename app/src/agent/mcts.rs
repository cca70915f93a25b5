use plywise::InputError;
use plywise::plugin::Spec;

/// The bundled evaluators count about 100 for a piece.
const DEFAULT_SCALE: f64 = 200.0;

/// The options that only `mcts` has.
#[derive(Clone, Debug)]
pub struct MctsOptions {
    pub exploration: Option<f64>,
    /// The scale of the evaluator that replaces playouts, if there is one.
    pub scale: Option<f64>,
    pub reuse: bool,
}

impl MctsOptions {
    pub const NAMES: &[&str] = &["c", "scale", "reuse"];

    pub fn read(spec: &Spec) -> Result<Self, InputError> {
        Ok(Self {
            exploration: spec.number("c", 0.0..=100.0)?,
            scale: spec.number("scale", 0.001..=1e9)?.or(spec.text("eval").map(|_| DEFAULT_SCALE)),
            reuse: spec.choice("reuse", &["on", "off"])? != Some("off"),
        })
    }
}
