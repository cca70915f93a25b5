//! A game without an evaluator. Sampling finds good moves but overlooks narrow lines, while the
//! engine sees every line a few plies deep but cannot tell the safe moves apart. So both are asked.

use std::cmp::Reverse;

use super::{Auto, Budget, survey};
use crate::search::mcts::DEFAULT_SIMULATIONS;
use crate::search::{Mcts, Report, SearchError};
use crate::{Game, Referee, Score, Verdict};

/// The percentages of the budget at which the attempt at a proof ends, one that looks likely to
/// succeed, and then the sampling. The rest is for testing the move.
const PROOF_ENDS: u32 = 20;
const LIKELY_PROOF_ENDS: u32 = 70;
const SAMPLING_ENDS: u32 = 92;

impl<G: Game> Auto<G> {
    pub(super) fn prove_or_sample(
        &mut self,
        state: &Referee<G>,
        budget: &mut Budget,
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let Some(safe) = self.try_to_prove(state, budget)? else {
            return self.sample(state, (budget, 100), on_progress);
        };
        if is_decided(&safe) {
            return Ok(safe);
        }
        let mut report = self.sample(state, (budget, SAMPLING_ENDS), on_progress)?;
        if report.result.is_none() {
            self.avoid_traps(state, budget, &safe, &mut report)?;
        }
        // Only the engine has seen every line to its depth.
        Ok(Report { depth: safe.depth.max(1), ..report })
    }

    /// The engine's report. It gets more of the budget once it has seen most of the way to the end.
    fn try_to_prove(
        &mut self,
        state: &Referee<G>,
        budget: &mut Budget,
    ) -> Result<Option<Report<G::Move>>, SearchError> {
        let Some(first) = self.ask_engine(state, &budget.until(PROOF_ENDS), &mut |_| {})? else {
            return Ok(None);
        };
        budget.spend(&first);
        let may_go_on = !is_decided(&first) && budget.limits.has_budget();
        if !(may_go_on && survey::ends_within(state.game(), state.position(), first.depth * 4 / 3))
        {
            return Ok(Some(first));
        }
        let second = self.ask_engine(state, &budget.until(LIKELY_PROOF_ENDS), &mut |_| {})?;
        second.iter().for_each(|second| budget.spend(second));
        Ok(second.map(|it| if is_decided(&it) || it.depth > first.depth { it } else { first }))
    }

    fn sample(
        &mut self,
        state: &Referee<G>,
        (budget, ends): (&mut Budget, u32),
        on_progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        if self.rave.is_none() {
            let suits = survey::suits_rave(state.game(), &budget.limits, budget.began);
            self.mcts = std::mem::replace(&mut self.mcts, Mcts::new(0)).rave(suits);
            self.rave = Some(suits);
        }
        let picked = Some(if self.rave == Some(true) { "mcts:rave=on" } else { "mcts" });
        let mut limits = budget.until(ends);
        let most = if limits.has_budget() { u64::MAX } else { DEFAULT_SIMULATIONS };
        let simulations = 5_u64.saturating_pow(limits.max_depth()).saturating_mul(4).min(most);
        let positions = limits.nodes.replace(simulations);
        let mut tell = |so_far: &Report<G::Move>| on_progress(&Report { picked, ..so_far.clone() });
        let (report, nodes) = self.mcts.search_positions(state, &limits, positions, &mut tell)?;
        let report = Report { picked, nodes, ..report };
        budget.spend(&report);
        Ok(report)
    }

    /// Replaces the move of `report` if it loses within the depth of the engine's `safe` move: by
    /// the most visited one that does not, or by the safe one once the budget is spent.
    fn avoid_traps(
        &mut self,
        state: &Referee<G>,
        budget: &mut Budget,
        safe: &Report<G::Move>,
        report: &mut Report<G::Move>,
    ) -> Result<(), SearchError> {
        // Sampling rules out a loss within two plies by itself.
        let Some(root) = self.mcts.tree().filter(|_| safe.depth > 2) else { return Ok(()) };
        let mut children = root.children();
        children.retain(|child| !matches!(child.proof(), Some(Score::Loss(_))));
        children.sort_by_cached_key(|child| {
            (child.mv() != report.best_move(), Reverse(child.visits()))
        });
        let moves: Vec<_> = children.iter().filter_map(|it| Some((it.mv()?, it.value()))).collect();
        let (mut after, depth) = (state.clone(), safe.depth - 1);
        for (rank, (mv, value)) in moves.into_iter().enumerate() {
            if safe.best_move() != Some(mv) {
                after.play_unchecked(mv);
                let changes_turn = after.to_move() != state.to_move();
                let reply =
                    self.ask_engine(&after, &budget.until(100).depth(depth), &mut |_| {})?;
                after.undo();
                let Some(reply) = reply else { break };
                budget.spend(&reply);
                let is_tested = reply.depth >= depth || reply.result.is_some();
                let loses = reply.after_move(mv, changes_turn).result == Some(Verdict::Loss);
                if loses || (rank > 0 && !is_tested) {
                    report.line.clone_from(&safe.line);
                    report.line.truncate(1);
                    if loses { continue } else { break }
                }
            }
            if rank > 0 {
                (report.line, report.score) = (vec![mv], Score::Value((value * 1e3).round() / 1e3));
            }
            break;
        }
        Ok(())
    }
}

fn is_decided<M>(report: &Report<M>) -> bool {
    report.result.is_some() || report.is_exact || report.without_history.is_some()
}
