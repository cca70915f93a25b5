use plywise::Evaluator;

use super::board::count_mills;
use super::position::Side;
use super::{Muehle, Position};

/// Own minus the opponent's: stones on the board and in hand, plus 3 for each closed mill.
#[derive(Clone, Copy, Debug)]
pub struct Classic;

impl Evaluator<Muehle> for Classic {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, _: &Muehle, position: &Position) -> i32 {
        worth(position.mover) - worth(position.opponent)
    }
}

#[inline(always)]
fn worth(side: Side) -> i32 {
    (side.material() + 3 * count_mills(side.stones())) as i32
}
