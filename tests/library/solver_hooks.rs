use plywise::game::{Candidate, Worth};
use plywise::teach::Checker;
use plywise::{Definition, Game, MoveList, Outcome, Player};
use plywise_games::connect4::{Column, Connect4, Custom, FullBoard, Position};

type Rules = Connect4<Custom<u128>>;

#[derive(Clone, Copy, Debug)]
enum Plant {
    Nothing,
    KeyCutShort,
    WinTooSoon,
    DrawCalledAWin,
    NeverWinsSlowly,
    BestMoveLeftOut,
    NoCandidates,
    IllegalCandidate,
    BoundsOfTheOtherRule,
}

/// Connect 4 with one fault in its solver hooks.
struct Planted(Rules, Plant);

impl Game for Planted {
    type Position = Position<u128>;
    type Move = Column;

    fn start(&self) -> Self::Position {
        self.0.start()
    }
    fn to_move(&self, position: &Self::Position) -> Player {
        self.0.to_move(position)
    }
    fn moves(&self, position: &Self::Position, out: &mut MoveList<Column>) {
        self.0.moves(position, out);
    }
    fn play(&self, position: &Self::Position, mv: Column) -> Self::Position {
        self.0.play(position, mv)
    }
    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        self.0.outcome(position)
    }
    fn exact_key(&self, position: &Self::Position) -> Option<u128> {
        let key = self.0.exact_key(position)?;
        Some(if matches!(self.1, Plant::KeyCutShort) { key >> 2 } else { key })
    }
    fn candidates(&self, position: &Self::Position, out: &mut Vec<Candidate<Column>>) {
        match self.1 {
            Plant::NoCandidates => {}
            Plant::BoundsOfTheOtherRule => {
                self.0.full_board(FullBoard::Loss).candidates(position, out);
            }
            _ => self.0.candidates(position, out),
        }
        let mut first_moves = MoveList::new();
        self.0.moves(&self.start(), &mut first_moves);
        for one in out.iter_mut() {
            match self.1 {
                Plant::WinTooSoon if one.lower == Worth::win_in(7) => one.lower = Worth::win_in(5),
                Plant::DrawCalledAWin if one.lower == Worth::DRAW => one.lower = Worth::win_in(99),
                Plant::NeverWinsSlowly if one.upper == Worth::win_in(5) => one.upper = Worth::DRAW,
                _ => {}
            }
        }
        match self.1 {
            Plant::BestMoveLeftOut => out.truncate(2),
            Plant::IllegalCandidate => out.push(Candidate::new(first_moves[0], 0)),
            _ => {}
        }
    }
}

fn check(rules: Rules, plant: Plant, positions: usize) -> Result<(), String> {
    let definition = Definition::new("planted", Planted(rules, plant));
    let checked = Checker::new().positions(positions).check(&definition);
    checked.map(drop).map_err(|fault| format!("{}: {}", fault.topic, fault.message))
}

#[test]
fn connect4_hooks_hold_on_small_and_wide_boards_under_both_rules() {
    for (width, height) in [(4, 4), (5, 4), (4, 5), (5, 5), (4, 6), (7, 6), (9, 7)] {
        for rule in [FullBoard::Draw, FullBoard::Loss] {
            let rules = Rules::sized(width, height).unwrap().full_board(rule);
            assert_eq!(check(rules, Plant::Nothing, 2000), Ok(()), "{rules:?}");
        }
    }
}

#[test]
fn each_planted_fault_is_found_and_its_hook_named() {
    for (plant, words) in [
        (Plant::KeyCutShort, "solver: exact_key gives"),
        (Plant::WinTooSoon, "at least a win in 5"),
        (Plant::DrawCalledAWin, "at least a win in 99"),
        (Plant::NeverWinsSlowly, "at most a draw"),
        (Plant::BestMoveLeftOut, "leaves out every best move"),
        (Plant::NoCandidates, "at least one move"),
        (Plant::IllegalCandidate, "not legal"),
        (Plant::BoundsOfTheOtherRule, "brute force finds draw"),
    ] {
        let fault = check(Rules::sized(5, 4).unwrap(), plant, 2000).expect_err(words);
        assert!(fault.contains(words), "{plant:?}: {fault}");
    }
}
