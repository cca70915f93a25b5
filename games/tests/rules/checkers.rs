use plywise::{Definition, Outcome, Player};
use plywise_games::checkers::Checkers;

use crate::support::*;

const TWO_KINGS: &str = "W:WK29:BK4";
const SHUFFLE: &str = "29-25 4-8 25-29 8-4";

fn standard() -> Definition<Checkers> {
    Checkers::new().definition()
}

fn legal_in(position: &str) -> String {
    legal(&after(&standard(), position, ""), "")
}

#[test]
fn perft_figures() {
    // Aart Bik's counts, OEIS A133046.
    assert_perft(&standard(), "start", &[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680]);
    assert_perft(&Checkers::new().compulsory_captures(false).definition(), "start", &[7, 49, 379]);
}

#[test]
fn crowning_ends_the_turn() {
    assert_eq!(legal_in("W:W11:B6,7"), "11x2");
    assert_eq!(legal_in("W:WK11:B6,7"), "11x2x9");
    assert!(after(&standard(), "W:W11:B6,7", "11x2").position().is_king(2));
}

#[test]
fn a_king_may_end_where_it_began() {
    let (game, position) = (standard(), "W:WK30:B17,18,25,26");
    assert_eq!(legal_in(position), "30x21x14x23x30 30x23x14x21x30");
    assert_eq!(game.write_position(&after(&game, position, "30x21x14x23x30")), "B:WK30:B");
}

#[test]
fn the_longest_capture_takes_nine_pieces() {
    let state = after(&standard(), "W:WK4:B8,7,6,14,15,16,22,23,24", "");
    assert_eq!(state.legal_moves().iter().map(|mv| mv.captures()).max(), Some(9));
}

#[test]
fn men_do_not_capture_backwards() {
    assert_eq!(legal_in("W:W15:B18"), "15-10 15-11");
}

#[test]
fn an_optional_capture_still_runs_to_its_end() {
    let game = Checkers::new().compulsory_captures(false).definition();
    assert_eq!(legal(&after(&game, "W:W22:B10,18", ""), ""), "22-17 22x15x6");
}

#[test]
fn a_player_who_cannot_move_loses() {
    for position in ["B:W18:B", "B:W32:B28"] {
        assert_eq!(after(&standard(), position, "").outcome(), Some(Outcome::Win(Player::Second)));
    }
}

#[test]
fn the_third_occurrence_is_a_draw() {
    assert_eq!(outcome_of_shuffling(&standard(), TWO_KINGS, SHUFFLE, 7), None);
    assert_eq!(outcome_of_shuffling(&standard(), TWO_KINGS, SHUFFLE, 8), Some(Outcome::Draw));
}

#[test]
fn eighty_plies_of_king_steps_are_a_draw() {
    let game = Checkers::new().repetition(0).definition();
    assert_eq!(outcome_of_shuffling(&game, TWO_KINGS, SHUFFLE, 79), None);
    assert_eq!(outcome_of_shuffling(&game, TWO_KINGS, SHUFFLE, 80), Some(Outcome::Draw));
    assert_eq!(after(&game, "W:WK29:B1", "29-25 1-5").plies_before_draw(), Some(80));
}

#[test]
fn positions_are_read_as_people_write_them() {
    let game = standard();
    for text in ["w:b1-3,k20:w30,K9.", " W : WK9, 30 : B3,2,1,K20 ", "W:WK9,30:B1–3,K20"] {
        assert_eq!(game.write_position(&after(&game, text, "")), "W:WK9,30:B1,2,3,K20");
    }
    assert_eq!(game.write_position(&after(&game, "B:W1:B32", "")), "B:WK1:BK32");
}

#[test]
fn moves_are_read_as_people_write_them() {
    let game = standard();
    for (position, text, mv) in [
        ("start", "11x15", "11-15"),
        ("start", "F6-e5", "11-15"),
        ("start", "f6e5", "11-15"),
        ("W:W22:B10,18", "22x6", "22x15x6"),
        ("W:W22:B10,18", "22-6", "22x15x6"),
        ("W:W27:B15,16,23,24", "27-20-11", "27x20x11"),
    ] {
        assert_eq!(game.read_move(&after(&game, position, ""), text).unwrap().to_string(), mv);
    }
}

#[test]
fn refusals_name_the_cause() {
    assert_positions_refused(
        &standard(),
        &[
            ("W:W33:B1", "'33' is no square"),
            ("W:W0:B1", "'0' is no square"),
            ("W:W9:B9", "piece on 9"),
            ("W:W9,K9:B1", "9 is listed twice"),
            ("W:W12-9:B1", "backwards"),
            ("W:W9:W10", "one with B"),
            ("W:W:B", "empty"),
            ("W:W9", "expected the mover"),
        ],
    );
    assert_moves_refused(
        &standard(),
        &[
            ("W:W27:B15,16,23,24", "27x11", "27x18x11"),
            ("W:W27:B15,16,23,24", "27x11", "27x20x11"),
            ("W:W22:B10,18", "22x15", "run to its end"),
            ("W:W22:B10,18", "22-17", "must capture"),
            ("start", "22-18", "Black has no piece on 22"),
            ("start", "11", "two squares"),
        ],
    );
}

#[test]
fn classic_counts_pieces_kings_the_centre_and_an_open_capture() {
    assert_eq!(evaluate(&standard(), "classic", "W:WK18,30:B1"), 1000 + 200 + 100);
    assert_eq!(evaluate(&standard(), "classic", "B:W18,30:B14"), -1000 + 5000);
}

#[test]
fn tuned_judges_both_colours_alike() {
    let black = evaluate(&standard(), "tuned", "B:W21,30,K7:B1,3,14,22,K19");
    assert_eq!(black, evaluate(&standard(), "tuned", "W:B12,3,K26:W32,30,19,11,K14"));
    assert!(black > 150, "{black}");
}

#[test]
fn the_view_says_why_the_game_ended() {
    assert_eq!(board(&standard(), "B:W32:B28").ending.as_deref(), Some("Black cannot move"));
}
