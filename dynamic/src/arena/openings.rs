//! Openings from a file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use plywise::arena::Match;

use crate::game::AnyGame;
use crate::starts::{self, Prefer, Start};

/// Calls `add` for each opening in `path`, in its order. There is at least one, and none is
/// finished. Each is cut to `plies`; without that, only whole games are cut.
pub fn read(
    game: &AnyGame,
    path: &Path,
    plies: Option<u32>,
    warn: &mut dyn FnMut(String),
    add: &mut dyn FnMut(AnyGame),
) -> Result<()> {
    let (mut count, mut has_cut, mut last_cut) = (0_u64, false, None);
    for start in starts::read(game, path, Prefer::Moves)? {
        let Start { line, game: opening, is_whole_game, warnings } = start?;
        let place = || format!("{}, line {line}", path.display());
        warnings.iter().for_each(|warning| warn(format!("{}: {warning}", place())));
        let mut opening = opening.with_context(place)?;
        if let Some(kept) = plies.or(is_whole_game.then_some(Match::OPENING_PLIES)) {
            let lead = if opening.first_position() == game.first_position() {
                game.history().len()
            } else {
                0
            };
            let is_cut = cut(&mut opening, lead + kept as usize);
            if is_cut && plies.is_none() && !std::mem::replace(&mut has_cut, true) {
                let rule = format!("a whole game opens with its first {kept} plies");
                warn(format!("{}: {rule}; --opening-plies sets how many", place()));
            }
            // A match stores each opening twice, once for each seat.
            let course = is_whole_game.then(|| (opening.first_position(), opening.history()));
            if course.is_some()
                && last_cut.take_if(|last| Some(&*last) == course.as_ref()).is_some()
            {
                continue;
            }
            last_cut = course;
        }
        ensure!(opening.ending().is_none(), "{}: the game is already over", place());
        count += 1;
        add(opening);
    }
    ensure!(count > 0, "{} holds no opening; expected one a line", path.display());
    Ok(())
}

/// Takes back all moves after `plies`, and any that end the game. Tells whether there were any.
fn cut(game: &mut AnyGame, plies: usize) -> bool {
    let length = game.history().len();
    let mut left = length;
    while (left > plies || game.ending().is_some()) && game.undo().is_some() {
        left -= 1;
    }
    left < length
}
