//! The solver's hooks against brute force. A wrong bound or key would make a wrong proof.

use foldhash::HashMap;

use super::case::{Case, Finding, require};
use super::erased::{Move, Moves, Position};
use super::game::GameUnderTest;
use crate::Limits;
use crate::game::Worth;
use crate::solve::{Bounds, Turn};

/// What brute force may visit for one case.
const MAX_POSITIONS: usize = 1000;
const MAX_MOVES: usize = 8000;
const MAX_PLIES: usize = 100;

/// What brute force has proved. It grows from case to case, until it covers all of a small game.
#[derive(Default)]
pub struct Proved {
    worths: HashMap<Position, Worth>,
    by_exact_key: HashMap<u128, (Position, Bounds)>,
}

/// Tests the hooks in every position that brute force reaches from this one, and then the solver.
pub fn agrees_with_brute_force(case: &Case) -> Finding {
    let proved = &mut case.seen.borrow_mut().proved;
    let (visited, line) = (HashMap::default(), Vec::new());
    let mut search = BruteForce { game: case.game, proved, visited, line, moves: 0 };
    let truth = search.bounds(case.position)?;
    if truth.lower == truth.upper {
        let limits = Limits::none().nodes(MAX_POSITIONS as u64);
        // The solver may give up for its own reasons, such as a cycle; that is no fault.
        if let Some(solution) = case.game.solve(case.state, &limits) {
            require!(
                can_both_hold(solution, truth),
                "the solver finds {solution}, but brute force {truth}"
            );
        }
    }
    Ok(())
}

/// Minimax with no pruning and no hook. Where it stops short, it still gives true bounds.
struct BruteForce<'a> {
    game: &'a dyn GameUnderTest,
    proved: &'a mut Proved,
    visited: HashMap<Position, Bounds>,
    line: Vec<Move>,
    /// The moves of the visited positions.
    moves: usize,
}

impl BruteForce<'_> {
    fn bounds(&mut self, position: &Position) -> Result<Bounds, String> {
        let game = self.game;
        let finished = game.terminal_worth(position).map_err(|error| error.to_string())?;
        if let Some(worth) = finished.or_else(|| self.proved.worths.get(position).copied()) {
            return Ok(Bounds::exactly(worth));
        } else if let Some(&bounds) = self.visited.get(position) {
            return Ok(bounds);
        } else if self.visited.len() >= MAX_POSITIONS
            || self.moves >= MAX_MOVES
            || self.line.len() >= MAX_PLIES
        {
            return Ok(Bounds::OPEN);
        }
        self.visited.insert(position.clone(), Bounds::OPEN);

        let (moves, mut truths) = (game.moves(position), Vec::new());
        self.moves += moves.len();
        for mv in moves.iter() {
            let child = game.play(position, &mv);
            let moves_again = game.to_move(&child) == game.to_move(position);
            let turn = if moves_again { Turn::Stays } else { Turn::Passes };
            self.line.push(mv);
            truths.push(self.bounds(&child)?.before_move(turn));
            self.line.pop();
        }
        // A position with no moves is the contract's test to report.
        let Some(bounds) = best_of(truths.iter().copied()) else {
            return Ok(Bounds::OPEN);
        };
        candidates_hold(game.candidates(position), (&moves, &truths), bounds)
            .and_then(|()| self.key_holds(position, bounds))
            .map_err(|message| self.locate(message, position))?;

        self.visited.insert(position.clone(), bounds);
        if bounds.lower == bounds.upper {
            self.proved.worths.insert(position.clone(), bounds.lower);
        }
        Ok(bounds)
    }

    fn key_holds(&mut self, position: &Position, bounds: Bounds) -> Finding {
        let Some(key) = self.game.exact_key(position) else { return Ok(()) };
        if let Some((other, its_bounds)) = self.proved.by_exact_key.get(&key) {
            require!(
                can_both_hold(bounds, *its_bounds),
                "exact_key gives {key} both here ({bounds}) and for {other:?} ({its_bounds})"
            );
        }
        self.proved.by_exact_key.insert(key, (position.clone(), bounds));
        Ok(())
    }

    fn locate(&self, message: String, position: &Position) -> String {
        if self.line.is_empty() {
            return message;
        }
        let line = self.line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        format!(
            "{message}\n  in {position:?}, which the moves {line} reach from the position below"
        )
    }
}

/// `truths` and `position` hold the true bounds of each legal move and of the best.
fn candidates_hold(
    (candidates, claims): (Moves, Vec<Bounds>),
    (moves, truths): (&Moves, &[Bounds]),
    position: Bounds,
) -> Finding {
    let mut listed = Vec::new();
    for (mv, Bounds { lower, upper }) in candidates.iter().zip(claims) {
        let Some(truth) = moves.index_of(&mv).map(|index| truths[index]) else {
            return Err(format!("candidates gives {mv}, which is not legal"));
        };
        require!(
            can_both_hold(Bounds { lower, upper }, truth),
            "candidates gives {mv} at least a {lower:?} and at most a {upper:?}, but brute force \
             finds {truth}"
        );
        listed.push(truth);
    }
    let best = best_of(listed.into_iter()).ok_or("candidates must give at least one move")?;
    require!(
        best.upper >= position.lower,
        "candidates leaves out every best move: brute force finds {position}, but with those \
         given {best}"
    );
    Ok(())
}

fn best_of(moves: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    moves.reduce(|a, b| Bounds { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) })
}

fn can_both_hold(a: Bounds, b: Bounds) -> bool {
    let both = a.and(b);
    both.lower <= both.upper
}
