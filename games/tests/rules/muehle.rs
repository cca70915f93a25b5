use std::collections::HashSet;

use plywise::{Definition, Game, Outcome, Player};
use plywise_games::muehle::Muehle;

use crate::support::*;

const FOUR_EACH: &str = "w a1,b6,c3,e5 c5,d3,f2,g7 0 0";
const SHUFFLE: &str = "a1-d1 g7-d7 d1-a1 d7-g7";

fn standard() -> Definition<Muehle> {
    Muehle::new().definition()
}

#[test]
fn perft_figures() {
    let cases: [(bool, &str, &[u64]); 9] = [
        (true, "start", &[24, 552, 12144, 255024, 5140800]),
        (true, "w a4,a7,d1,g1 b2,d5,e3,f6 5 5", &[21, 327, 7120, 113176]),
        (false, "w a4,a7,d1,g1 b2,d5,e3,f6 5 5", &[19, 289, 5398, 85336]),
        (true, "w a4,a7,d1,g1 b2,b4,b6,d2,d5,f2 3 3", &[18, 265, 3552, 48616]),
        (true, "w a4,a7,d1,g1 b2,c5,d2,d5,e5,f2 3 3", &[19, 259, 4068, 54472]),
        (true, "b b2,d5,e3,f6 a4,a7,c4,d1,f4,g1 0 1", &[22, 257, 4187, 108763]),
        (true, "w a4,a7,d1,g1 d5 4 4", &[19, 343, 5986, 101662]),
        (true, "w a1,b2,d1,e4,f2,g1 a7,b4,c4,d5,d7,f6 0 0", &[14, 207, 2462, 29901, 336869]),
        (true, "w a1,d1,f6 b2,c5,d2,d5,e4,f4 0 0", &[50, 676, 19725, 249994]),
    ];
    for (double, position, counts) in cases {
        assert_perft(&Muehle::new().double_removal(double).definition(), position, counts);
    }
}

#[test]
fn a_mill_is_tried_before_a_block_and_that_before_a_double_threat() {
    let state = after(&standard(), "w a1,d7,f2,f4 b2,b4,d3,e5 5 5", "");
    let priority = |text: &str| {
        let mv = state.legal_moves().into_iter().find(|mv| mv.to_string() == text).unwrap();
        state.game().move_priority(state.position(), mv)
    };
    let ranked = ["f6xb4", "f6xe5", "b6", "a7", "c3"].map(priority);
    assert!(ranked.is_sorted_by(|one, two| one > two), "{ranked:?}");
}

#[test]
fn stones_in_a_mill_are_safe_while_others_are_in_none() {
    assert_eq!(legal(&after(&standard(), "w a7,d7 a1,b2,d1,g1 5 5", ""), "g7"), "g7xb2");
}

#[test]
fn any_stone_may_be_removed_when_all_are_in_mills() {
    let state = after(&standard(), "start", "a7 a1 d7 d1 b6 g1xb6");
    assert_eq!(legal(&state, "g7"), "g7xa1 g7xd1 g7xg1");
}

#[test]
fn protection_is_worked_out_again_between_two_removals() {
    let state = after(&standard(), "w a4,a7,d1,g1 b2,b4,b6,d5 3 3", "");
    assert_eq!(legal(&state, "a1"), "a1xb2xd5 a1xb4xd5 a1xb6xd5");
}

#[test]
fn only_the_stones_that_are_there_are_removed() {
    assert_eq!(legal(&after(&standard(), "w a4,a7,d1,g1 d5 4 4", ""), "a1"), "a1xd5");
    let state = after(&standard(), "w a4,a7 - 4 4", "b2 d5 a1xd5 d5 b4 e5 b6xd5");
    assert_eq!(state.plies_before_draw(), Some(60));
}

#[test]
fn a_mill_with_nothing_to_remove_still_resets_the_move_limit() {
    assert_eq!(after(&standard(), "w a4,a7 - 4 4", "a1").plies_before_draw(), Some(60));
    assert_eq!(after(&standard(), "w a4,a7 - 4 4", "b2").plies_before_draw(), Some(59));
}

#[test]
fn three_stones_fly_unless_that_is_switched_off() {
    let position = "w a1,d2,f6 b4,d5,g7 0 0";
    assert_eq!(after(&standard(), position, "").legal_moves().len(), 54);
    let grounded = Muehle::new().flying(false).definition();
    assert_eq!(legal(&after(&grounded, position, ""), "a1"), "a1-a4 a1-d1");
    assert_eq!(grounded.name(), "muehle:flying=off");
}

#[test]
fn a_blocked_player_loses_right_after_placing() {
    let state =
        after(&standard(), "start", "a4 a1 a7 b6 b2 c4 b4 d3 d1 d6 d2 e3 d7 f2 g1 f4 g4 g7");
    assert_eq!(state.outcome(), Some(Outcome::Win(Player::Second)));
}

#[test]
fn two_stones_lose_even_while_placing() {
    let state = after(&standard(), "w a1,d1 b2,d5 1 1", "g1xb2");
    assert_eq!(state.outcome(), Some(Outcome::Win(Player::First)));
}

#[test]
fn sixty_plies_without_a_mill_are_a_draw() {
    assert_eq!(outcome_of_shuffling(&standard(), FOUR_EACH, SHUFFLE, 59), None);
    assert_eq!(outcome_of_shuffling(&standard(), FOUR_EACH, SHUFFLE, 60), Some(Outcome::Draw));
    let endless = Muehle::new().move_limit(0).definition();
    assert_eq!(outcome_of_shuffling(&endless, FOUR_EACH, SHUFFLE, 60), None);
}

#[test]
fn repetition_is_an_option() {
    let game = Muehle::new().repetition(3).definition();
    assert_eq!(outcome_of_shuffling(&game, FOUR_EACH, SHUFFLE, 7), None);
    assert_eq!(outcome_of_shuffling(&game, FOUR_EACH, SHUFFLE, 8), Some(Outcome::Draw));
}

#[test]
fn sixteen_symmetries_keep_the_number_of_moves() {
    let state = after(&standard(), "w a1,b2,d1,e4,f2,g1 a7,b4,c4,d5,d7,f6 0 0", "");
    let mut images = vec![*state.position()];
    state.game().symmetries(state.position(), &mut images);
    assert_eq!(images.iter().collect::<HashSet<_>>().len(), 16);
    assert!(images.iter().all(|image| state.game().count_moves(image) == 14));
}

#[test]
fn removals_are_read_in_either_order_and_written_sorted() {
    let state = after(&standard(), "w a4,a7,d1,g1 b2,d5,e3 5 5", "A1xD5xB2");
    assert_eq!(state.history()[0].to_string(), "a1xb2xd5");
}

#[test]
fn sanmill_positions_are_read() {
    let game = standard();
    let state = after(&game, "O*******/*@******/*******O b p p 2 7 1 8 0 0 -1 -1 0 0 1", "");
    assert_eq!(game.write_position(&state), "b a7,d5 f6 7 8");
}

#[test]
fn refusals_name_the_cause() {
    assert_positions_refused(
        &standard(),
        &[
            ("w a1 a1 8 8", "stone on a1"),
            ("w a1,a1 - 7 9", "a1 is listed twice"),
            ("w d4 - 8 9", "point 'd4'"),
            ("w a1 - 9 9", "owns only 9"),
            ("w - - 9 99999999999", "in hand cannot be"),
            ("w a1 b2 0 0", "both players have fewer"),
            ("x - - 9 9", "mover 'x'"),
            ("w - -", "expected the mover"),
            ("OOO*****/@*******/******** w p r 3 6 1 7", "middle of a turn"),
            ("O/*/* w p p 1 8 0 9", "three rings"),
        ],
    );
    let mill = "w a7,d7 a1,b2,d1,e4,g1 5 4";
    assert_moves_refused(
        &standard(),
        &[
            ("start", "d4", "point 'd4'"),
            ("start", "aéb", "point 'aéb'"),
            (mill, "g7", "g7xb2"),
            (mill, "g7xa1", "in a mill is safe"),
            (mill, "g7xb2xe4", "one stone only"),
            (mill, "g7xf6", "f6 holds no enemy"),
            (mill, "g4xb2", "closes no mill"),
            (mill, "a7-a4", "must place"),
            (FOUR_EACH, "a1-g1", "not next to"),
            (FOUR_EACH, "g1", "no stone in hand"),
        ],
    );
}

#[test]
fn classic_counts_stones_and_three_for_a_mill() {
    assert_eq!(evaluate(&standard(), "classic", "b a1,a4,a7,b4,c4 d5 4 4"), 5 - (9 + 6));
}

#[test]
fn tuned_prefers_a_running_mill_to_scattered_stones() {
    let running = evaluate(&standard(), "tuned", "b a1,a7,b2,d1,e5,f2,g1 b6,c4,c5,d7,e4,f6,g7 0 0");
    let scattered =
        evaluate(&standard(), "tuned", "b a1,a7,b2,c3,e5,f2,g1 b6,c4,c5,d7,e4,f6,g7 0 0");
    assert!(running + 50 < scattered, "{running} {scattered}");
}

#[test]
fn the_view_shows_mills_and_why_the_game_ended() {
    let board = board(&standard(), "b a1,d1,g1 b2,d5 0 0");
    let names: Vec<_> = board.highlights[0].iter().map(|&at| &board.points[at].name).collect();
    assert_eq!(names, ["g1", "d1", "a1"]);
    assert_eq!(board.lines.len(), 32);
    assert_eq!(board.ending.as_deref(), Some("Black has fewer than three stones"));
}
