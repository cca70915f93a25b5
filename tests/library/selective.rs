//! The engine's selective search and its use of the solver: quicker, but never untrue.

use plywise::arena::random_openings;
use plywise::eval::SharedEvaluator;
use plywise::search::Engine;
use plywise::{Evaluator, Game, Limits, Referee, Searcher, Solver, Verdict};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::{self, Connect4};

use crate::support::{Maze, scrambled};

/// Nonsense with a tiny scale, so that as many nodes as possible are cut short.
struct Reckless<G: Game>(SharedEvaluator<G>);

impl<G: Game> Evaluator<G> for Reckless<G> {
    type Value = i32;

    fn evaluate(&self, game: &G, position: &G::Position) -> i32 {
        self.0.evaluate(game, position)
    }

    fn scale(&self) -> Option<i32> {
        Some(1)
    }
}

fn truth<G: Game>(state: &Referee<G>) -> Verdict {
    Solver::new().hash(4).weak(true).solve(state, &Limits::none()).unwrap().result().unwrap()
}

#[test]
fn margins_never_make_a_result_untrue() {
    let mut proved = 0;
    for seed in 0..300 {
        let maze = Maze { seed, levels: 12, cells: 20, skips: seed % 2 == 0, key_mask: !0 };
        let (state, limits) = (Referee::new(maze), Limits::none().nodes(200 + 20 * seed));
        let report = Engine::new(Reckless(scrambled())).hash(1).search(&state, &limits).unwrap();
        if let Some(result) = report.result {
            assert_eq!(result, truth(&state), "{maze:?}");
            proved += 1;
        }
    }
    assert!(proved > 100, "only {proved} were proved");
}

#[test]
fn a_scale_deepens_only_a_selective_search() {
    let definition = Checkers::new().definition();
    let with_scale = definition.evaluator("tuned").unwrap();
    let inner = with_scale.clone();
    let without: SharedEvaluator<Checkers> =
        std::sync::Arc::new(move |game: &Checkers, at: &_| inner.evaluate(game, at));
    let openings = random_openings(&definition.start(), 8, 6, 1);
    let nodes = |selective: bool| {
        [&with_scale, &without].map(|evaluator| {
            let mut engine = Engine::new(evaluator.clone()).hash(1).selective(selective);
            let mut nodes = |state| engine.search(state, &Limits::none().depth(10)).unwrap().nodes;
            openings.iter().map(&mut nodes).sum::<u64>()
        })
    };
    let (exact, selective) = (nodes(false), nodes(true));
    assert!(exact[0] == exact[1] && selective[0] < selective[1], "{exact:?} {selective:?}");
}

#[test]
fn near_the_end_the_solver_helps_within_the_same_budget() {
    let (mut helped, mut alone) = (0, 0);
    for (seed, state) in
        random_openings(&Referee::new(Connect4::new()), 18, 60, 1).iter().enumerate()
    {
        let limits = Limits::none().nodes(4096 + 200 * seed as u64);
        let search = |selective| {
            let mut engine = Engine::new(connect4::Tuned).hash(1).selective(selective);
            engine.search(state, &limits).unwrap()
        };
        let (report, again) = (search(true), search(true));
        assert_eq!((&report.line, report.nodes), (&again.line, again.nodes));
        assert!(Some(report.nodes) <= limits.nodes, "{report:?}");
        alone += usize::from(search(false).result.is_some());
        let Some(result) = report.result else { continue };
        helped += 1;
        let mut after = state.clone();
        after.play(report.line[0]).unwrap();
        assert_eq!((truth(state), -truth(&after)), (result, result), "{state:?}");
    }
    assert!(helped > alone, "{helped} proofs with the solver and {alone} without");
}

#[test]
fn a_depth_keeps_the_solver_out() {
    let state = Connect4::new().definition().read_position("4444443355").unwrap();
    let limits = Limits::none().depth(2).nodes(1_000_000);
    let report = Engine::new(connect4::Tuned).hash(1).search(&state, &limits).unwrap();
    assert!(report.nodes < 200, "{report:?}");
}
