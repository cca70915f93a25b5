//! What a new leaf is worth: the end of a random game, or an evaluator's guess.

use super::simulation::seen_by;
use super::uct;
use crate::eval::terminal_score;
use crate::game::{Noise, Progress};
use crate::search::SearchError;
use crate::{Game, MoveList, Random, Score};

/// A playout that is still going after this many plies counts as a draw.
const MAX_PLAYOUT_PLIES: u32 = 2000;

/// A guess from -1 to 1 for the side to move.
pub type LeafEvaluator<G> = dyn Fn(&G, &<G as Game>::Position) -> f64 + Send + Sync;

/// The first player's reward from an unfinished position, in which `halfmove_clock` plies count
/// towards the move limit. Moves are random, but a win that the game points out is taken. With a
/// `leaf_evaluator`, only forced captures and blocks are played before it is asked.
#[inline(always)]
pub fn play_out<G: Game>(
    game: &G,
    mut position: G::Position,
    mut halfmove_clock: u32,
    leaf_evaluator: Option<&LeafEvaluator<G>>,
    random: &mut Random,
) -> Result<f64, SearchError> {
    let (rules, mut moves) = (game.draw_rules(), MoveList::new());
    for _ in 0..MAX_PLAYOUT_PLIES {
        moves.clear();
        match (game.winning_move(&position), leaf_evaluator) {
            (Some(mv), _) => moves.push(mv),
            (None, None) => game.moves(&position, &mut moves),
            (None, Some(leaf_evaluator)) => {
                if game.noisy_moves(&position, &mut moves) == Noise::Optional {
                    return evaluate(game, &position, leaf_evaluator);
                }
            }
        }
        let Some(&mv) = random.choose(&moves) else {
            return Err(SearchError::no_moves(&position));
        };
        if rules.any() {
            let resets = game.progress(&position, mv) == Progress::ResetsCounter;
            halfmove_clock = if resets { 0 } else { halfmove_clock + 1 };
        }
        position = game.play(&position, mv);
        if let Some(score) = first_players_terminal_score(game, &position)? {
            return Ok(uct::reward(score));
        }
        if rules.plies_left(halfmove_clock) == Some(0) {
            break;
        }
    }
    Ok(0.0)
}

#[inline(always)]
fn evaluate<G: Game>(
    game: &G,
    position: &G::Position,
    leaf_evaluator: &LeafEvaluator<G>,
) -> Result<f64, SearchError> {
    match leaf_evaluator(game, position) {
        value if value.is_nan() => Err(SearchError::not_a_number(position)),
        value => Ok([value, -value][game.to_move(position).index()]),
    }
}

/// The first player's score, if the position is finished.
#[inline(always)]
pub fn first_players_terminal_score<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Option<Score>, SearchError> {
    match terminal_score(game, position, 0) {
        Some(Score::Value(payoff)) if payoff.is_nan() => Err(SearchError::not_a_number(position)),
        score => Ok(score.map(|score| seen_by(game.to_move(position), score))),
    }
}
