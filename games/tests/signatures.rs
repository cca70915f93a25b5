//! Any change to what the engine or the solver visits shows here. A change that is meant needs new
//! counts, and a benchmark or a match that supports it.
//!
//! CI also runs this file with `--release`, since only optimised builds take the AVX2 path. So it
//! stays small, and apart from the other tests.

use plywise::search::Engine;
use plywise::{Definition, Game, Limits, Referee, Searcher, Solver};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;

fn after<G: Game>(definition: &Definition<G>, moves: &str) -> Referee<G> {
    let mut state = definition.start();
    definition.play_moves(&mut state, moves).unwrap();
    state
}

#[test]
fn the_engines_signature_is_unchanged() {
    fn nodes<G: Game>(definition: &Definition<G>, moves: &str, depth: u32) -> u64 {
        let mut engine = Engine::new(definition.evaluator("classic").unwrap()).hash(1);
        engine.search(&after(definition, moves), &Limits::none().depth(depth)).unwrap().nodes
    }
    let (muehle, checkers) = (Muehle::new().definition(), Checkers::new().definition());
    let signature = [
        nodes(&muehle, "", 6),
        nodes(&muehle, "d2 d6 f4 b4 f2 f6 b2xb4", 6),
        nodes(&checkers, "", 10),
        nodes(&checkers, "11-15 23-19 8-11 22-17", 9),
        nodes(&Connect4::new().definition(), "", 10),
        nodes(&Connect4::new().definition(), "4 4 5 3", 11),
    ];
    assert_eq!(signature, [392_054, 6_069, 13_522, 9_276, 27_072, 49_599]);
}

#[test]
fn the_solvers_signature_is_unchanged() {
    let connect4 = Connect4::new().definition();
    let solve = |position, is_weak| {
        let state = connect4.read_position(position).unwrap();
        let solution = Solver::new().hash(1).weak(is_weak).solve(&state, &Limits::none()).unwrap();
        (solution.plies(), solution.nodes)
    };
    assert_eq!(solve("274552224131661", false), (None, 16_021));
    assert_eq!(solve("5455174361263362", false), (Some(26), 15_969));
    assert_eq!(solve("5455174361263362", true), (None, 704));
    assert_eq!(solve("44444335", false), (Some(29), 492_478));
}
