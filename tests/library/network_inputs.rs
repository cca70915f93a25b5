//! What each bundled game shows a network. Saved networks depend on every number.

use plywise::{Definition, Game};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;
use plywise_games::tictactoe::TicTacToe;

use crate::support::state;

/// The features, and the places of the raw inputs that are not zero.
fn seen<G: Game>(definition: &Definition<G>, position: &str) -> (Vec<f32>, Vec<usize>) {
    let [features, raw] = ["features", "raw"].map(|name| {
        let (inputs, game) = (definition.inputs(name).unwrap(), definition.game());
        let mut numbers = vec![0.0; inputs.shape(game).size()];
        inputs.write(game, state(definition, position, "").position(), &mut numbers);
        numbers
    });
    (features, (0..raw.len()).filter(|&place| raw[place] != 0.0).collect())
}

#[test]
fn connect4_counts_lines_and_threats() {
    // X holds columns 2 to 4 of the bottom row, O lies on top of two of them, and O is to move.
    let (features, raw) = seen(&Connect4::new().definition(), "22334");
    assert_eq!(raw, [3, 5, 7, 16, 18]);
    let (mover, opponent) = (&features[..15], &features[15..30]);
    assert_eq!(mover[..8], [0.0; 8]);
    assert_eq!(mover[9..], [2.0 / 8.0, 0.0, 1.0 / 4.0, 2.0 / 4.0, 0.0, 0.0]);
    assert_eq!(opponent[..8], [0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(opponent[9..], [1.0 / 8.0, 2.0 / 4.0, 2.0 / 4.0, 0.0, 0.0, 1.0 / 4.0]);
    assert_eq!(features[30..], [0.0, 5.0 / 42.0]);
}

#[test]
fn muehle_counts_stones_mills_and_room() {
    let (features, raw) = seen(&Muehle::new().definition(), "b a1,d1,g1 d5,d6 6 6");
    assert_eq!(raw, [1, 7, 13, 48, 49, 62, 76]);
    let hand = 6.0 / 9.0;
    assert_eq!(features[..12], [0.0, 1.0, hand, 0.0, 0.0, 0.5, 1.0, 0.0, 0.0, 0.625, 0.0, 0.25]);
    assert_eq!(features[12..], [0.0, 1.5, hand, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.375, 0.0, 0.0]);
}

#[test]
fn checkers_looks_the_same_to_both_sides() {
    let definition = Checkers::new().definition();
    let (features, raw) = seen(&definition, "B:W18,K5:B1,14");
    assert_eq!((features.clone(), raw.clone()), seen(&definition, "W:W32,19:B15,K28"));
    assert_eq!(raw, [4, 35, 104, 142]);
    assert_eq!(features[..10], [0.0, 0.5, 0.0, 1.0, 0.0, 0.25, 0.25, 0.0, 0.25, 0.0]);
    assert_eq!(features[10..], [0.0, 0.25, 0.25, 1.0, 0.0, 0.25, 0.0, 0.0, 0.25, 0.0]);
}

#[test]
fn tictactoe_counts_lines_and_swaps() {
    let definition = TicTacToe::new().swaps(1).definition();
    let (features, _) = seen(&definition, "OO./.X./... X 1 0");
    assert_eq!(features[..8], [0.0, 0.0, 0.0, 0.5, 1.0, 0.0, 0.25, 0.0]);
    assert_eq!(features[8..], [0.0, 1.0, 0.0, 0.25, 0.0, 0.5, 0.5, 1.0]);
    assert_eq!(seen(&definition, "OO./.X./... X 0 0").1, [16, 25, 29]);
}
