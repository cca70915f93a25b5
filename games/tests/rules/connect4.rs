use plywise::game::{Counting, perft};
use plywise::plugin::view::Click;
use plywise::plugin::{Host, Spec};
use plywise::{Definition, Evaluator, Game, Outcome, Player, Random, Referee, Stop};
use plywise_games::connect4::{Classic, Connect4, Custom, FullBoard, Size, family};

fn sized(width: u32, height: u32) -> Connect4<Custom<u128>> {
    Connect4::sized(width, height).unwrap()
}

fn refusal(text: &str) -> String {
    Connect4::new().definition().read_position(text).unwrap_err().to_string()
}

#[test]
fn perft_matches_the_published_counts() {
    fn count<G: Game>(game: &G, depth: u32) -> u64 {
        perft(game, &game.start(), depth, Counting::Bulk, &Stop::new()).unwrap()
    }
    assert_eq!(count(&Connect4::new(), 7), 823_536);
    assert_eq!(count(&Connect4::new(), 8), 5_673_234);
    assert_eq!(count(&Connect4::<Custom<u64>>::sized(7, 6).unwrap(), 8), 5_673_234);
    assert_eq!(count(&sized(7, 6), 8), 5_673_234);
}

/// How many stones each player has in each line of four cells, found cell by cell.
fn line_counts<S: Size>(state: &Referee<Connect4<S>>) -> Vec<[usize; 2]> {
    let (width, height) = (state.game().size().width() as i32, state.game().size().height() as i32);
    let mut counts = Vec::new();
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        for (dx, dy) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            if x + 3 * dx < width && (0..height).contains(&(y + 3 * dy)) {
                let owners = [0, 1, 2, 3].map(|i| {
                    state.game().owner(state.position(), (x + i * dx) as u32, (y + i * dy) as u32)
                });
                counts.push(Player::BOTH.map(|p| owners.iter().filter(|o| **o == Some(p)).count()));
            }
        }
    }
    counts
}

fn compare_with_cell_by_cell_counts<S: Size>(game: Connect4<S>) {
    let (definition, mut random) = (game.definition(), Random::new(1));
    for _ in 0..30 {
        let mut state = definition.start();
        while let Some(&mv) = random.choose(&state.legal_moves()) {
            let (own, enemy) = (state.to_move().index(), state.to_move().opponent().index());
            let worth = |a: usize, b: usize| if b == 0 { [0, 1, 10, 100][a] } else { 0 };
            let lines = line_counts(&state).into_iter();
            let classic: i32 =
                lines.map(|n| worth(n[own], n[enemy]) - worth(n[enemy], n[own])).sum();
            assert_eq!(Classic.evaluate(&game, state.position()), classic);

            state.play(mv).unwrap();
            let has_won = line_counts(&state).iter().any(|line| line[own] == 4);
            assert_eq!(state.outcome() == Some(Outcome::Win(Player::BOTH[own])), has_won);
            let read = definition.read_position(&definition.write_position(&state)).unwrap();
            assert_eq!(read.position(), state.position());
        }
    }
}

#[test]
fn wins_classic_scores_and_notation_hold_on_every_shape_of_board() {
    compare_with_cell_by_cell_counts(Connect4::new());
    for (width, height) in [(4, 4), (8, 7), (4, 15), (9, 6)] {
        compare_with_cell_by_cell_counts(Connect4::<Custom<u64>>::sized(width, height).unwrap());
    }
    for (width, height) in [(9, 13), (4, 31), (8, 15)] {
        compare_with_cell_by_cell_counts(sized(width, height));
    }
}

#[test]
fn a_full_board_is_a_draw_or_a_loss_for_the_mover() {
    for (rule, outcome) in
        [(FullBoard::Draw, Outcome::Draw), (FullBoard::Loss, Outcome::Win(Player::Second))]
    {
        let definition = sized(4, 4).full_board(rule).definition();
        let state = definition.read_position("1212212134344343").unwrap();
        assert_eq!(state.outcome(), Some(outcome));
    }
}

#[test]
fn columns_rows_and_scored_lines_read_alike() {
    let definition = Connect4::new().definition();
    let rows = "......./......./......./......./...O.../..OXX..";
    for text in ["4453", "4453 -2", "4453\t11", rows, &rows.to_lowercase()] {
        assert_eq!(definition.write_position(&definition.read_position(text).unwrap()), rows);
    }
}

#[test]
fn impossible_positions_are_refused_with_their_cause() {
    for (text, cause) in [
        ("4444444", "column 4 is full"),
        ("48", "'8' is not a column"),
        ("4 x 5", "is not a column"),
        ("12121212", "over before move 8"),
        ("......./.......", "2 rows"),
        ("......./......./......./......./......./...X", "4 cells"),
        ("......./......./......./......./......./...é...", "'é' is not a cell"),
        ("......./......./......./......./...X.../.......", "column 4 floats"),
        ("......./......./......./......./......./...O...", "X has 0 stones and O has 1"),
        ("......./......./XO...../XO...../XO...../XO.....", "both"),
        ("......./......./X....../XO...../XO...../XO....O", "O moved last"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_move_into_a_full_column_is_called_full() {
    let definition = Connect4::new().definition();
    let state = definition.read_position("444444").unwrap();
    assert!(definition.read_move(&state, "4").unwrap_err().to_string().contains("is full"));
    assert!(definition.read_move(&state, "8").unwrap_err().to_string().contains("1 to 7"));
}

#[test]
fn the_view_shows_where_a_stone_lands_and_the_whole_winning_line() {
    let definition = Connect4::new().definition();
    let (game, view) = (definition.game(), definition.view().unwrap());
    let mut state = definition.read_position("11224455").unwrap();
    let mv = definition.read_move(&state, "3").unwrap();
    let [Click::Drop(point)] = view.clicks(game, state.position(), mv)[..] else { panic!() };
    state.play(mv).unwrap();
    let board = view.board(game, state.position());
    let place = |&point: &usize| (board.points[point].column, board.points[point].row);
    assert_eq!(place(&point), (2, 5));
    assert_eq!(board.highlights.len(), 1);
    assert!(board.highlights[0].iter().map(place).eq((0..5).map(|column| (column, 5))));
    assert_eq!(board.ending.as_deref(), Some("four in a line"));
}

#[test]
fn options_choose_the_board_and_name_the_variant() {
    struct Name(String);
    impl Host for Name {
        fn host<G: Game>(definition: Definition<G>) -> Self {
            Name(definition.name().to_owned())
        }
    }
    let create = |text: &str| family::<Name>().create(&text.parse::<Spec>().unwrap());
    for name in ["connect4", "connect4:full=loss", "connect4:width=9,height=13,full=loss"] {
        assert_eq!(create(name).unwrap().0, name);
    }
    let error = create("connect4:width=9,height=14").err().unwrap();
    assert!(error.to_string().contains("at most 128"), "{error}");
}
