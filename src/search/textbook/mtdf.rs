use super::table::table;
use crate::search::{SearchContext, Stopped};
use crate::{Evaluator, Game, Score};

/// MTD(f). Returns the minimax score, found with null windows alone. Each pass asks whether the
/// score reaches beta, and its answer is a new bound. The table keeps a pass from repeating the
/// work of the earlier ones. The better the first guess, the sooner the bounds meet.
pub fn mtdf<G: Game, E: Evaluator<G>>(
    search: &mut SearchContext<G, E>,
    root: &G::Position,
    depth: u32,
) -> Result<Score<E::Value>, Stopped> {
    let mut guess = search.last_score().unwrap_or(Score::zero());
    let (mut lower, mut upper) = (Score::MIN, Score::MAX);
    while lower < upper {
        let beta = if guess == lower { guess.next_up() } else { guess };
        guess = table(search, root, depth, beta.next_down(), beta)?;
        if guess < beta {
            upper = guess; // It failed low: no move is worth more.
        } else {
            lower = guess; // It failed high: some move is worth at least this.
        }
    }
    Ok(guess)
}
