use std::sync::Arc;

use plywise::InputError;
use plywise::plugin::{Family, Spec};

use crate::AnyGame;

/// The games that a program offers by name.
#[derive(Clone)]
pub struct Catalog {
    families: Arc<[Family<AnyGame>]>,
}

impl Catalog {
    /// A catalog of `families`, in this order.
    pub fn new(families: impl IntoIterator<Item = Family<AnyGame>>) -> Self {
        Self { families: families.into_iter().collect() }
    }

    /// Every game, with its options.
    pub fn families(&self) -> &[Family<AnyGame>] {
        &self.families
    }

    /// The game that `NAME[:option=value,...]` names, at its start.
    pub fn create(&self, name: &str) -> Result<AnyGame, InputError> {
        let spec: Spec = name.parse()?;
        let is_named = |family: &&Family<AnyGame>| {
            family.name() == spec.name() || family.aliases().contains(&spec.name())
        };
        match self.families.iter().find(is_named) {
            Some(family) => family.create(&spec),
            None => Err(InputError::unknown(
                "game",
                spec.name(),
                self.families.iter().map(Family::name),
            )),
        }
    }
}
