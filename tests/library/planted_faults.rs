//! The rule checker finds each fault that is planted in a small game, by the shortest way.

use plywise::game::{DrawRules, Noise, Progress};
use plywise::plugin::view::{Board, Click, Point, Surface};
use plywise::plugin::{Notation, View};
use plywise::teach::Checker;
use plywise::{Definition, Game, InputError, MoveList, Outcome, Player, Stop};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Plant {
    Nothing,
    DeadEnd,
    MoveTwice,
    Panic,
    PayoffForTheLoser,
    KeyWithoutMover,
    WaitIsIrreversible,
    FalseSymmetry,
    Miscount,
    FalseWin,
    SafeMoveDropped,
    IllegalNoise,
    NotationWithoutMover,
    SameClicks,
    LateDeadEnd,
}

/// Take up to two of 60 stones, or wait; the last stone wins.
#[derive(Clone, Copy)]
struct Pile(Plant);

type State = (u8, Player);

impl Game for Pile {
    type Position = State;
    type Move = u8;

    fn start(&self) -> State {
        (60, Player::First)
    }

    fn to_move(&self, &(_, mover): &State) -> Player {
        mover
    }

    fn moves(&self, &(stones, _): &State, out: &mut MoveList<u8>) {
        match (self.0, stones) {
            (Plant::DeadEnd, 55) | (Plant::LateDeadEnd, 20) => {}
            (Plant::MoveTwice, 56) => out.extend([1, 1]),
            _ => out.extend(0..=stones.min(2)),
        }
    }

    fn play(&self, &(stones, mover): &State, taken: u8) -> State {
        assert!(self.0 != Plant::Panic || stones != 58, "planted");
        (stones - taken, mover.opponent())
    }

    fn outcome(&self, &(stones, mover): &State) -> Option<Outcome> {
        (stones == 0).then_some(Outcome::Win(mover.opponent()))
    }

    fn payoff(&self, &(_, mover): &State) -> Option<f64> {
        (self.0 == Plant::PayoffForTheLoser).then_some([1.0, -1.0][mover.index()])
    }

    fn draw_rules(&self) -> DrawRules {
        DrawRules::NONE.repetition(4)
    }

    fn progress(&self, _: &State, taken: u8) -> Progress {
        let is_final = taken > 0 || self.0 == Plant::WaitIsIrreversible;
        if is_final { Progress::Irreversible } else { Progress::Reversible }
    }

    fn key(&self, &(stones, mover): &State) -> u64 {
        plywise::game::portable_hash(&(
            stones,
            self.0 != Plant::KeyWithoutMover && mover == Player::First,
        ))
    }

    fn symmetries(&self, &(stones, mover): &State, out: &mut Vec<State>) {
        out.extend((self.0 == Plant::FalseSymmetry).then_some((stones + 3, mover)));
    }

    fn count_moves(&self, state: &State) -> usize {
        let mut moves = MoveList::new();
        self.moves(state, &mut moves);
        moves.len() + usize::from(self.0 == Plant::Miscount && state.0 == 59)
    }

    fn noisy_moves(&self, _: &State, out: &mut MoveList<u8>) -> Noise {
        out.extend((self.0 == Plant::IllegalNoise).then_some(3));
        Noise::Optional
    }

    fn winning_move(&self, &(stones, _): &State) -> Option<u8> {
        (stones <= 2 + u8::from(self.0 == Plant::FalseWin)).then_some(stones.min(2))
    }

    fn safe_moves(&self, state: &State, out: &mut MoveList<u8>) {
        self.moves(state, out);
        let dangerous = 2 + u8::from(self.0 == Plant::SafeMoveDropped);
        out.retain(|&mut taken| taken == 0 || state.0 - taken > dangerous);
    }
}

impl Notation<Pile> for Pile {
    fn write_position(&self, _: &Pile, &(stones, mover): &State) -> String {
        let mover = if self.0 == Plant::NotationWithoutMover { 0 } else { mover.index() };
        format!("{mover}{stones}")
    }

    fn read_position(&self, _: &Pile, text: &str) -> Result<State, InputError> {
        Ok((text[1..].parse().unwrap(), Player::BOTH[usize::from(text.starts_with('1'))]))
    }
}

impl View<Pile> for Pile {
    fn board(&self, _: &Pile, _: &State) -> Board {
        let mut board = Board::new(Surface::Holes, 3, 1);
        board.points.extend((0..3).map(|column| Point::new(column.to_string(), column, 0)));
        board
    }

    fn clicks(&self, _: &Pile, _: &State, taken: u8) -> Vec<Click> {
        vec![Click::Put(if self.0 == Plant::SameClicks { 0 } else { taken.into() })]
    }
}

fn definition(plant: Plant) -> Definition<Pile> {
    Definition::new("pile", Pile(plant)).with_notation(Pile(plant)).with_view(Pile(plant))
}

#[test]
fn the_sound_game_passes() {
    let checked = Checker::new().positions(2000).check(&definition(Plant::Nothing)).unwrap();
    assert!(checked.finished_games > 10 && checked.topics.contains(&"notation"), "{checked:?}");
}

#[test]
fn each_fault_is_named_and_reached_by_a_short_way() {
    for (plant, topic, words, most_moves) in [
        (Plant::DeadEnd, "moves", "no move", 3),
        (Plant::MoveTwice, "moves", "twice", 2),
        (Plant::Panic, "moves", "planted", 1),
        (Plant::PayoffForTheLoser, "endings", "payoff", 45),
        (Plant::KeyWithoutMover, "keys", "same key", 1),
        (Plant::WaitIsIrreversible, "draw rules", "come again", 2),
        (Plant::FalseSymmetry, "symmetries", "image", 45),
        (Plant::Miscount, "speed hooks", "count_moves", 1),
        (Plant::FalseWin, "speed hooks", "does not win", 45),
        (Plant::SafeMoveDropped, "speed hooks", "safe_moves leaves out", 45),
        (Plant::IllegalNoise, "speed hooks", "not legal", 0),
        (Plant::NotationWithoutMover, "notation", "another position", 1),
        (Plant::SameClicks, "view", "clicks", 0),
    ] {
        let fault = Checker::new().positions(2000).check(&definition(plant)).unwrap_err();
        assert!(fault.message.contains(words), "{plant:?}: {fault}");
        assert!(fault.topic == topic && fault.moves.len() <= most_moves, "{plant:?}: {fault}");
    }
}

#[test]
fn needless_moves_are_left_out_of_the_way_to_a_late_fault() {
    let fault = Checker::new().positions(2000).check(&definition(Plant::LateDeadEnd)).unwrap_err();
    assert!(
        fault.position.starts_with("(20,") && !fault.moves.contains(&"0".to_owned()),
        "{fault}"
    );
}

#[test]
fn a_stopped_check_claims_only_what_it_covered() {
    let stop = Stop::new();
    stop.raise();
    let checked = Checker::new().stop(stop).check(&definition(Plant::LateDeadEnd)).unwrap();
    assert_eq!((checked.positions, checked.finished_games), (0, 0));
}
