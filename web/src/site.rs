use plywise_dynamic::catalog::Catalog;

use crate::files::Files;
use crate::opponents::Opponents;

/// What all requests share.
pub struct Site {
    pub(crate) catalog: Catalog,
    pub(crate) opponents: Opponents,
}

impl Site {
    /// A site for the games of `catalog`. `seed` fixes the chance in its agents' play.
    pub fn new(catalog: Catalog, files: Files, seed: u64) -> Self {
        Self { catalog, opponents: Opponents::new(files, seed) }
    }
}

/// How busy the host is with [jobs](crate::Job).
#[derive(Clone, Copy)]
pub struct Load {
    pub running: usize,
    pub most: usize,
}
