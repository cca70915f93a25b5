//! `raw` inputs for a game that has only a view. They are slower than a game's own, since every
//! position is drawn first.

mod encoding;
mod features;
mod format_1;

use std::sync::Arc;

pub(super) use self::encoding::Encoding;
use self::encoding::Survey;
use super::inputs::{Inputs, Shape, SharedInputs};
use crate::game::random_games;
use crate::plugin::view::Board;
use crate::{Definition, Game};

/// The positions of the random games that show which features a game has.
const SURVEYED: usize = 4000;

/// The picture of the start, if the game has a view.
#[inline(never)]
pub(super) fn start_board<G: Game>(definition: &Definition<G>) -> Option<Board> {
    Some(definition.view()?.board(definition.game(), &definition.game().start()))
}

/// The encoding that suits the game's view, if it has one.
#[inline(never)]
pub(super) fn survey<G: Game>(definition: &Definition<G>, as_grid: bool) -> Option<Encoding> {
    let (game, view) = (definition.game(), definition.view()?);
    let mut survey = Survey::new(start_board(definition)?, game.to_move(&game.start()));
    random_games(game, SURVEYED, &mut |position, _| {
        survey.add(&view.board(game, position), game.to_move(position));
    });
    Some(survey.finish(as_grid))
}

/// The game's view in `encoding`, or else in that of files which name none.
pub(super) fn inputs<G: Game>(
    definition: &Definition<G>,
    encoding: Option<&Encoding>,
) -> Option<SharedInputs<G>> {
    let Some(encoding) = encoding else { return format_1::inputs(definition) };
    definition.view()?;
    Some(Arc::new(ViewInputs { definition: definition.clone(), encoding: encoding.clone() }))
}

struct ViewInputs<G: Game> {
    definition: Definition<G>,
    encoding: Encoding,
}

impl<G: Game> Inputs<G> for ViewInputs<G> {
    fn shape(&self, _: &G) -> Shape {
        self.encoding.shape()
    }

    fn write(&self, game: &G, position: &G::Position, out: &mut [f32]) {
        if let Some(view) = self.definition.view() {
            let board = view.board(game, position);
            self.encoding.write(&board, game.to_move(position), out);
            board.recycle();
        }
    }
}
