//! Network inputs that are made from a view, and runs that suit a game's size.

use std::collections::HashSet;

use plywise::learn::{Evolution, EvolutionSettings, Model, SelfPlay, Shape as Size};
use plywise::learn::{Training, TrainingSettings};
use plywise::plugin::view::{Board, Counter, Piece, Point, Region, Shape, Side, Surface, Tint};
use plywise::{Definition, Game, MoveList, Outcome, Player, Stop};
use plywise_array_games::dots_and_boxes::DotsAndBoxes;
use plywise_array_games::hex::Hex;
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;
use plywise_games::pig::Pig;

/// Counts up to this number, with no change of turn.
struct Count(usize);

impl Game for Count {
    type Position = usize;
    type Move = u8;

    fn start(&self) -> usize {
        0
    }
    fn to_move(&self, _: &usize) -> Player {
        Player::First
    }
    fn moves(&self, _: &usize, out: &mut MoveList<u8>) {
        out.push(1);
    }
    fn play(&self, count: &usize, _: u8) -> usize {
        count + 1
    }
    fn outcome(&self, &count: &usize) -> Option<Outcome> {
        (count == self.0).then_some(Outcome::Win(Player::First))
    }
}

fn piece(owner: Player, shape: Shape) -> Option<Piece> {
    Point::new("", 0, 0).with_piece(owner, shape).piece
}

/// Each makes the board differ from all others in one thing.
const CHANGES: &[fn(&mut Board)] = &[
    |_| {},
    |board| board.points[0].piece = piece(Player::First, Shape::Disc),
    |board| board.points[0].piece = piece(Player::Second, Shape::Disc),
    |board| board.points[0].piece = piece(Player::First, Shape::King),
    |board| board.points[0].piece = piece(Player::First, Shape::Cross),
    |board| board.points[0].piece = piece(Player::First, Shape::Nought),
    |board| board.points[0].text = Some("0".into()),
    |board| board.points[0].text = Some("2".into()),
    |board| board.points[0].text = Some("3".into()),
    |board| board.points[0].text = Some("N".into()),
    |board| board.points[0].text = Some("Q".into()),
    |board| board.points[0].tint = Some(Tint::Gold),
    |board| board.points[0].tint = Some(Tint::Grey),
    |board| board.points[0].tint = Some(Tint::Player(Player::Second)),
    |board| board.points[4].tint = Some(Tint::Grey),
    |board| board.points[4].tint = Some(Tint::Player(Player::Second)),
    |board| board.points[4].piece = piece(Player::First, Shape::Disc),
    |board| board.lines.push([0, 1]),
    |board| board.lines.push([3, 2]),
    |board| board.lines.push([1, 2]),
    |board| board.regions.push(Region::new(0..4, Some(Tint::Player(Player::Second)))),
    |board| board.highlights.push(vec![0, 1]),
    |board| board.goals[1].push(Side::Left),
    |board| board.counters[0].values = [1, 0],
    |board| board.counters[0].values = [0, 1],
    |board| board.counters[0].values = [0, 90],
    |board| board.dice.push(0),
    |board| board.dice.push(3),
    |board| board.dice.push(12),
    |board| board.dice.push(20),
];

#[test]
fn a_network_tells_apart_all_that_a_board_shows() {
    for surface in [Surface::Lines, Surface::Cells] {
        let game = Definition::new("count", Count(CHANGES.len() - 1)).with_board(move |_, &at| {
            let mut board = Board::grid(surface, 2, 2, |_, _| None);
            board.points.push(Point::edge("a1-b1", [0, 1]));
            board.counters.push(Counter::new("score", [0, 0]));
            CHANGES[at](&mut board);
            board
        });
        for layers in ["none", "conv1x4"] {
            let blank = Model::new(&game, "raw", &layers.parse().unwrap()).unwrap();
            let mut network = blank.network().clone();
            (1..).zip(network.weights_mut()).for_each(|(at, it)| *it = (at as f32).sqrt());
            let file = blank.with_network(network).to_json();
            let player = Model::from_json(&file).unwrap().player(&game).unwrap();
            let values = (0..CHANGES.len()).map(|at| player.value(game.game(), &at).to_bits());
            assert_eq!(values.collect::<HashSet<_>>().len(), CHANGES.len(), "{surface:?} {layers}");
        }
    }
}

fn size<G: Game>(definition: &Definition<G>, layers: &str) -> Size {
    Model::new(definition, "raw", &layers.parse().unwrap()).unwrap().network().shape()
}

#[test]
fn no_input_is_padding() {
    let hex = Hex { size: 3 }.definition();
    assert_eq!((size(&hex, "none"), size(&hex, "conv3x1")), (Size::flat(19), Size::grid(3, 3, 3)));
    // The lines, then for both players the boxes and their count, and whose turn it is.
    assert_eq!(size(&DotsAndBoxes.definition(), "none"), Size::flat(40 + 2 * 16 + 2 + 1));
}

/// A heap that is drawn as a number, beside a stone and a counter.
fn heap() -> Definition<Count> {
    Definition::new("heap", Count(5)).with_board(|_, &count| {
        let mut board = Board::grid(Surface::Cells, 1, 1, |_, _| Some(Player::Second));
        board.points[0].text = Some(count.to_string());
        board.counters.push(Counter::new("held", [16, 24]));
        board
    })
}

const WEIGHTS: &str = "[0.5,1,2,4,8,16,32,64,128,256]";

#[test]
fn a_network_of_format_1_gives_what_it_gave() {
    let file = format!(
        r#"{{"format":"plywise-network","version":1,"game":"heap","board":[1,1],"inputs":"raw",
        "shape":{{"rows":1,"columns":1,"channels":9}},"layers":"none","weights":{WEIGHTS}}}"#
    );
    let model = Model::from_json(&file).unwrap();
    let expected = 0.5 + 2.0 + 16.0 * 4.0 / 8.0 + 128.0 * 16.0 / 8.0 + 256.0 * 24.0 / 8.0;
    assert_eq!(model.player(&heap()).unwrap().value(&Count(5), &4), expected);
    assert!(model.to_json().contains(r#""version":1"#));
}

#[test]
fn a_network_of_format_2_sees_a_grid_as_it_did() {
    let (hex, file) = (Hex { size: 3 }.definition(), include_str!("released/hex-2.json"));
    let (model, mut state) = (Model::from_json(file).unwrap(), hex.start());
    let values = ["b1", "c2", "a3"].map(|mv| {
        hex.play_moves(&mut state, mv).unwrap();
        model.player(&hex).unwrap().value(hex.game(), state.position())
    });
    assert_eq!((values, model.to_json()), ([29.546875, 9.203125, 34.1875], file.to_owned()));
}

#[test]
fn checkpoints_of_either_format_go_on_with_their_own_inputs() {
    let evolution = |definition: &Definition<Count>| {
        let mut settings = EvolutionSettings::default();
        (settings.population, settings.games) = (4, 2);
        Evolution::new(definition, settings).unwrap()
    };
    let training = |definition: &Definition<Count>| {
        let mut settings = TrainingSettings::default();
        (settings.positions, settings.layers) = (100, "none".parse().unwrap());
        Training::new(SelfPlay::new(definition), settings).unwrap()
    };
    // With inputs of its own that are those of format 1, a game writes that format.
    for (writer, version) in [(heap().with_inputs("raw", Format1), 1), (heap(), 2)] {
        let (mut whole, mut resumed, go) = (evolution(&writer), evolution(&heap()), Stop::new());
        whole.step(&go).unwrap();
        assert!(whole.checkpoint().contains(&format!(r#""version":{version}"#)));
        resumed.resume(&whole.checkpoint()).unwrap();
        assert_eq!(
            (whole.step(&go), whole.checkpoint()),
            (resumed.step(&go), resumed.checkpoint())
        );

        let (mut whole, mut resumed) = (training(&writer), training(&heap()));
        whole.step(&go).unwrap();
        resumed.resume(&whole.checkpoint()).unwrap();
        assert_eq!(
            (whole.step(&go), whole.checkpoint()),
            (resumed.step(&go), resumed.checkpoint())
        );
    }
}

struct Format1;

impl plywise::learn::Inputs<Count> for Format1 {
    fn shape(&self, _: &Count) -> Size {
        Size::flat(9)
    }
    fn write(&self, _: &Count, &count: &usize, out: &mut [f32]) {
        out.copy_from_slice(&[0.0, 1.0, 0.0, 0.0, count as f32 / 8.0, 0.0, 0.0, 2.0, 3.0]);
    }
}

fn run_sizes<G: Game>(definition: &Definition<G>) -> ([usize; 2], [usize; 3]) {
    let evolution = EvolutionSettings::default().size_for(definition, 80);
    (TrainingSettings::default().size_for(definition), evolution)
}

#[test]
fn only_wide_games_get_smaller_runs() {
    let usual = ([100, 120_000], [80, 64, 96]);
    assert_eq!(run_sizes(&Muehle::new().definition()), usual);
    assert_eq!(run_sizes(&Checkers::new().definition()), usual);
    assert_eq!(run_sizes(&Connect4::new().definition()), usual);
    assert_eq!(run_sizes(&Pig::new().definition()), usual);
    let ([epochs, positions], evolution) = run_sizes(&Hex { size: 11 }.definition());
    assert!((200_000..1_000_000).contains(&(epochs * positions)), "{epochs} of {positions}");
    assert!(evolution.iter().product::<usize>() < 5000, "{evolution:?}");
}
