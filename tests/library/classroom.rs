//! Traces, worksheets and the grader's fairness.

use std::collections::{HashMap, HashSet};

use plywise::eval::Zero;
use plywise::search::{Algorithm, Bound, Mcts, Textbook};
use plywise::teach::Answer;
use plywise::teach::grading::{Mishap, Student, Task};
use plywise::teach::trace::{Cap, Kind, Trace};
use plywise::teach::tree::{Place, Tree, TreeGame};
use plywise::teach::worksheet::{Exercise, Worksheets};
use plywise::{Game, Limits, Referee, Searcher};
use plywise_games::tictactoe::TicTacToe;

use crate::support::algorithms;

fn trace_of(position: &str, algorithm: Algorithm) -> Trace {
    let trees = TreeGame::definition();
    let (state, mut search) =
        (trees.read_position(position).unwrap(), Textbook::new(algorithm, Zero));
    Trace::record(&trees, &state, &mut search, &Limits::none(), Cap::nodes(1000)).unwrap()
}

fn inner_values(trace: &Trace) -> String {
    let values = trace
        .nodes
        .iter()
        .filter_map(|node| Some(format!("{} {}", node.letter.as_ref()?, node.value?)));
    values.collect::<Vec<_>>().join(", ")
}

fn tictactoe_trace(
    moves: &str,
    algorithm: Algorithm,
    limits: &Limits,
    cap: Cap,
) -> (Referee<TicTacToe>, Trace) {
    let definition = TicTacToe::new().definition();
    let (mut state, mut search) = (definition.start(), Textbook::new(algorithm, Zero));
    definition.play_moves(&mut state, moves).unwrap();
    let trace = Trace::record(&definition, &state, &mut search, limits, cap).unwrap();
    (state, trace)
}

#[test]
fn the_lecture_tree_shows_both_cuts() {
    let trace = trace_of("[[[3,5],[6,9]],[[1,2],[0,-1]]]", Algorithm::AlphaBeta);
    assert_eq!(inner_values(&trace), "A 5, B 5, D 5, E ≥ 6, C ≤ 2, F 2");
    let reasons: Vec<_> = trace.nodes.iter().filter_map(|node| node.cut_reason()).collect();
    assert_eq!(reasons, ["6 ≥ beta 5", "2 ≤ alpha 5"]);
    assert_eq!(trace.nodes.iter().filter(|node| node.is_skipped()).count(), 4);
    assert_eq!(
        trace.steps().last().unwrap().sentence,
        "A is worth exactly 5. The best move is 0, to B."
    );
}

#[test]
fn leaves_keep_their_signs_when_min_moves_first() {
    assert_eq!(
        inner_values(&trace_of("[[1,4],[5,9]] min", Algorithm::AlphaBeta)),
        "A 4, B 4, C ≥ 5"
    );
}

#[test]
fn every_value_and_bound_in_a_trace_is_true() {
    for algorithm in algorithms() {
        let (root, trace) =
            tictactoe_trace("b2 a1 c3", algorithm, &Limits::none(), Cap::nodes(10_000));
        let depth = trace.nodes[*trace.roots.last().unwrap()].depth;
        let passes = trace.roots.iter().filter(|&&id| trace.nodes[id].depth == depth);
        let mut pending: Vec<_> = passes.map(|&id| (id, root.clone())).collect();
        while let Some((id, state)) = pending.pop() {
            let node = &trace.nodes[id];
            let score = Textbook::new(Algorithm::Minimax, Zero)
                .search(&state, &Limits::none().depth(node.depth))
                .unwrap()
                .score;
            // A win is nearer by the plies that lead here.
            let nearer = score.plies().map_or(0.0, |_| (state.history().len() - 3) as f64);
            let truth = (score.to_number() - nearer * score.to_number().signum())
                * if node.maximises { 1.0 } else { -1.0 };
            let value = node.value.unwrap();
            let holds = match value.bound {
                Bound::Exact => truth == value.score.to_number(),
                Bound::Lower => truth >= value.score.to_number(),
                Bound::Upper => truth <= value.score.to_number(),
            };
            assert!(holds, "{algorithm}: {value} after {:?} is {truth}", state.history());
            if let Kind::Recalled(source) = node.kind {
                let source = &trace.nodes[source.unwrap()];
                assert!(source.stored && (source.look, source.value) == (node.look, node.value));
            }
            for &child in node.children.iter().filter(|&&child| !trace.nodes[child].is_skipped()) {
                let is_it = |mv: &_| Some(format!("{mv}")) == trace.nodes[child].mv;
                let mut next = state.clone();
                next.play(state.legal_moves().into_iter().find(is_it).unwrap()).unwrap();
                pending.push((child, next));
            }
        }
    }
}

#[test]
fn a_capped_trace_accounts_for_every_node() {
    for algorithm in algorithms() {
        for limits in [Limits::none().depth(5), Limits::none().nodes(700)] {
            for most in [1, 4, 9, 100, 5000] {
                let (_, trace) = tictactoe_trace("b2", algorithm, &limits, Cap::nodes(most));
                let shown = trace.nodes.iter().filter(|node| !node.is_skipped()).count();
                assert!(shown < most + trace.roots.len(), "{algorithm}: {shown} of {most}");
                assert_eq!(
                    shown as u64 + trace.left_out(),
                    trace.report.nodes,
                    "{algorithm}, {most}"
                );
                assert!(!trace.steps().is_empty());
            }
        }
    }
    let (_, trace) =
        tictactoe_trace("", Algorithm::Minimax, &Limits::none().depth(4), Cap::nodes(100));
    assert_eq!(trace.nodes.len(), 1 + 9 + 72);
}

#[test]
fn a_sampled_trace_keeps_the_most_visited_nodes() {
    let definition = TicTacToe::new().definition();
    let limits = Limits::none().nodes(500);
    let trace = Trace::record_mcts(
        &definition,
        &definition.start(),
        &mut Mcts::new(0),
        &limits,
        Cap::nodes(20),
    )
    .unwrap();
    let visits = |id: usize| {
        if let Kind::Sampled { visits, .. } = trace.nodes[id].kind { visits } else { 0 }
    };
    assert_eq!((trace.nodes.len(), visits(0)), (20, 500));
    assert!((2..20).map(visits).is_sorted_by(|a, b| a >= b));
    assert_eq!(trace.nodes[1].mv, trace.report.best_move());
}

#[test]
fn sheets_differ_and_are_equally_hard() {
    let options = Worksheets::new(Exercise::AlphaBeta).deep_cutoff(true);
    let sheets = options.generate(20, 3).unwrap();
    assert_eq!(sheets.iter().map(|sheet| &sheet.tree).collect::<HashSet<_>>().len(), 20);
    assert_eq!(
        sheets.iter().map(|sheet| sheet.answer.visited.len()).collect::<HashSet<_>>().len(),
        1
    );
    assert_eq!(options.generate(2, 3).unwrap()[1].tree, sheets[1].tree);
    for sheet in &sheets {
        let mut shallow = Solution { is_shallow: true, ..Solution::default() };
        assert!(shallow.answer(&sheet.tree).unwrap().visited.len() > sheet.answer.visited.len());
        assert_eq!(Solution::default().answer(&sheet.tree).unwrap(), sheet.answer);
    }
}

#[test]
fn ordering_keys_reach_the_knuth_moore_minimum() {
    for (depth, branching, fewest) in [(2, 2, 3), (2, 5, 9), (3, 3, 11), (4, 2, 7), (5, 2, 11)] {
        for sheet in Worksheets::new(Exercise::Ordering)
            .depth(depth)
            .branching(branching)
            .generate(4, 0)
            .unwrap()
        {
            assert_eq!(sheet.answer.visited.len(), fewest);
            assert!(sheet.leaves_unordered > fewest as u64);
            assert_eq!(sheet.answer.mv, Solution::default().answer(&sheet.tree).unwrap().mv);
        }
    }
}

#[test]
fn the_grader_accepts_every_convention() {
    for choices in 0..64 {
        let grade =
            Task::AlphaBeta.grade(&mut Solution { choices, ..Solution::default() }, choices.into());
        assert!(grade.failure.is_none(), "{choices:06b}: {:?}", grade.failure);
    }
    for choices in [0, 0b00_0011, 0b11_1100, 0b11_1111, 0b01_1001] {
        let solution =
            &mut Solution { choices, table: Some(HashMap::new()), ..Solution::default() };
        let grade = Task::Table.grade(solution, choices.into());
        assert!(grade.failure.is_none(), "{choices:06b} with a table: {:?}", grade.failure);
    }
}

/// Alpha-beta as a student may write it.
#[derive(Default)]
struct Solution {
    /// For MAX and MIN, a bit each: no cut on equality, fail hard high, fail hard low.
    choices: u8,
    is_shallow: bool,
    /// A lower and an upper bound, which narrow the window.
    table: Option<HashMap<Place, (f64, f64)>>,
    visited: Vec<Vec<usize>>,
}

impl Solution {
    fn search(
        &mut self,
        place: &Place,
        path: &[usize],
        mut alpha: f64,
        mut beta: f64,
    ) -> (f64, usize) {
        let side = path.len() % 2;
        if let Some(payoff) = TreeGame.payoff(place) {
            self.visited.push(path.to_vec());
            return (payoff * [1.0, -1.0][side], 0);
        }
        if let Some(&(least, most)) = self.table.as_ref().and_then(|table| table.get(place)) {
            if least == most || least > beta || most < alpha {
                return (if most < alpha { most } else { least }, 0);
            }
            (alpha, beta) = (alpha.max(least), beta.min(most));
        }
        let [is_strict, clamps_high, clamps_low] =
            [0, 2, 4].map(|bit| self.choices >> (bit + side) & 1 == 1);
        let (mut best, mut mv) = (-1000.0_f64, 0);
        for index in 0..TreeGame.count_moves(place) {
            let window = if self.is_shallow { (-1000.0, -best) } else { (-beta, -alpha.max(best)) };
            let score = -self
                .search(
                    &TreeGame.play(place, index),
                    &[path, &[index]].concat(),
                    window.0,
                    window.1,
                )
                .0;
            if score > best {
                (best, mv) = (score, index);
            }
            if best > beta || best == beta && !is_strict {
                break;
            }
        }
        best = best.clamp(
            if clamps_low { alpha } else { -1000.0 },
            if clamps_high { beta } else { 1000.0 },
        );
        if let Some(table) = &mut self.table {
            let (least, most) = table.entry(place.clone()).or_insert((-1000.0, 1000.0));
            (*least, *most) =
                (if best > alpha { best } else { *least }, if best < beta { best } else { *most });
        }
        (best, mv)
    }
}

impl Student for Solution {
    fn answer(&mut self, tree: &Tree) -> Result<Answer, Mishap> {
        self.table.iter_mut().for_each(HashMap::clear);
        let (value, mv) = self.search(tree.start().position(), &[], -1000.0, 1000.0);
        Ok(Answer::new(value, Some(mv), std::mem::take(&mut self.visited)))
    }

    fn restart(&mut self) {}
}
