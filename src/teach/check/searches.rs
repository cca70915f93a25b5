//! Every search against minimax. They can only disagree if the game breaks a promise that they
//! rely on.

use std::sync::Arc;

use super::case::{Case, Finding, moves_of, require};
use crate::eval::SharedEvaluator;
use crate::game::{PositionHistory, portable_hash};
use crate::search::{Algorithm, Engine, SearchError, Textbook};
use crate::{Game, Limits, Searcher};

const MAX_NODES: usize = 4000;
const MAX_DEPTH: u32 = 8;

pub fn agree_with_minimax<G: Game>(case: &Case<G>) -> Finding {
    let state = case.state.restarted_at(case.position.clone());
    let is_fit = |&depth: &u32| {
        let mut nodes_left = MAX_NODES;
        is_plain_tree(
            case.game,
            &mut PositionHistory::new(case.position.clone()),
            0,
            depth,
            &mut nodes_left,
        )
    };
    let Some(depth) = (1..=MAX_DEPTH).take_while(is_fit).last() else { return Ok(()) };
    let limits = Limits::none().depth(depth);

    // Scores that look random leave no mistake hidden behind a tie.
    let scramble = |position: &G::Position| (portable_hash(position) % 2001) as i32 - 1000;
    let whole: SharedEvaluator<G> = Arc::new(move |_: &G, at: &G::Position| scramble(at));
    let float: SharedEvaluator<G, f64> =
        Arc::new(move |_: &G, at: &G::Position| f64::from(scramble(at)));
    let mut scores = Vec::new();
    for &algorithm in Algorithm::ALL {
        let report = Textbook::new(algorithm, float.clone()).search(&state, &limits);
        scores.push((algorithm.name(), report.map_err(|error| error.to_string())?.score));
    }
    // The engine's table and quiescence see further than the depth, by design.
    match Engine::new(whole).hash(0).table(false).quiescence(false).search(&state, &limits) {
        Ok(report) => scores.push(("engine", report.score)),
        Err(SearchError::FractionalPayoff(_)) => {}
        Err(error) => return Err(error.to_string()),
    }
    let (_, expected) = scores[0];
    for (name, score) in scores {
        require!(
            score == expected,
            "at depth {depth}, minimax scores {expected} but {name} {score}"
        );
    }
    Ok(())
}

/// Whether the tree to `depth` is small and holds no draw by history, on which tables may differ.
fn is_plain_tree<G: Game>(
    game: &G,
    trail: &mut PositionHistory<G::Position>,
    ply: u32,
    depth: u32,
    nodes_left: &mut usize,
) -> bool {
    let rules = game.draw_rules();
    if *nodes_left == 0 || (rules.any() && trail.draw_in_search(rules, ply).is_some()) {
        return false;
    }
    *nodes_left -= 1;
    let position = trail.current().clone();
    ply == depth
        || moves_of(game, &position).into_iter().all(|mv| {
            trail.push(game.play(&position, mv), game.progress(&position, mv));
            let is_plain = is_plain_tree(game, trail, ply + 1, depth, nodes_left);
            trail.pop();
            is_plain
        })
}
