//! Handing over to the solver once the end of the game is within its reach.
//!
//! The engine searches first, since the solver has no opinion among moves of equal result, and none
//! at all if it runs out of time.

use crate::hardware::Instant;
use crate::search::{Report, SearchError};
use crate::solve::{Solution, Solver, Turn};
use crate::{Game, Limits, MAX_DEPTH, Referee, Score, Verdict};

/// The engine keeps one part in this many of the budget.
const BUDGET_PARTS: u32 = 5;
/// Roughly, to compare a time with the size of a proof.
const NODES_PER_SECOND: f64 = 1e7;

/// The engine's share of `limits`, if the rest is better spent on the solver.
pub fn engine_share<G: Game>(state: &Referee<G>, limits: &Limits) -> Option<Limits> {
    let (game, position) = (state.game(), state.position());
    let plies = game.most_plies_left(position)?;
    // The solver ignores draws by history, and a depth is a promise not to look further.
    let is_allowed = !game.draw_rules().any() && limits.max_depth() == MAX_DEPTH;
    let in_time = limits.time.map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
    let nodes = in_time.into_iter().chain(limits.nodes).min()?;
    // With good hooks, a proof about doubles with every two plies.
    (is_allowed && nodes >= 1000 && plies <= 2 * nodes.ilog2()).then(|| Limits {
        nodes: limits.nodes.map(|nodes| nodes / u64::from(BUDGET_PARTS)),
        time: limits.time.map(|time| time / BUDGET_PARTS),
        ..limits.clone()
    })
}

/// Whether the result, or its distance, is still in doubt.
pub fn is_unsolved<M>(report: &Report<M>) -> bool {
    report.result.is_none() || report.plies.is_some_and(|plies| plies > report.depth)
}

/// Improves the engine's `report` with what is left of `limits`. The engine's move stands unless
/// another is proved to be better.
pub fn solve_endgame<G: Game>(
    solver: &mut Solver<G>,
    state: &Referee<G>,
    (limits, began): (&Limits, Instant),
    mut report: Report<G::Move>,
) -> Result<Report<G::Move>, SearchError> {
    let mut solve = |state: &Referee<G>, is_weak: bool, spent: &mut u64| {
        let left = Limits {
            nodes: limits.nodes.map(|nodes| nodes.saturating_sub(*spent)),
            time: limits.time.map(|time| time.saturating_sub(began.elapsed())),
            ..limits.clone()
        };
        *solver = std::mem::take(solver).weak(is_weak);
        solver.solve(state, &left).inspect(|solution| *spent += solution.nodes)
    };
    let chosen = report.line[0];
    let mut after = state.clone();
    after.play_unchecked(chosen);
    let turn = Turn::between(state.game(), state.position(), after.position());
    let of_chosen = solve(&after, true, &mut report.nodes)?.before_move(chosen, turn);
    let of_best = solve(state, false, &mut report.nodes)?;
    merge_proofs(&mut report, &of_chosen, &of_best);
    Ok(Report { elapsed: began.elapsed(), ..report })
}

fn merge_proofs<M: Copy + Eq>(report: &mut Report<M>, chosen: &Solution<M>, best: &Solution<M>) {
    if report.result.is_some() && best.score().is_none() {
        return;
    }
    // In a lost position, only the slowest loss is worth more than the engine's best try.
    let is_better = best.lower() > chosen.lower()
        && (best.lower() >= Score::Value(0.0) || best.score().is_some());
    let is_sure = best.result().is_some() || best.lower() > chosen.upper();
    let played = if is_better && is_sure { best } else { chosen };
    if let Some(mv) = played.best_move.filter(|&mv| mv != report.line[0]) {
        // The engine's score was that of the move which the solver refuted.
        (report.line, report.score) = (vec![mv], Score::Value(0.0));
    }
    let result = best.result().or(chosen.result().filter(|&result| result == Verdict::Win));
    report.score = match result {
        Some(Verdict::Loss) => best.upper(),
        Some(_) => played.lower(),
        None => return,
    };
    (report.result, report.plies) = (result, best.plies());
}
