//! The bundled games, as the `plywise` program offers them.
//!
//! Every algorithm is compiled here for each game, which is the longest step of a build. In a
//! package of its own, that step runs beside the commands and is not repeated when they change.

use plywise::plugin::Family;
use plywise_dynamic::AnyGame;

/// Every bundled game behind one type.
#[inline(never)]
pub fn games() -> Vec<Family<AnyGame>> {
    plywise_games::all()
}
