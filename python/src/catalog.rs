//! The bundled games, with the same agents as on the command line.

use std::sync::LazyLock;

use plywise_dynamic::catalog::Catalog;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    Catalog::new(plywise_bundled::games()).with_external(plywise_app::external_agents())
});
