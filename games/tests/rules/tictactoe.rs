use plywise::{Definition, Outcome, Player};
use plywise_games::tictactoe::TicTacToe;

use crate::support::*;

fn with_swaps(swaps: u8) -> Definition<TicTacToe> {
    TicTacToe::new().swaps(swaps).definition()
}

#[test]
fn perft_figures() {
    let plain = [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0];
    assert_perft(&with_swaps(0), "start", &plain);
    assert_perft(&with_swaps(1), "start", &[9, 81, 657, 5256, 37224, 230208, 1203264]);
}

#[test]
fn a_swap_may_not_complete_a_line() {
    let state = after(&with_swaps(1), "OOX/..X/... O 1 1", "");
    assert_eq!(legal(&state, "c"), "c1 c2s");
}

#[test]
fn a_swapped_cell_may_be_swapped_back() {
    let game = with_swaps(1);
    assert_eq!(game.write_position(&after(&game, "start", "b2 b2s b2s")), ".../.O./... X 0 0");
}

#[test]
fn a_full_board_is_a_draw_even_with_swaps_left() {
    assert_eq!(after(&with_swaps(1), "OXO/OXX/XO. O 1 1", "c1").outcome(), Some(Outcome::Draw));
}

#[test]
fn either_side_may_be_named_as_mover() {
    let state = after(&with_swaps(0), "xox/ox./.o. x 0 0", "a1");
    assert_eq!(state.outcome(), Some(Outcome::Win(Player::Second)));
}

#[test]
fn moves_are_read_as_column_and_row_from_the_top() {
    let game = with_swaps(1);
    let state = after(&game, "..X/.../... O 1 1", "");
    for (text, mv) in [("0 2", "a1"), ("1  0", "b3"), ("2 0 C", "c3s"), ("C3S", "c3s")] {
        assert_eq!(game.read_move(&state, text).unwrap().to_string(), mv);
    }
}

#[test]
fn refusals_name_the_cause() {
    assert_positions_refused(
        &with_swaps(0),
        &[
            ("OOO/XXX/... O 0 0", "both players"),
            ("..../../... O 0 0", "3 rows of 3"),
            ("é../.../... O 0 0", "mark 'é'"),
            (".../.../... Z 0 0", "mover 'Z'"),
            (".../.../... O 1 0", "each player 0"),
            ("", "expected rows"),
        ],
    );
    assert_moves_refused(
        &with_swaps(1),
        &[
            ("OOX/.../... O 1 1", "c3s", "complete a line"),
            ("OOX/.../... O 0 1", "c3s", "no swap left"),
            ("OOX/.../... O 1 1", "a1s", "no enemy mark"),
            ("OOX/.../... O 1 1", "c3", "taken"),
            ("start", "3 0", "from 0 to 2"),
        ],
    );
}

#[test]
fn classic_counts_blocks_pairs_and_the_centre() {
    assert_eq!(evaluate(&with_swaps(0), "classic", "XXO/.O./... O 0 0"), 50 + 10 + 1);
    assert_eq!(evaluate(&with_swaps(0), "classic", "XXO/.O./... X 0 0"), -61);
}

#[test]
fn the_view_highlights_the_winning_line() {
    let board = board(&with_swaps(0), "OXX/.O./..O X 0 0");
    let names: Vec<_> = board.highlights[0].iter().map(|&at| &board.points[at].name).collect();
    assert_eq!(names, ["a3", "b2", "c1"]);
    assert_eq!(board.ending.as_deref(), Some("three in a line"));
}
