use super::{Node, Search, Selection};
use crate::eval::terminal_score;
use crate::search::NodeCounter;
use crate::{Game, MoveList, Report, Score};

impl<G: Game, S: Selection<G>> Search<'_, G, S> {
    /// The most visited of the root's `moves`. To a mean reward, a sure end later is the same as an
    /// end now, so a win at once is taken and a loss at once put off.
    pub(super) fn report(
        &self,
        root: &Node<G, S::Stats>,
        moves: &[G::Move],
        counter: &NodeCounter,
    ) -> Report<G::Move> {
        let (game, position) = (self.state.game(), self.state.position());
        let ranked = root.ranked_children();
        let best = ranked.iter().find(|(mv, _)| !loses_at_once(game, position, *mv));
        let win = moves.iter().find(|&&mv| ending(game, position, mv) == Some(Score::Win(1)));
        let mut report = match (win, best.or(ranked.first())) {
            (Some(&mv), _) => Report::new(vec![mv], Score::Win(1)),
            (None, None) => Report::new(vec![moves[0]], Score::zero()),
            (None, Some(&best)) => {
                let line = std::iter::successors(Some(best), |(_, node)| {
                    node.ranked_children().first().copied()
                });
                let mean = (best.1.mean() * self.scale * 1e3).round() / 1e3 + 0.0;
                Report::new(line.map(|&(mv, _)| mv).collect(), Score::Value(mean))
            }
        };
        (report.nodes, report.leaves) = (counter.nodes(), counter.nodes());
        (report.depth, report.elapsed) = (self.depth as u32, counter.elapsed());
        report.table_use = Some((self.size as f64 / self.max_size as f64).min(1.0));
        report
    }
}

/// What `mv` gets its player, if it ends the game.
fn ending<G: Game>(game: &G, position: &G::Position, mv: G::Move) -> Option<Score> {
    let child = game.play(position, mv);
    let score = terminal_score(game, &child, 1)?;
    Some(if game.to_move(&child) == game.to_move(position) { score } else { -score })
}

/// Whether `mv` loses, or lets the opponent win with the reply.
fn loses_at_once<G: Game>(game: &G, position: &G::Position, mv: G::Move) -> bool {
    if let Some(score) = ending(game, position, mv) {
        return score == Score::Loss(1);
    }
    let (child, mut replies) = (game.play(position, mv), MoveList::new());
    if game.to_move(&child) != game.to_move(position) {
        game.moves(&child, &mut replies);
    }
    replies.iter().any(|&reply| ending(game, &child, reply) == Some(Score::Win(1)))
}
