//! Which stored scores may be trusted, and which scores may be stored.

use super::ordering::MoveCode;
use super::points::{Basis, Judgement, delayed, is_win, plies_to_end};
use super::table::Entry;
use super::worker::{Task, Worker};
use crate::{Evaluator, Game};

const FEW_MOVES: usize = 10;

impl<G: Game, E: Evaluator<G, Value = i32>> Worker<'_, G, E> {
    /// Whether a node is worth a look in the table. One at the horizon with few moves is cheaper to
    /// search than a cache miss.
    #[inline(always)]
    pub fn table_pays(&self, depth: i32, moves: usize) -> bool {
        self.techniques.table && (depth > 1 || (depth == 1 && moves > FEW_MOVES))
    }

    /// The position's entry, with wins counted from the root. It keeps only its move where the
    /// move limit could strike before the score comes true.
    #[inline(always)]
    pub fn probe(&self, key: u64, task: Task) -> Option<Entry> {
        let mut entry = self.shared.table.probe(key)?;
        let plies_needed = plies_to_end(entry.points).unwrap_or(task.depth as u32 + 1);
        if plies_needed > self.plies_left() || task.ply == 0 {
            (entry.at_least, entry.at_most) = (false, false);
        }
        Some(Entry { points: delayed(entry.points, task.ply as i32), ..entry })
    }

    /// The score that `entry` gives the node, if it makes a search needless.
    #[inline(always)]
    pub fn answer_from(&self, entry: Entry, task: Task) -> Option<Judgement> {
        let Entry { points, at_least, at_most, guessed, .. } = entry;
        let (is_high, is_low) = (at_least && points >= task.beta, at_most && points <= task.alpha);
        // Only the exact distance of a win can rest on guesses, never the win.
        let guessed = guessed && !(is_high && is_win(points)) && !(is_low && is_win(-points));
        let is_deep_enough =
            entry.depth >= task.depth as u32 && (self.techniques.selective || !entry.selective);
        let is_enough = (at_least && at_most) || is_high || is_low;
        (is_enough && (is_deep_enough || !guessed))
            .then_some(Judgement { points, basis: Basis { guessed, ..Basis::FACT } })
    }

    /// A move whose position the table already knows to cut off. Looking costs little, as it also
    /// loads the entries that the search of each move would wait for.
    #[inline(always)]
    pub fn known_cutoff(
        &self,
        position: &G::Position,
        moves: &[G::Move],
        task: Task,
    ) -> Option<MoveCode> {
        if moves.len() < 2 || !self.table_pays(task.depth - 1, moves.len()) {
            return None;
        }
        let game = self.game;
        for &mv in moves {
            self.shared.table.prefetch(self.table_key(&game.play(position, mv)));
        }
        for &mv in moves {
            let child = game.play(position, mv);
            if let Some(entry) = self.shared.table.probe(self.table_key(&child))
                && entry.at_most
                && -entry.points >= task.beta
                && entry.depth + 1 >= task.depth as u32
                && game.to_move(&child) != game.to_move(position)
            {
                return Some(MoveCode::of(mv));
            }
        }
        None
    }

    /// Stores what the search of a node found, and returns the node's score.
    #[inline(always)]
    pub fn store(
        &self,
        key: u64,
        stored: Option<Entry>,
        found: Judgement,
        best: MoveCode,
        task: Task,
    ) -> Judgement {
        // A proof from a deeper search stands, even if this one was too shallow to see it.
        if let Some(Entry { points, at_least, at_most, .. }) = stored
            && ((at_least && is_win(points) && found.points < points)
                || (at_most && is_win(-points) && found.points > points))
        {
            return Judgement::guess(points);
        }
        let is_portable = i32::from(found.basis.earliest_ply) >= task.ply as i32;
        // Draws by history can only pull a score towards zero.
        let entry = Entry {
            points: delayed(found.points, -(task.ply as i32)),
            best,
            depth: task.depth as u32,
            at_least: found.points > task.alpha && (is_portable || found.points > 0),
            at_most: found.points < task.beta && (is_portable || found.points < 0),
            guessed: found.basis.guessed,
            selective: self.techniques.selective,
        };
        self.shared.table.store(key, entry);
        found
    }
}
