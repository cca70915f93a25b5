//! The native part of the Python package: a thin layer over the command's type-erased games.

mod agent;
mod analysis;
mod call;
mod convert;
mod game;
mod making;
mod matches;
mod records;
mod state;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::agent::check_agent;
    #[pymodule_export]
    use crate::analysis::{Trace, fitting_depth};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::making::{families, new_game, restore};
    #[pymodule_export]
    use crate::matches::play_match;
    #[pymodule_export]
    use crate::records::parse_records;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const BOARD_SCRIPT: &str = include_str!("../../web/assets/board.js");
    #[pymodule_export]
    const BOARD_STYLE: &str = include_str!("../../web/assets/board.css");
}
