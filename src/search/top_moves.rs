//! The best few moves, each with a score of its own.

use super::{Report, SearchError, Searcher};
use crate::hardware::Instant;
use crate::{Game, Limits, MAX_DEPTH, Referee, Score};

/// A report for each of the best `count` moves, the best first; none once the game is over. Each
/// report's line begins with its move, and its score is for the player who makes it. Where
/// nature moves, the reports are on its outcomes, and the luckiest for the side to move comes first.
///
/// One search proves only that the other moves are no better than its best. So every move gets a
/// search of its own, one ply less deep and with an equal share of the nodes and the time. The
/// depth is at least 2. If the searcher goes deeper step by step, the moves are compared at the
/// greatest depth that all have reached. Every report has the counts of all searches together. Limits
/// that leave a move without a score are an error.
///
/// ```
/// use plywise::search::{Engine, top_moves};
/// use plywise::{Limits, Score};
/// use plywise_games::connect4::{Connect4, Tuned};
///
/// let state = Connect4::new().definition().read_position("17171")?;
/// let best = top_moves(&mut Engine::new(Tuned), &state, &Limits::none().depth(6), 2)?;
/// assert_eq!(best[0].line[0].to_string(), "1");
/// assert_eq!(best[1].score, Score::Loss(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn top_moves<G: Game>(
    searcher: &mut dyn Searcher<G>,
    state: &Referee<G>,
    limits: &Limits,
    count: usize,
) -> Result<Vec<Report<G::Move>>, SearchError> {
    SearchError::check_chance(state, searcher.handles_chance())?;
    let (began, moves, mut after) = (Instant::now(), state.legal_moves(), state.clone());
    if moves.is_empty() && state.outcome().is_none() {
        return Err(SearchError::no_moves(state.position()));
    }
    let (mut searches, mut nodes, mut leaves) = (Vec::new(), 1, 0);
    for (index, &mv) in moves.iter().enumerate() {
        // What one move leaves unused goes to those after it.
        let (mut share, waiting) = (limits.after(nodes, began.elapsed()), moves.len() - index);
        share.depth =
            limits.depth.map(|depth| if depth < MAX_DEPTH { depth.max(2) - 1 } else { depth });
        share.nodes = share.nodes.map(|left| (left / waiting as u64).max(1));
        share.time = share.time.map(|left| left / waiting as u32);

        after.play_unchecked(mv);
        let mut iterations = Vec::new();
        let last = match Report::finished(&after) {
            Some(report) => report,
            None => {
                searcher.take_side(Some(state.to_move()));
                let last = searcher.analyse(&after, &share, &mut |it| iterations.push(it.clone()));
                searcher.take_side(None);
                last?
            }
        };
        // A search that ends before its first ply has a score of 0, which must not be ranked.
        let has_no_score =
            last.depth == 0 && last.result.is_none() && last.score == Score::Value(0.0);
        if has_no_score && (limits.has_budget() || limits.stop.is_raised()) {
            return Err(SearchError::Other(format!(
                "the search ended before it had scored each of the {} moves; give it more nodes or time",
                moves.len()
            )));
        }
        (nodes, leaves) = (nodes + last.nodes, leaves + last.leaves);
        let is_deepening =
            last.depth > 0 && iterations.iter().map(|it| it.depth).eq(1..=last.depth);
        if !is_deepening || last.result.is_some() {
            iterations.clear();
        }
        let changes_turn = after.to_move() != state.to_move();
        searches.push((mv, changes_turn, after.is_chance(), iterations, last));
        after.undo();
    }

    let depths = searches.iter().map(|(.., iterations, _)| iterations.len());
    let common_depth = depths.filter(|&depth| depth > 0).min().unwrap_or(1);
    let mut reports: Vec<Report<G::Move>> = Vec::new();
    for (mv, changes_turn, is_chance, iterations, last) in searches {
        let mut reply = iterations.into_iter().nth(common_depth - 1).unwrap_or(last);
        if is_chance {
            reply.line.clear();
        }
        let report = reply.after_move(mv, changes_turn);
        let place = reports.partition_point(|other| other.score >= report.score);
        reports.insert(place, Report { nodes, leaves, elapsed: began.elapsed(), ..report });
        reports.truncate(count);
    }
    Ok(reports)
}

impl<M> Report<M> {
    /// The report on a move, made from this report on the position after it.
    #[doc(hidden)]
    #[must_use]
    pub fn after_move(mut self, mv: M, changes_turn: bool) -> Self {
        let backed_up =
            |score: Score| if changes_turn { -score } else { score }.map_plies(|plies| plies + 1);
        self.line.insert(0, mv);
        Self {
            score: backed_up(self.score),
            result: self.result.map(|result| if changes_turn { -result } else { result }),
            plies: self.plies.map(|plies| plies + 1),
            without_history: self.without_history.map(backed_up),
            depth: self.depth + 1,
            ..self
        }
    }
}
