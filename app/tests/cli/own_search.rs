//! The searches of `docs/your-own-search.md`.

use plywise::eval::Zero;
use plywise::search::{Algorithm, Negamax, Textbook, Uct};
use plywise::teach::trace::{Cap, Trace};
use plywise::{Limits, Random, Referee, Score, Searcher};
use plywise_games::tictactoe::TicTacToe;

use crate::manual::assert_quotes;

#[path = "../../examples/own-search/proof_number.rs"]
mod proof_number;
#[path = "../../examples/own-search/rave.rs"]
mod rave;
#[path = "../../examples/own-search/sorted.rs"]
mod sorted;

#[test]
fn the_guides_code_is_the_compiled_example() {
    let main = include_str!("../../examples/own-search/main.rs");
    // The guide's first program has one of the three agents.
    let others =
        &main[main.find("        let rave").unwrap()..main.find("        let sorted").unwrap()];
    let without_others = main.lines().filter(|it| !it.ends_with("rave;") && !it.ends_with("Rave;"));
    let without_others = without_others
        .filter(|it| !it.starts_with("mod proof") && !it.starts_with("use crate::proof"));
    let first = without_others.collect::<Vec<_>>().join("\n").replace(others, "");
    let example = [
        main,
        &first.replace("Effort, ", "").replace("{Negamax, Uct}", "Negamax"),
        include_str!("../../examples/own-search/proof_number.rs"),
        include_str!("../../examples/own-search/rave.rs"),
        include_str!("../../examples/own-search/sorted.rs"),
    ];
    assert_quotes(include_str!("../../../docs/your-own-search.md"), 9, &example);
}

#[test]
fn they_keep_the_result_of_minimax() {
    let mut random = Random::new(1);
    let minimax = |state: &Referee<TicTacToe>| {
        Textbook::new(Algorithm::Table, Zero).search(state, &Limits::none()).unwrap().result
    };
    let sorted = Negamax::new(Zero, |search, root, depth| {
        sorted::alphabeta(search, root, depth, Score::MIN, Score::MAX)
    });
    let mut searchers: [(_, Box<dyn Searcher<_>>); 3] = [
        (true, Box::new(sorted)),
        (true, Box::new(proof_number::ProofNumber)),
        (false, Box::new(Uct::new(0).selection(rave::Rave { k: 100.0 }))),
    ];
    for _ in 0..20 {
        let mut state = Referee::new(TicTacToe::new());
        for _ in 0..4 {
            state.play(*random.choose(&state.legal_moves()).unwrap()).unwrap();
        }
        let truth = minimax(&state);
        for (proves, searcher) in &mut searchers {
            let report = searcher.search(&state, &Limits::none().nodes(2000)).unwrap();
            state.play(report.line[0]).unwrap();
            assert_eq!(minimax(&state).map(|it| -it), truth, "{state:?}");
            assert!(!*proves || report.result == truth, "{state:?}");
            state.undo();
        }
    }
}

#[test]
fn a_selection_of_ones_own_is_drawn() {
    let (game, limits) = (TicTacToe::new().definition(), Limits::none().nodes(30));
    let mut rave = Uct::new(0).selection(rave::Rave { k: 100.0 });
    let trace = Trace::record_any(&game, &game.start(), &mut rave, &limits, Cap::nodes(99));
    assert_eq!(trace.unwrap().unwrap().nodes.len(), 31);
}
