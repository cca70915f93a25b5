use std::collections::HashMap;
use std::time::Duration;

use plywise::game::portable_hash;
use plywise::solve::SolveError;
use plywise::{Game, Limits, MoveList, Outcome, Player, Random, Referee, Score, Solver, Verdict};
use plywise_games::connect4::{Connect4, Custom, FullBoard};

/// The worth of a position by plain recursion, and of each move.
struct BruteForce<'a, G: Game>(&'a G, HashMap<G::Position, Score>);

impl<G: Game> BruteForce<'_, G> {
    fn position(&mut self, position: &G::Position) -> Score {
        let (game, mover) = (self.0, self.0.to_move(position));
        if let Some(outcome) = game.outcome(position) {
            return match (game.payoff(position), Verdict::of(outcome, mover)) {
                (Some(payoff), _) => Score::Value([payoff, -payoff][mover.index()]),
                (None, verdict) => {
                    [Score::Loss(0), Score::Value(0.0), Score::Win(0)][verdict as usize]
                }
            };
        }
        if let Some(&score) = self.1.get(position) {
            return score;
        }
        let mut moves = MoveList::new();
        game.moves(position, &mut moves);
        let scores = moves.iter().map(|&mv| self.mv(position, mv));
        let best = scores.fold(Score::MIN, |a, b| if b > a { b } else { a });
        self.1.insert(position.clone(), best);
        best
    }

    fn mv(&mut self, position: &G::Position, mv: G::Move) -> Score {
        let child = self.0.play(position, mv);
        let score = match self.position(&child) {
            Score::Win(plies) => Score::Win(plies + 1),
            Score::Loss(plies) => Score::Loss(plies + 1),
            value => value,
        };
        if self.0.to_move(&child) == self.0.to_move(position) { score } else { -score }
    }
}

fn expect_brute_force<G: Game>(solver: &mut Solver<G>, state: &Referee<G>) {
    let (mut truth, position) = (BruteForce(state.game(), HashMap::new()), state.position());
    let solution = solver.solve(state, &Limits::none()).unwrap();
    assert_eq!(solution.score(), Some(truth.position(position)), "{state:?}");
    if let Some(mv) = solution.best_move() {
        assert_eq!(solution.score(), Some(truth.mv(position, mv)), "{state:?}");
    }
    let each = solver.solve_each(state, &Limits::none(), &mut |_| {}).unwrap();
    let found: Vec<_> = each.iter().map(|one| (one.best_move(), one.score())).collect();
    let moves = state.legal_moves().into_iter();
    let expected: Vec<_> = moves.map(|mv| (Some(mv), Some(truth.mv(position, mv)))).collect();
    assert_eq!(found, expected, "{state:?}");
}

/// A random game with transpositions, extra turns, moves that lose at once and up to 80 moves.
struct Maze {
    seed: u64,
    pays: bool,
    has_keys: bool,
}

impl Maze {
    fn roll(&self, what: impl std::hash::Hash) -> u64 {
        portable_hash(&(self.seed, what)) >> 8
    }
}

impl Game for Maze {
    /// A level and a room on it.
    type Position = (u8, u8);
    type Move = u8;

    fn start(&self) -> (u8, u8) {
        (0, 0)
    }
    fn to_move(&self, position: &(u8, u8)) -> Player {
        Player::BOTH
            [(usize::from(position.0) + usize::from(self.roll(position).is_multiple_of(4))) % 2]
    }
    fn moves(&self, position: &(u8, u8), out: &mut MoveList<u8>) {
        out.extend(0..[1, 2, 2, 2, 3, 3, 3, 80][self.roll((position, 'm')) as usize % 8]);
    }
    fn play(&self, position: &(u8, u8), mv: u8) -> (u8, u8) {
        (position.0 + 1 + mv % 2, (self.roll((position, mv)) % 30) as u8)
    }
    fn outcome(&self, position: &(u8, u8)) -> Option<Outcome> {
        let outcomes = [Outcome::Win(Player::First), Outcome::Draw, Outcome::Win(Player::Second)];
        let is_over =
            position.0 > 24 || position.0 > 3 && self.roll((position, 'e')).is_multiple_of(20);
        is_over.then(|| outcomes[self.roll((position, 'o')) as usize % 3])
    }
    fn payoff(&self, position: &(u8, u8)) -> Option<f64> {
        self.pays.then(|| (self.roll((position, 'p')) % 2001) as f64 / 7.0 - 140.0)
    }
    fn exact_key(&self, &(level, room): &(u8, u8)) -> Option<u128> {
        // In every third game, the keys outgrow a word half way down.
        let shift = if self.seed.is_multiple_of(3) { 52 } else { 8 };
        self.has_keys.then_some(u128::from(level) << shift | u128::from(room))
    }
}

#[test]
fn random_games_equal_brute_force() {
    for seed in 0..200 {
        let game = Maze { seed, pays: seed % 4 == 0, has_keys: seed % 5 < 3 };
        expect_brute_force(&mut Solver::new().hash(1), &Referee::new(game));
    }
}

#[test]
fn a_kept_table_is_not_used_under_other_rules() {
    let mut solver = Solver::new();
    for seed in 0..20 {
        expect_brute_force(&mut solver, &Referee::new(Maze { seed, pays: false, has_keys: true }));
    }
}

/// An unfinished position after `plies` moves, none of which lets the opponent win at once.
fn quiet_position<G: Game>(start: &Referee<G>, plies: usize, random: &mut Random) -> Referee<G> {
    let mut state = start.clone();
    while state.history().len() < plies {
        let (game, mut moves) = (start.game(), MoveList::new());
        game.safe_moves(state.position(), &mut moves);
        state.play(*random.choose(&moves).unwrap()).unwrap();
        if state.outcome().is_some() || game.winning_move(state.position()).is_some() {
            state = start.clone();
        }
    }
    state
}

#[test]
fn connect4_endings_equal_brute_force_with_narrow_and_wide_keys() {
    let mut random = Random::new(3);
    for rule in [FullBoard::Draw, FullBoard::Loss] {
        for (width, height) in [(5, 4), (5, 5), (7, 6), (9, 7), (4, 16)] {
            let game = Connect4::<Custom<u128>>::sized(width, height).unwrap().full_board(rule);
            let (start, mut solver) = (Referee::new(game), Solver::new().hash(1));
            for free in 9..14 {
                let state = quiet_position(&start, (width * height - free) as usize, &mut random);
                expect_brute_force(&mut solver, &state);
            }
        }
    }
}

/// Values by John Tromp, distances by Christophe Steininger.
#[test]
fn small_boards_have_their_published_values_on_one_thread_and_on_three() {
    for threads in [1, 3] {
        for (width, height, score) in [(5, 5, Score::Value(0.0)), (6, 4, Score::Loss(24))] {
            let start = Referee::new(Connect4::<Custom<u128>>::sized(width, height).unwrap());
            let solution = Solver::new().hash(1).threads(threads).solve(&start, &Limits::none());
            assert_eq!(solution.unwrap().score(), Some(score));
        }
    }
}

/// A change to these counts is a change to the solver's speed: measure it before updating them.
#[test]
fn node_counts_are_pinned() {
    let definition = Connect4::new().definition();
    let solve = |columns| {
        let state = definition.read_position(columns).unwrap();
        let solution = Solver::new().solve(&state, &Limits::none()).unwrap();
        format!("{solution}: {}", solution.nodes)
    };
    assert_eq!(
        ["44444333355", "12345677654321"].map(solve),
        ["loss in 28: 42609", "win in 7: 640"]
    );
}

#[test]
fn a_weak_solver_proves_the_result_with_a_move_that_keeps_it() {
    for seed in 0..100 {
        let state = Referee::new(Maze { seed, pays: false, has_keys: seed % 2 == 0 });
        let solution = Solver::new().weak(true).solve(&state, &Limits::none()).unwrap();
        let mut truth = BruteForce(state.game(), HashMap::new());
        let sign = |score: Score| score.partial_cmp(&Score::Value(0.0)).unwrap() as i32;
        assert_eq!(solution.result().unwrap() as i32 - 1, sign(truth.position(&(0, 0))));
        let kept = truth.mv(&(0, 0), solution.best_move().unwrap());
        assert_eq!(sign(kept), sign(truth.position(&(0, 0))));
    }
}

#[test]
fn a_stopped_solver_gives_true_bounds_and_leaves_a_sound_table() {
    let state = Referee::new(Connect4::<Custom<u128>>::sized(6, 4).unwrap());
    let mut solver = Solver::new();
    for nodes in 0..100 {
        let solution = solver.solve(&state, &Limits::none().nodes(nodes)).unwrap();
        assert!(solution.nodes <= nodes && solution.best_move().is_some());
        assert!(solution.lower() <= Score::Loss(24) && Score::Loss(24) <= solution.upper());
    }
    assert_eq!(solver.solve(&state, &Limits::none()).unwrap().score(), Some(Score::Loss(24)));

    let huge = Referee::new(Connect4::<Custom<u128>>::sized(9, 9).unwrap());
    let limits = Limits::none().time(Duration::from_millis(30));
    assert_eq!(solver.threads(2).solve(&huge, &limits).unwrap().result(), None);
}

/// Take one to three stones and win with the last; or pass, if the rules allow it.
struct Nim {
    may_pass: bool,
}

impl Game for Nim {
    type Position = (u32, Player);
    type Move = u32;

    fn start(&self) -> (u32, Player) {
        (0, Player::First)
    }
    fn to_move(&self, position: &(u32, Player)) -> Player {
        position.1
    }
    fn moves(&self, position: &(u32, Player), out: &mut MoveList<u32>) {
        out.extend(u32::from(!self.may_pass)..=position.0.min(3));
    }
    fn play(&self, position: &(u32, Player), taken: u32) -> (u32, Player) {
        (position.0 - taken, position.1.opponent())
    }
    fn outcome(&self, position: &(u32, Player)) -> Option<Outcome> {
        (position.0 == 0).then_some(Outcome::Win(position.1.opponent()))
    }
}

fn solve_nim(stones: u32, may_pass: bool) -> Result<Option<Score>, SolveError> {
    let state = Referee::at(Nim { may_pass }, (stones, Player::First));
    Ok(Solver::new().solve(&state, &Limits::none())?.score())
}

#[test]
fn long_games_are_solved_up_to_the_limit_and_refused_past_it() {
    assert_eq!(solve_nim(2001, false), Ok(Some(Score::Win(1001))));
    let state = Referee::at(Nim { may_pass: false }, (2000, Player::First));
    let in_a_team = Solver::new().threads(3).solve(&state, &Limits::none());
    assert_eq!(in_a_team.unwrap().score(), Some(Score::Loss(1000)));
    assert_eq!(solve_nim(4_000_000_000, false), Err(SolveError::TooLong(100_000)));
}

#[test]
fn the_work_on_a_long_narrow_game_grows_with_its_positions() {
    for (stones, most_nodes) in [(301, 3 * 301), (3001, 3 * 3001), (30_001, 10 * 30_001)] {
        let state = Referee::at(Nim { may_pass: false }, (stones, Player::First));
        let solution = Solver::new().solve(&state, &Limits::none()).unwrap();
        assert_eq!(solution.score(), Some(Score::Win(stones / 2 + 1)));
        assert!(solution.nodes < most_nodes, "{} nodes for {stones} stones", solution.nodes);
    }
}

#[test]
fn a_game_with_cycles_is_solved_outright_or_gets_a_reason() {
    assert_eq!(solve_nim(3, true), Ok(Some(Score::Win(1))));
    assert_eq!(solve_nim(9, true), Ok(Some(Score::Value(0.0))));
    let large = Referee::at(Nim { may_pass: true }, (50_000, Player::First));
    let refused = Solver::new().hash(1).solve(&large, &Limits::none());
    assert!(matches!(refused, Err(SolveError::Cycle { .. })), "{refused:?}");
}
