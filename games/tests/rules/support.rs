//! What the rule tests of several games share.

use plywise::game::{Counting, perft};
use plywise::plugin::view::Board;
use plywise::{Definition, Game, Outcome, Referee, Stop};

/// The game at `position` after `moves`.
pub fn after<G: Game>(definition: &Definition<G>, position: &str, moves: &str) -> Referee<G> {
    let mut state = definition.read_position(position).unwrap();
    definition.play_moves(&mut state, moves).unwrap();
    state
}

/// The legal moves that begin with `prefix`, sorted and joined by spaces.
pub fn legal<G: Game>(state: &Referee<G>, prefix: &str) -> String {
    let mut moves: Vec<_> = state.legal_moves().iter().map(ToString::to_string).collect();
    moves.retain(|mv| mv.starts_with(prefix));
    moves.sort();
    moves.join(" ")
}

/// The outcome after the first `plies` of `cycle` repeated without end.
pub fn outcome_of_shuffling<G: Game>(
    definition: &Definition<G>,
    position: &str,
    cycle: &str,
    plies: usize,
) -> Option<Outcome> {
    let moves: Vec<_> = cycle.split(' ').cycle().take(plies).collect();
    after(definition, position, &moves.join(" ")).outcome()
}

pub fn evaluate<G: Game>(definition: &Definition<G>, evaluator: &str, position: &str) -> i32 {
    let state = after(definition, position, "");
    definition.evaluator(evaluator).unwrap().evaluate(state.game(), state.position())
}

pub fn board<G: Game>(definition: &Definition<G>, position: &str) -> Board {
    let state = after(definition, position, "");
    definition.view().unwrap().board(state.game(), state.position())
}

/// Each position is refused with a message that holds its cause.
pub fn assert_positions_refused<G: Game>(definition: &Definition<G>, cases: &[(&str, &str)]) {
    for (position, cause) in cases {
        let error = definition.read_position(position).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Each move is refused in its position with a message that holds its cause.
pub fn assert_moves_refused<G: Game>(definition: &Definition<G>, cases: &[(&str, &str, &str)]) {
    for (position, mv, cause) in cases {
        let state = after(definition, position, "");
        let error = definition.read_move(&state, mv).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// `counts` are the move sequences of 1, 2, ... plies, however the last ply is counted.
pub fn assert_perft<G: Game>(definition: &Definition<G>, position: &str, counts: &[u64]) {
    let state = after(definition, position, "");
    for (depth, &count) in (1..).zip(counts) {
        for counting in [Counting::Bulk, Counting::EveryMove] {
            let found = perft(state.game(), state.position(), depth, counting, &Stop::new());
            assert_eq!(found, Some(count), "{} {position} {depth} {counting:?}", definition.name());
        }
    }
}
