//! Trees as books, exams and Python write them, and what traces and worksheets make of chance.

use plywise::eval::Zero;
use plywise::search::{Algorithm, Bound, Expectimax, Textbook};
use plywise::teach::Answer;
use plywise::teach::grading::{Exam, Mishap, Student, Task};
use plywise::teach::trace::{Cap, Trace};
use plywise::teach::tree::{Place, Tree, TreeGame};
use plywise::teach::worksheet::{Exercise, Worksheets};
use plywise::{Game, Limits, Player, Random, Searcher};

fn trace(position: &str, search: &mut dyn Searcher<TreeGame>) -> Trace {
    let trees = TreeGame::definition();
    let state = trees.read_position(position).unwrap();
    Trace::record_any(&trees, &state, search, &Limits::none(), Cap::nodes(1000)).unwrap().unwrap()
}

fn story(trace: &Trace) -> String {
    trace.steps().into_iter().map(|step| step.sentence).collect::<Vec<_>>().join("\n")
}

/// The expected value for MAX, by the definition.
fn worth(place: &Place) -> f64 {
    let (count, chance) = (TreeGame.count_moves(place), TreeGame.chance(place));
    let values = (0..count).map(|index| worth(&TreeGame.play(place, index)));
    match TreeGame.payoff(place) {
        Some(payoff) => payoff,
        None if chance.is_here() => {
            values.enumerate().map(|(index, it)| it * chance.probability(index, count)).sum()
        }
        None if TreeGame.to_move(place) == Player::First => values.fold(f64::MIN, f64::max),
        None => values.fold(f64::MAX, f64::min),
    }
}

fn random_tree(random: &mut Random, depth: usize) -> String {
    if depth == 0 {
        return (random.below(19) as i32 - 9).to_string();
    }
    let kind = ["", "max", "min", "chance", "chance"][random.below(5)];
    let weights: Vec<_> = (0..2 + random.below(2)).map(|_| 1 + random.below(4)).collect();
    let sum: usize = weights.iter().sum();
    let child = |weight: &usize| match (kind, random_tree(random, depth - 1)) {
        ("chance", child) => format!("{weight}/{sum}: {child}"),
        (_, child) => child,
    };
    format!("{kind}[{}]", weights.iter().map(child).collect::<Vec<_>>().join(", "))
}

#[test]
fn each_spelling_gives_its_tree_and_reads_back() {
    for (typed, written) in [
        ("((4,7),(1,8),)", "[[4,7],[1,8]]"),
        ("((4,), (5))", "[[4],5]"),
        ("max(min(3, 5), min([2, 9]))", "max[min[3,5],min[2,9]]"),
        ("[math.inf, -np.inf, float('-inf'), np.int64(3), −∞]", "[inf,-inf,-inf,3,-inf]"),
        ("{'P': [4,7], \"R\": ('P','Q'), 'Q': 8}", "R=[P=[4,7],Q=8]"),
        ("{‘A’: {‘go left’: ‘B’, ‘b’: 3}, ‘B’: [1, 2]}", "A=['go left':B=[1,2],b:3]"),
        ("R=[C=[3,12,8],B=[2,4,6]]", "R=[C=[3,12,8],B=[2,4,6]]"),
        ("[CHANCE[25%: 8, 3/4: [1,2]~1.5], 3]", "[chance[0.25:8,0.75:[1,2]~1.5],3]"),
        ("[chance[heads 1/3: 8, tails 2/3: 2]]", "[chance[heads 1/3:8,tails 2/3:2]]"),
        ("[chance[0.5: 1, 0.5: 2]]", "[chance[1,2]]"),
        ("[[a:b=[1,2],3],[a:b,4]]", "[[a:b=[1,2],3],[a:b,4]]"),
    ] {
        let tree: Tree = typed.parse().unwrap_or_else(|error| panic!("{typed}: {error}"));
        assert_eq!(tree.to_string(), written, "{typed}");
        assert_eq!(written.parse::<Tree>().unwrap(), tree, "{typed}");
    }
}

#[test]
fn any_other_form_is_refused_with_an_example() {
    for (typed, cause) in [
        ("[[3 5] [2 9]]", "expected ',' or ']'"),
        ("[[], 3]", "expected a number"),
        ("[None, 3]", "'None' is neither"),
        ("[nan, 3]", "'nan' is neither"),
        ("Node(3, [1, 2])", "'Node' is neither"),
        ("('A', [3, 5])", "'A' is neither"),
        ("{'max': [3, 5]}", "a node's name"),
        ("{'name': 'A', 'children': [1, 2]}", "a node's name"),
        ("{'A': ['B', 'C'], 'B': [1, 2]}", "'C' has no entry"),
        ("{'A': [1, 2], 'B': [3, 4]}", "one root"),
        ("{'A': ['B'], 'B': ['A']}", "below itself"),
        ("{0: [1, 2], 1: [3, 4]}", "a node's name"),
        ("[[(0.25, 8), (0.75, 2)], 3]", "could be outcomes"),
        ("[chance[(8, 0.25), (2, 0.75)], 4]", "could be outcomes"),
        ("[chance[[0.25, 8], [0.75, 2]], 4]", "could be outcomes"),
        ("[chance[(1, 3), (0, 4)]]", "could be outcomes"),
        ("[chance['1/4': 8, '3/4': 2], 4]", "no probabilities"),
        ("{'R': ['C', 3], 'C': {'0.25': 8, '0.75': 2}}", "no probabilities"),
        ("[chance: [3, 4], chance: [1, 9]]", "a kind has no colon"),
        ("[[0.5: 1, 0.5: 2]]", "only the outcomes of chance"),
        ("[chance[0.5: 1, 2]]", "every outcome"),
    ] {
        let error = typed.parse::<Tree>().unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("like [[3,5],[2,9]]"), "{typed}: {error}");
    }
    for (typed, cause) in [("[chance[0.5: 1, 0.4: 2]]", "0.9"), ("[chance[1, inf]]", "averaged")] {
        assert!(typed.parse::<Tree>().unwrap_err().to_string().contains(cause), "{typed}");
    }
}

#[test]
fn in_json_an_extra_turn_is_a_node_with_one_child() {
    let tree: Tree = "max[max[1,2],min[3]]".parse().unwrap();
    assert_eq!(tree.to_json(), r#"{"tree":[[[1,2]],[3]]}"#);
    assert_eq!(tree.alternating_path(&[0, 1]), [0, 0, 1]);
}

#[test]
fn labels_are_kept_and_letters_avoid_them() {
    let trace = trace("[left: C=[3,12], A=[2,x=4], [1]]", &mut Expectimax::new(Zero));
    let letters: Vec<_> = trace.nodes.iter().filter_map(|node| node.letter.as_deref()).collect();
    assert_eq!(letters, ["B", "C", "A", "D"]);
    let story = story(&trace);
    assert!(story.contains("the leaf x = 4") && story.ends_with("is left, to C."), "{story}");
}

#[test]
fn a_cut_off_names_its_cause_and_a_strict_one_waits() {
    let alphabeta = || Textbook::new(Algorithm::AlphaBeta, Zero);
    let deep = story(&trace("[5,[[[4,9],7],6]]", &mut alphabeta()));
    assert!(deep.contains("4 ≤ alpha 5. MAX at A already has 5, so"), "{deep}");
    let strict = story(&trace("[[3,5],[3,2,9]]", &mut alphabeta().strict_cuts(true)));
    assert!(strict.contains("not yet a cut-off") && strict.contains("2 < alpha 3"), "{strict}");
}

#[test]
fn star_works_out_its_sum_with_the_best_of_luck() {
    let trace = trace("[chance[8,6], chance[3/4: 0, 1/4: 10]]", &mut Expectimax::star(Zero));
    let story = story(&trace);
    for words in [
        "B is worth exactly 7: 0.5 × 8 + 0.5 × 6.",
        "Even if all that is left were worth 10, the average would be 2.5. MAX at A already has 7",
        "C is worth at most 2.5: 0.75 × 0 + 0.25 × 10.",
    ] {
        assert!(story.contains(words), "{words} is not in {story}");
    }
}

#[test]
fn a_rounded_value_is_not_called_exact() {
    let story = story(&trace("[chance[0,0,1]]", &mut Expectimax::new(Zero)));
    assert!(story.contains("A is worth about 0.333."), "{story}");
}

#[test]
fn every_value_bound_and_probability_in_a_trace_with_chance_is_true() {
    let random = &mut Random::new(1);
    for _ in 0..60 {
        let text = random_tree(random, 4);
        let tree: Tree = text.parse().unwrap();
        assert_eq!(tree.to_string().parse::<Tree>().unwrap(), tree);
        let star = || Expectimax::star(Zero);
        for mut search in [Expectimax::new(Zero), star(), star().strict_cuts(true)] {
            let trace = trace(&text, &mut search);
            let mut pending = vec![(0, tree.start().position().clone())];
            while let Some((id, place)) = pending.pop() {
                let (node, chance) = (&trace.nodes[id], TreeGame.chance(&place));
                assert_eq!(node.is_chance, chance.is_here(), "{text}");
                if let Some(value) = node.value {
                    let excess = worth(&place) - value.score.to_number();
                    assert!(value.bound == Bound::Lower || excess < 1e-9, "{value} in {text}");
                    assert!(value.bound == Bound::Upper || excess > -1e-9, "{value} in {text}");
                }
                for (index, &child) in node.children.iter().enumerate() {
                    let stated = || chance.probability(index, node.children.len());
                    assert_eq!(trace.nodes[child].probability, node.is_chance.then(stated));
                    pending.push((child, TreeGame.play(&place, index)));
                }
            }
        }
    }
}

#[test]
fn the_keys_of_expectimax_sheets_are_right() {
    for depth in 2..=4 {
        for sheet in Worksheets::new(Exercise::Expectimax).depth(depth).generate(5, 1).unwrap() {
            let root = sheet.tree.start().position().clone();
            let chosen = TreeGame.play(&root, sheet.answer.mv.unwrap());
            assert!(TreeGame.chance(&chosen).is_here());
            assert!([root, chosen].iter().all(|it| (worth(it) - sheet.answer.value).abs() < 1e-9));
        }
    }
}

#[test]
fn a_seed_keeps_its_sheets() {
    let alphabeta = Worksheets::new(Exercise::AlphaBeta);
    for (options, start) in [
        (Worksheets::new(Exercise::Minimax), "[[[22,49,54],[35,23,3],[17,28,5]],[[47,"),
        (Worksheets::new(Exercise::Ordering), "[[[8,7,46],[50,29,3],[22,1,13]],[[31,"),
        (alphabeta, "[[[8,7,46],[50,29,3],[22,1,13]],[[31,"),
        (alphabeta.deep_cutoff(true), "[[[[7,22],[16,24]],[[27,1],[30,14]]],[[[2,"),
    ] {
        assert!(options.generate(2, 7).unwrap()[1].tree.to_string().starts_with(start), "{start}");
    }
    let sheet = &Worksheets::new(Exercise::Expectimax).generate(1, 7).unwrap()[0];
    assert!(sheet.tree.to_string().starts_with("[chance[0.1:[25,27,13],0.2:[24,30,42],0.7:[15,"));
}

#[test]
fn on_a_strict_sheet_the_usual_rule_reads_fewer_leaves() {
    for sheet in Worksheets::new(Exercise::AlphaBeta).strict_cuts(true).generate(10, 1).unwrap() {
        let usual = trace(&sheet.tree.to_string(), &mut Textbook::new(Algorithm::AlphaBeta, Zero));
        assert!(usual.report.leaves < sheet.answer.visited.len() as u64, "{}", sheet.tree);
    }
}

/// Prints its value with three decimals, and takes the last of equal moves.
struct Rounding;

impl Student for Rounding {
    fn answer(&mut self, tree: &Tree) -> Result<Answer, Mishap> {
        let root = tree.start().position().clone();
        let value = |&index: &usize| worth(&TreeGame.play(&root, index));
        let mv = (0..TreeGame.count_moves(&root)).max_by(|a, b| value(a).total_cmp(&value(b)));
        Ok(Answer::new((worth(&root) * 1000.0).round() / 1000.0, mv, Vec::new()))
    }

    fn restart(&mut self) {}
}

#[test]
fn an_average_may_be_rounded() {
    let grade = Exam::new(Task::Expectimax, 5).grade(&mut Rounding);
    assert!(grade.failure.is_none(), "{:?}", grade.failure);
}
