use plywise::Evaluator;

use super::board::CENTRE;
use super::{Checkers, Position};

/// Own minus the opponent's: 1000 a piece, 200 more for a king and 100 for a piece in the centre;
/// and 5000 against the player who has just left a piece open to capture.
///
/// That last term makes it weak: it fears every exchange more than the loss of four pieces.
#[derive(Clone, Copy, Debug)]
pub struct Classic;

impl Evaluator<Checkers> for Classic {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, _: &Checkers, position: &Position) -> i32 {
        let lead = |squares: u64| {
            let [own, enemy] = [position.own & squares, position.enemy & squares];
            own.count_ones() as i32 - enemy.count_ones() as i32
        };
        let can_capture = i32::from(position.jumpers() != 0);
        1000 * lead(!0) + 200 * lead(position.crowned()) + 100 * lead(CENTRE) + 5000 * can_capture
    }
}
