//! Monte Carlo tree search.

use std::time::Duration;

use plywise::arena::{Contender, Match};
use plywise::eval::Zero;
use plywise::search::{Algorithm, Mcts, MctsNode, RandomMover, SearchError, Textbook};
use plywise::{Game, Limits, Referee, Report, Score, Searcher, Stop, Verdict};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::tictactoe::TicTacToe;

use crate::support::{Maze, state};

fn simulate<G: Game>(mcts: &mut Mcts<G>, state: &Referee<G>, nodes: u64) -> Report<String> {
    mcts.search(state, &Limits::none().nodes(nodes)).unwrap().map_moves(ToString::to_string)
}

fn minimax<G: Game>(state: &Referee<G>) -> Option<Verdict> {
    Textbook::new(Algorithm::Minimax, Zero).search(state, &Limits::none()).unwrap().result
}

#[test]
fn proofs_and_moves_agree_with_minimax_through_extra_turns_and_a_kept_tree() {
    for seed in 0..300 {
        let maze = Maze { seed, levels: 7, cells: 5, skips: true, key_mask: u64::MAX };
        let mut mcts = Mcts::new(seed).hash(1).threads(1 + 2 * usize::from(seed % 10 == 0));
        let mut state = Referee::new(maze);
        let mut first_player_gets = None;
        while state.outcome().is_none() {
            let report = mcts.search(&state, &Limits::none().nodes(1_000_000)).unwrap();
            let truth = minimax(&state).unwrap();
            // A proven draw beside a worse open move is kept without proving that one.
            assert_eq!(report.result.unwrap_or(Verdict::Draw), truth, "seed {seed}");
            let absolute = [truth, -truth][state.to_move().index()];
            assert_eq!(*first_player_gets.get_or_insert(absolute), absolute, "seed {seed}");
            state.play(report.best_move().unwrap()).unwrap();
        }
    }
}

#[test]
fn wins_hurry_losses_stall_and_draws_are_kept() {
    let definition = TicTacToe::new().definition();
    let best =
        |position, nodes| simulate(&mut Mcts::new(0), &state(&definition, position, ""), nodes);
    let won = best("XOX/OX./.O. X 0 0", 1);
    assert!(["a1", "c1"].contains(&won.line[0].as_str()) && won.plies == Some(1));
    let lost = best(".X./..X/OOX O 0 0", 5000);
    assert_eq!((lost.line[0].as_str(), lost.result), ("c3", Some(Verdict::Loss)));
    let drawn = best("OXO/O.X/X.O X 0 0", 5000);
    assert_eq!((drawn.line[0].as_str(), drawn.result), ("b2", Some(Verdict::Draw)));
}

#[test]
fn draws_by_history_are_seen() {
    let limited = Checkers::new().move_limit(4).definition();
    let report = simulate(&mut Mcts::new(0), &state(&limited, "W:WK29:BK4", ""), 100_000);
    assert_eq!(report.result, Some(Verdict::Draw));

    let (definition, mut mcts) = (Checkers::new().definition(), Mcts::new(0));
    let cycle = state(&definition, "W:WK29:BK4", "29-25 4-8 25-29 8-4 29-25 4-8 25-29");
    simulate(&mut mcts, &cycle, 10);
    let children = mcts.tree().unwrap().children();
    let proven = children.iter().filter(|child| child.proof() == Some(Score::Value(0.0)));
    assert_eq!(proven.map(|child| child.mv().unwrap().to_string()).collect::<Vec<_>>(), ["8-4"]);
}

/// Each node's move, visits and value, from the top down.
fn contents(node: &MctsNode<Connect4>) -> Vec<String> {
    let describe = |child: &MctsNode<Connect4>| {
        let own = format!("{:?} {} {}", child.mv(), child.visits(), child.value());
        [vec![own], contents(child)].concat()
    };
    node.children().iter().flat_map(describe).collect()
}

#[test]
fn the_tree_below_the_moves_played_is_kept_whole() {
    let (mut state, mut mcts) = (Referee::new(Connect4::new()), Mcts::new(1));
    let line = mcts.search(&state, &Limits::none().nodes(3000)).unwrap().line;
    let below = contents(&mcts.tree().unwrap().best_child().unwrap().best_child().unwrap());
    line[..2].iter().for_each(|&mv| state.play(mv).unwrap());
    simulate(&mut mcts, &state, 0);
    assert!(below.len() > 50);
    assert_eq!(contents(&mcts.tree().unwrap()), below);

    state.undo();
    simulate(&mut mcts, &state, 10);
    assert_eq!(mcts.tree().unwrap().visits(), 10);
}

#[test]
fn a_full_tree_goes_on_and_threads_lose_no_simulation() {
    let mut mcts = Mcts::new(0).hash(1).threads(3);
    let report = simulate(&mut mcts, &Referee::new(Connect4::new()), 50_000);
    assert!(report.table_use.is_some_and(|share| share > 0.99 && share <= 1.0));
    let visits = mcts.tree().unwrap().children().iter().map(MctsNode::visits).sum();
    assert_eq!((report.nodes, visits, report.line[0].as_str()), (50_000, 50_000, "4"));
}

#[test]
fn any_limit_leaves_a_move_and_a_seed_repeats() {
    let (state, stop) = (Referee::new(Connect4::new()), Stop::new());
    stop.raise();
    for limits in [Limits::none().stop(stop), Limits::none().time(Duration::ZERO)] {
        assert!(Mcts::new(0).search(&state, &limits).unwrap().best_move().is_some());
    }
    let mut mcts = Mcts::new(5);
    let first = simulate(&mut mcts, &state, 2000);
    mcts.clear();
    let again = simulate(&mut mcts, &state, 2000);
    assert_eq!((first.line, first.score), (again.line, again.score));
}

#[test]
fn an_evaluator_replaces_playouts() {
    let definition = Checkers::new().definition();
    let guided = |seed| Mcts::new(seed).evaluator(definition.evaluator("tuned").unwrap(), 200.0);
    let guided = Contender::new(guided, Limits::none().nodes(200));
    let random = Contender::new(RandomMover::new, Limits::none());
    assert!(Match::new(10).play(&definition.start(), &guided, &random).unwrap().points() >= 9.0);

    let mut broken = Mcts::new(0).threads(2).evaluator(|_: &Checkers, _: &_| f64::NAN, 1.0);
    let failed = broken.search(&definition.start(), &Limits::none());
    assert!(matches!(failed, Err(SearchError::NotANumber(_))));
}
