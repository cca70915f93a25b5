use plywise::eval::Zero;
use plywise::game::DrawRules;
use plywise::search::{
    Algorithm, Engine, Expectimax, Negamax, SearchError, Textbook, Window, top_moves,
};
use plywise::teach::tree::Tree;
use plywise::{Chance, Game, Limits, MoveList, Outcome, Player, Referee, Report, Score, Searcher};
use plywise_games::pig::{Pig, Tuned};
use plywise_games::tictactoe::{Classic, TicTacToe};

use super::casino::Casino;

#[path = "../../../examples/einstein/rules.rs"]
mod einstein;

fn value(game: &Casino, position: u8, depth: u32) -> f64 {
    if depth == 0 && game.outcome(&position).is_none() {
        return game.guess(&position) * [1.0, -1.0][game.to_move(&position).index()];
    }
    game.back_up(position, &mut |child| value(game, child, depth - 1))
}

#[test]
fn star_agrees_with_expectimax_to_the_last_digit() {
    let mut nodes = [0; 5];
    for seed in 0..600 {
        let game = Casino { seed, size: 24, has_cycles: seed % 2 == 0, has_payoffs: seed % 3 == 0 };
        let (state, depth) = (Referee::new(game), 2 + seed as u32 % 7);
        let has_random_opponent = seed % 5 == 0;
        let (star, star2) =
            (|| Expectimax::star(Casino::guess), || Expectimax::star2(Casino::guess));
        let reports = [
            Expectimax::new(Casino::guess),
            star().strict_cuts(true),
            star(),
            star2().strict_cuts(true),
            star2(),
        ]
        .map(|search| {
            let mut search = search.random_opponent(has_random_opponent);
            search.search(&state, &Limits::none().depth(depth)).unwrap()
        });
        for (report, nodes) in reports.iter().zip(&mut nodes) {
            assert_eq!(
                (report.score, &report.line),
                (reports[0].score, &reports[0].line),
                "{game:?}"
            );
            assert_ne!(report.result, Some(plywise::Verdict::Draw));
            *nodes += report.nodes;
        }
        let found = match reports[0].score {
            Score::Loss(_) => -1.0,
            Score::Value(value) => value,
            Score::Win(_) => 1.0,
        };
        let expected = value(&game, 0, depth) * [1.0, -1.0][state.to_move().index()];
        assert!(has_random_opponent || (found - expected).abs() < 1e-9, "{game:?}");
    }
    assert!(nodes[0] > nodes[1] && nodes[1] > nodes[2] && nodes[3] > nodes[4], "{nodes:?}");
}

#[test]
fn without_chance_every_search_gives_the_minimax_score_with_either_cut() {
    let game = TicTacToe::new().swaps(1).definition();
    for moves in ["", "b2", "a1 b2 c3", "b2 b2s a1", "a1 a2 b1 b2"] {
        let (mut state, limits) = (game.start(), Limits::none().depth(4));
        game.play_moves(&mut state, moves).unwrap();
        let run = |search: &mut dyn Searcher<_>| {
            let report = search.search(&state, &limits).unwrap();
            (report.score, report.nodes)
        };
        let textbook = |algorithm| Textbook::new(algorithm, Classic);
        let minimax = run(&mut textbook(Algorithm::Minimax));
        assert_eq!(run(&mut Expectimax::new(Classic)), minimax);
        for mut star in [Expectimax::star(Classic), Expectimax::star2(Classic)] {
            assert_eq!(run(&mut star), run(&mut textbook(Algorithm::AlphaBeta)));
        }
        for algorithm in [Algorithm::ALL, &[Algorithm::NegaScout, Algorithm::Mtdf]].concat() {
            assert_eq!(run(&mut textbook(algorithm).strict_cuts(true)).0, minimax.0, "{algorithm}");
        }
    }
}

#[test]
fn the_best_few_moves_keep_the_random_player_on_the_other_side() {
    let state = "[[3,12,9],[2,4,6],[15,6,0]]".parse::<Tree>().unwrap().start();
    let mut search = Expectimax::new(Zero).random_opponent(true);
    let best = top_moves(&mut search, &state, &Limits::none(), 3).unwrap();
    let found: Vec<_> = best.iter().map(|it| (it.line[0], it.score.to_number())).collect();
    assert_eq!(found, [(0, 8.0), (2, 7.0), (1, 4.0)]);
}

struct FirstMove;

impl<G: Game> Searcher<G> for FirstMove {
    fn analyse(
        &mut self,
        state: &Referee<G>,
        _: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        Ok(Report::new(vec![state.legal_moves()[0]], Score::zero()))
    }
}

#[test]
fn searches_that_cannot_average_refuse() {
    let own = Negamax::new(Tuned, |search, root, depth| {
        search.enter(root, depth, Window::FULL)?;
        search.leave(Score::zero())
    });
    let searchers: [Box<dyn Searcher<Pig>>; 4] = [
        Box::new(Textbook::new(Algorithm::AlphaBeta, Tuned)),
        Box::new(Engine::new(Tuned)),
        Box::new(own),
        Box::new(FirstMove),
    ];
    for mut searcher in searchers {
        let (state, limits) = (Referee::new(Pig::new()), Limits::none().depth(1));
        assert_eq!(searcher.search(&state, &limits), Err(SearchError::CannotAverage));
        assert_eq!(top_moves(&mut searcher, &state, &limits, 1), Err(SearchError::CannotAverage));
    }
}

/// A coin is tossed until it falls heads, which pays 5, or the position stands for the third time.
struct Coin(Vec<f64>);

impl Game for Coin {
    type Position = bool;
    type Move = bool;

    fn start(&self) -> bool {
        false
    }
    fn to_move(&self, _: &bool) -> Player {
        Player::First
    }
    fn chance(&self, _: &bool) -> Chance {
        Chance::Probabilities(self.0.clone())
    }
    fn moves(&self, _: &bool, out: &mut MoveList<bool>) {
        out.extend([false, true]);
    }
    fn play(&self, _: &bool, is_heads: bool) -> bool {
        is_heads
    }
    fn outcome(&self, &is_heads: &bool) -> Option<Outcome> {
        is_heads.then_some(Outcome::Win(Player::First))
    }
    fn payoff(&self, _: &bool) -> Option<f64> {
        Some(5.0)
    }
    fn draw_rules(&self) -> DrawRules {
        DrawRules::NONE.repetition(3)
    }
}

fn toss(search: &mut Expectimax<Coin>, listed: &[f64]) -> Result<Report<bool>, SearchError> {
    search.search(&Referee::new(Coin(listed.to_vec())), &Limits::none())
}

#[test]
fn a_cycle_through_chance_is_a_draw_only_as_the_rules_say() {
    let report = toss(&mut Expectimax::star(Zero), &[0.25, 0.75]).unwrap();
    assert_eq!((report.score, report.line), (Score::Value(5.0 * 15.0 / 16.0), vec![true]));
}

#[test]
fn bad_probabilities_and_bounds_are_errors() {
    let error = |mut search, listed: &[f64]| toss(&mut search, listed).unwrap_err().to_string();
    assert!(error(Expectimax::new(Zero), &[0.5, 0.4]).contains("add up to 0.9"));
    assert!(error(Expectimax::new(Zero), &[1.0]).contains("1 probabilities for 2"));
    assert!(error(Expectimax::new(Zero), &[1.5, -0.5]).contains("-0.5 is no probability"));
    assert!(error(Expectimax::new(Zero).bounds(0.0, 1.0), &[0.5, 0.5]).contains("pays 5, outside"));
}

#[test]
fn probing_saves_nodes_in_einstein() {
    let (state, limits) = (Referee::new(einstein::EinStein), Limits::none().depth(6));
    let lead = |_: &_, at: &einstein::Position| {
        let [red, blue] = at.cubes.map(|cubes| cubes.map(i32::from).iter().sum::<i32>());
        (red + blue - 144) * [1, -1][at.mover.index()]
    };
    let [star1, star2] = [Expectimax::star(lead), Expectimax::star2(lead)]
        .map(|mut search| search.search(&state, &limits).unwrap());
    assert!(star1.score == star2.score && star2.nodes < star1.nodes, "{star1:?} {star2:?}");
}

#[test]
fn einstein_moves_the_neighbours_of_a_cube_that_is_gone() {
    use einstein::{EinStein, GONE, Position};

    let cubes = [[0, 4, GONE, GONE, 18, 7], [GONE, GONE, GONE, GONE, GONE, 9]];
    let state = Referee::at(EinStein, Position { cubes, mover: Player::First, die: 3 });
    let moves = state.legal_moves();
    let wins = |&mv| EinStein.outcome(&EinStein.play(state.position(), mv)).is_some();
    let found: Vec<_> = moves.iter().map(|mv| (mv.to_string(), wins(mv))).collect();
    let expected = [("e1-e2", true), ("d4-e5", true), ("d4-e4", false), ("d4-d5", false)];
    assert_eq!(found, expected.map(|(mv, wins)| (mv.to_owned(), wins)));
}
