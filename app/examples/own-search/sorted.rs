use std::cmp::Reverse;

use plywise::eval::terminal_score;
use plywise::search::{SearchContext, Stopped, Window};
use plywise::{Evaluator, Game, Score};

/// Negamax with alpha-beta pruning. The side to move is already sure of `alpha`, and the opponent
/// can hold it to `beta`. Returns the minimax score if that lies between them. A result at or below
/// alpha is only an upper bound on it, and one at or above beta a lower bound.
pub fn alphabeta<G: Game, E: Evaluator<G>>(
    search: &mut SearchContext<G, E>,
    position: &G::Position,
    depth: u32,
    mut alpha: Score<E::Value>,
    beta: Score<E::Value>,
) -> Result<Score<E::Value>, Stopped> {
    search.enter(position, depth, Window { alpha, beta })?;
    if let Some(score) = search.leaf_score(position, depth)? {
        return search.leave(score); // The game is over, or the evaluator guesses at depth 0.
    }
    let (game, mut best) = (search.game(), Score::MIN);
    let mut moves = search.moves(position, depth)?;
    moves.sort_by_cached_key(|&mv| Reverse(promise(search, position, mv)));
    for mv in moves {
        search.note_move(mv);
        let child = game.play(position, mv);
        let score = if game.to_move(&child) != game.to_move(position) {
            -alphabeta(search, &child, depth - 1, -beta, -alpha)?
        } else {
            alphabeta(search, &child, depth - 1, alpha, beta)? // An extra turn: no change of side.
        };
        if score > best {
            best = score;
            search.note_best(mv, score);
        }
        alpha = alpha.max(score);
        if alpha >= beta {
            search.note_cut();
            break; // The opponent has a better choice higher up, and will not come here.
        }
    }
    search.leave(best)
}

/// What `mv` seems to be worth to the player who makes it.
fn promise<G: Game, E: Evaluator<G>>(
    search: &SearchContext<G, E>,
    position: &G::Position,
    mv: G::Move,
) -> i64 {
    let (game, child) = (search.game(), search.game().play(position, mv));
    let guess = || Score::Value(search.evaluator().evaluate(game, &child)).to_number();
    let worth = terminal_score(game, &child, 1).map_or_else(guess, Score::to_number) as i64;
    if game.to_move(&child) == game.to_move(position) { worth } else { -worth }
}
