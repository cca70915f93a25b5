//! Each algorithm on each game.

use plywise::search::{Algorithm, Engine, Observer, Textbook, Window};
use plywise::teach::Checker;
use plywise::{Definition, Game, Limits, Referee, Score};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;
use plywise_games::tictactoe::TicTacToe;

use crate::support::{algorithms, scrambled, search, textbook_searchers};

/// Runs a generic test on every bundled game.
macro_rules! on_each_game {
    ($test:ident) => {
        mod $test {
            use super::*;

            #[test]
            fn muehle() {
                $test(&Muehle::new().definition());
            }
            #[test]
            fn tictactoe_swap() {
                $test(&TicTacToe::new().swaps(1).definition());
            }
            #[test]
            fn checkers() {
                $test(&Checkers::new().definition());
            }
            #[test]
            fn connect4() {
                $test(&Connect4::new().definition());
            }
        }
    };
}

fn all_agree_and_each_step_saves_nodes<G: Game>(definition: &Definition<G>) {
    for name in ["classic", "tuned"] {
        let (evaluator, start) = (definition.evaluator(name).unwrap(), definition.start());
        let run = |(_, mut searcher): (String, Box<dyn plywise::Searcher<G>>)| {
            search(&mut *searcher, &start, 4)
        };
        let reports: Vec<_> = textbook_searchers(&evaluator).into_iter().map(run).collect();
        let engine = search(&mut Engine::new(evaluator).hash(1).quiescence(false), &start, 4);
        assert!(
            reports.iter().chain([&engine]).all(|report| report.score == reports[0].score),
            "{reports:?}"
        );
        // MTD(f) never has an exact score below the root, so it knows only its own move.
        let lines: Vec<_> = reports.iter().map(|report| report.line.len()).collect();
        assert_eq!(lines, [4, 4, 4, 4, 4, 4, 1], "{reports:?}");
        let [minimax, memo, alphabeta, table] = [0, 1, 2, 3].map(|index| reports[index].nodes);
        assert!(memo < minimax && alphabeta < minimax && table <= alphabeta, "{reports:?}");
    }
}
on_each_game!(all_agree_and_each_step_saves_nodes);

fn the_rule_checker_finds_no_fault<G: Game>(definition: &Definition<G>) {
    assert!(Checker::new().positions(2000).check(definition).unwrap().finished_games > 0);
}
on_each_game!(the_rule_checker_finds_no_fault);

#[test]
fn minimax_visits_the_whole_tree_of_tictactoe() {
    let report = search(
        &mut Textbook::new(Algorithm::Minimax, scrambled()),
        &Referee::new(TicTacToe::new()),
        9,
    );
    assert_eq!((report.nodes, report.leaves, report.score), (549_946, 255_168, Score::Value(0.0)));
}

#[derive(Default)]
struct Tally {
    entered: u64,
    left: u64,
    leaves: u64,
}

impl<G: Game> Observer<G> for Tally {
    fn enter(&mut self, _: Option<G::Move>, _: &G::Position, _: u32, _: Window) {
        self.entered += 1;
    }
    fn leaf(&mut self, _: plywise::search::Leaf) {
        self.leaves += 1;
    }
    fn leave(&mut self, _: Score) {
        self.left += 1;
    }
}

#[test]
fn an_observer_sees_every_node() {
    for algorithm in algorithms() {
        let (mut tally, state) = (Tally::default(), Referee::new(TicTacToe::new()));
        let report = Textbook::new(algorithm, scrambled())
            .observe(&state, &Limits::none().depth(5), &mut tally)
            .unwrap();
        assert_eq!(
            (tally.entered, tally.left, tally.leaves),
            (report.nodes, report.nodes, report.leaves),
            "{algorithm}"
        );
    }
}
