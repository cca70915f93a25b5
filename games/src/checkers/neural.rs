use std::sync::LazyLock;

use plywise::Evaluator;
use plywise::learn::{Model, NetPlayer};

use super::{Checkers, Position, Tuned};
use crate::weighted::SCALE;

/// A network that learnt from self-play. In the engine it is slower than [`Tuned`], and stronger.
///
/// Results do not teach how to finish a won game, so [`Tuned`] takes over there. Both score in the
/// same units.
#[derive(Clone, Copy, Debug)]
pub struct Neural;

/// A network scores in thousandths of the log-odds.
const DIVISOR: i32 = 1000 / SCALE;
/// Beyond these scores, the game counts as decided.
const WON: i32 = 4 * SCALE;
const LOST: i32 = -WON;
/// With no more pieces than this, a lead nearly always decides it. The network does not know
/// how to make progress there.
const FEW_PIECES: u32 = 9;

/// `docs/evaluators.md` has the commands that make the file.
static NETWORK: LazyLock<NetPlayer<Checkers>> = LazyLock::new(|| {
    Model::from_json(include_str!("neural.json"))
        .and_then(|model| model.player(&Checkers::new().definition()))
        .expect("the bundled network is for checkers")
});

impl Evaluator<Checkers> for Neural {
    type Value = i32;

    #[inline(always)]
    fn evaluate(&self, game: &Checkers, position: &Position) -> i32 {
        let (ours, theirs) = (position.own.count_ones(), position.enemy.count_ones());
        let is_small_win = ours != theirs && ours + theirs <= FEW_PIECES;
        let score = (!is_small_win).then(|| NETWORK.evaluate(game, position) / DIVISOR);
        if let Some(score @ LOST..=WON) = score {
            return score;
        }
        let tuned = Tuned.evaluate(game, position);
        score.map_or(tuned, |score| if score > 0 { tuned.max(WON) } else { tuned.min(LOST) })
    }

    fn scale(&self) -> Option<i32> {
        Some(SCALE)
    }
}
