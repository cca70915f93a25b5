//! The calls that a search may forget, and what it is told then.

use super::{SearchContext, Stage};
use crate::search::{SearchError, Stopped};
use crate::{Evaluator, Game};

pub const NO_ENTER: &str = "used a node that it had not entered; begin each call with \
    `search.enter(position, depth, window)?`, and call `leave` once";
pub const NO_LEAVE: &str =
    "entered a node and never left it; return through `search.leave(score)` everywhere";
pub const NO_MOVES: &str = "went on at a node whose moves it never asked for; return through \
    `search.leave(score)` everywhere, and take the moves from `search.moves(position, depth)?`";
pub const NO_NOTE_MOVE: &str = "entered a child by a move that it had not noted; call \
    `search.note_move(mv)` before the recursive call, and return through `search.leave(score)`";
pub const NO_NOTE_BEST: &str =
    "gave no best move; call `search.note_best(mv, score)` when a move is the best so far";
pub const WRONG_BEST: &str = "noted a best move that is not the one just searched; return through \
    `search.leave(score)` everywhere, and call `note_best` before the next move is searched";

impl<G: Game, E: Evaluator<G>> SearchContext<'_, G, E> {
    /// The move to a node that is entered with none noted: none for the root, and the same as
    /// before for a child that is searched again.
    #[cold]
    pub(super) fn unnoted_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Move>, Stopped> {
        if self.open == 0 {
            return Ok(None);
        }
        if self.stage != Stage::Expanded {
            return Err(self.misuse(NO_MOVES));
        }
        let parent = &self.stack[self.open - 1].position;
        match self.last_move.filter(|&mv| self.game.play(parent, mv) == *position) {
            Some(mv) => Ok(Some(mv)),
            None => Err(self.misuse(NO_NOTE_MOVE)),
        }
    }

    /// Ends the search for a `fault`, or for a node that was never entered if that explains it.
    #[cold]
    pub(super) fn misuse(&mut self, fault: &str) -> Stopped {
        if self.is_stopped {
            return Stopped;
        }
        let fault = if self.open == 0 && fault != NO_NOTE_BEST { NO_ENTER } else { fault };
        // What it has stored cannot be trusted.
        self.setup.table.clear();
        self.fail(SearchError::Other(format!("the search {fault}")))
    }
}
