//! Records as people write them, and as plywise does.

use plywise::record::{Note, Record};
use plywise::{Definition, Game, MoveList, Outcome, Player, Random};
use plywise_games::checkers::Checkers;
use plywise_games::connect4::Connect4;
use plywise_games::muehle::Muehle;
use plywise_games::tictactoe::TicTacToe;

pub fn read<G: Game>(definition: &Definition<G>, text: &str) -> Vec<Record> {
    let mut records: Vec<_> = definition.records(text.as_bytes()).map(Result::unwrap).collect();
    records.iter_mut().for_each(|record| drop(definition.replay(record)));
    records
}

pub fn pdn(text: &str) -> Vec<Record> {
    read(&Checkers::new().definition(), text)
}

/// Each record's moves, with `!` at the end if it has a fault.
pub fn moves(records: &[Record]) -> Vec<String> {
    let line = |record: &Record| {
        let moves = record.plies.iter().map(|ply| ply.text.as_str());
        moves.chain(record.fault.as_ref().map(|_| "!")).collect::<Vec<_>>().join(" ")
    };
    records.iter().map(line).collect()
}

pub fn cause(record: &Record) -> &str {
    &record.fault.as_ref().expect("a fault").cause
}

#[test]
fn every_way_to_write_a_game_gives_the_same_moves() {
    for text in [
        "11-15 22-18 15x22",
        "11-15,22-18; 15x22.",
        "1.11-15! 22-18(?!) 2.15x22* *",
        "1. 11–15 $1 1... 22−18 2. 15×22 ½-½ Drawn by agreement",
        "1. 11x15 22 - 18 2. 15- 22 1-0",
        "1. F6-E5 c3d4 2. e5:c3 2-0",
        "1. 11-15 {é{nested} one} 22-18 (22-17 {:-)} (21-17)) ; 9-13\n% 9-14\n2. 15x22",
        "1. 11-15 22-18Whitewaslate. 2. 15x22Black lost on time 0-1",
        "*** Games (1946-1994) ***\r\r[event “x”]\r[Event \"y\"]\r\r1.\t11-15 22-18\r2. 15x22\u{1a}",
        "1. Round\n[Event \"The \"big\" one\"]\n[Site \"C:\\\"]\n[Round 1]\n11-15 22-18 15x22",
        "[Event \"two\nlines\"]\n[Site \"never closed\n[FEN \"B:W21–32:B1-12:H0:F1\"]\n11-15 22-18 15x22",
        "My first game\n1. 11-15 22-18 2. 15x22",
    ] {
        assert_eq!(moves(&pdn(text)), ["11-15 22-18 15x22"], "{text}");
    }
}

#[test]
fn records_are_told_apart_without_results_or_without_tags() {
    let problem = |fen| format!("[Event \"?\"]\n[FEN \"{fen}\"]\n");
    let records = pdn(&(problem("W:W30,18:B5.") + &problem("B:W18:B")));
    let positions: Vec<_> = records.iter().map(|it| it.position.as_deref().unwrap()).collect();
    assert_eq!(positions, ["W:W18,30:B5", "B:W18:B"]);
    assert_eq!(moves(&pdn("9-13 * 9-14 0-1[Event \"x\"]10-14")), ["9-13", "9-14", "10-14"]);
}

#[test]
fn a_bad_record_costs_only_itself() {
    let (long, deep) = ("9".repeat(2000), "(".repeat(65) + &")".repeat(65));
    let (endless, many) = ("{x} ".repeat(1 << 20), (0..300).map(|n| format!("[T{n} \"\"]")));
    for (damage, reason) in [
        ("9-13 9-14", "'9-14' is not legal"),
        ("9-13 { open", "comment is not closed"),
        ("9-13 ( 9-14", "variation is not closed"),
        ("9-13 ) 21-17", "closes nothing"),
        (&long, "longer than 1024 bytes"),
        (&deep, "nested more than 64"),
        (&endless, "longer than 4 MiB"),
        (&many.collect::<String>(), "more than 256 tags"),
        ("[FEN \"W:W5:B5\"] *", "both players have a piece on 5"),
        ("[Plywise \"2\"] 9-13", "format version is '2'"),
        ("1. 32-28 19-23", "10x10"),
        ("[FEN \"W:W31-50:B1-20\"] *", "10x10"),
        ("1. c3-d4 f6-e5", "White starts"),
        ("[FEN \"W:W21-32:B1-12\"] 1. c3-d4 *", "White starts"),
        ("[FEN \"W:W1-12:B21-32\"] 1. 11-15 *", "White starts"),
        ("[FEN \"W:W43-72:B1-30\"] *", "12x12"),
    ] {
        let records = pdn(&format!("[Event \"a\"]\n{damage}\n\n[Event \"b\"]\n9-14 {{fine}} *"));
        assert!(cause(&records[0]).contains(reason), "{reason}: {}", cause(&records[0]));
        assert_eq!(moves(&records[1..]), ["9-14"], "{reason}");
    }
}

#[test]
fn later_moves_settle_a_short_capture() {
    let after = |moves| pdn(&format!("[FEN \"W:W27:B15,16,23,24\"] 27x11 {moves} *"));
    assert_eq!(moves(&after("16-20")), ["27x18x11 16-20"]);
    assert_eq!(moves(&after("23-26")), ["27x20x11 23-26"]);
    assert!(after("16-20")[0].warnings[0].contains("'27x11' is read as 27x18x11"));
    assert!(cause(&after("")[0]).contains("27x18x11"));
    assert_eq!(after("1-5")[0].fault.as_ref().unwrap().ply, Some(2));
}

#[test]
fn a_man_set_up_on_the_last_row_is_crowned_with_a_warning() {
    let record = &pdn("[FEN \"W:W2,K3:B5\"] 2-7 *")[0];
    assert_eq!(record.position.as_deref(), Some("W:WK2,K3:B5"));
    assert!(matches!(&record.warnings[..], [warning] if warning.contains("man on 2")));
}

#[test]
fn the_clean_form_keeps_tags_and_notes() {
    let text = "[Black \"A\"][Black \"B\"][Result \"0-1\"] 11-15!? {good} (9-13) 22-18* 0-1 {time}";
    let clean = "[Event \"?\"]\n[Black \"A\"]\n[GameType \"21\"]\n[Result \"0-1\"]\n\
        [Game \"checkers\"]\n[Plywise \"1\"]\n\n\
        {Black: B} 1. 11-15!? {good} (9-13) 22-18 $7 {time} 0-1\n";
    assert_eq!(pdn(text)[0].to_string(), clean);
    assert_eq!(pdn(clean)[0].to_string(), clean);
    assert_eq!(pdn(clean)[0].result, Some(Outcome::Win(Player::Second)));
}

#[test]
fn numbered_points_and_columns_in_one_word_are_read() {
    let records = read(&Muehle::new().definition(), "1. 1 22 2. 2 23 3. 3 x23 25");
    assert_eq!(moves(&records), ["a7 a1 d7 d1 g7xd1 !"]);
    assert_eq!(
        records[0].implied_options.as_deref(),
        Some("double=1,draw=100,repetition=3,placing=free")
    );
    assert_eq!(moves(&read(&Connect4::new().definition(), "4453\n")), ["4 4 5 3"]);
}

#[test]
fn games_in_one_word_stand_one_on_a_line() {
    let records = read(&Connect4::new().definition(), "4453\n\n12 1-0\n4483\n776\n49");
    assert_eq!(moves(&records), ["4 4 5 3", "1 2", "4 4 !", "7 7 6", "4 !"]);
}

#[test]
fn a_tag_name_may_hold_spaces_and_dashes() {
    let record =
        &pdn("[Black \"A\"]\n[Black-Elo \"1500\"]\n[Time Control \"5\"]\n[Round 2] 9-13")[0];
    let values = ["Black", "Black_Elo", "Time_Control", "Round"].map(|name| record.tags.get(name));
    assert_eq!(values, ["A", "1500", "5", "2"].map(Some));
}

#[test]
fn a_draw_that_nobody_claimed_does_not_end_a_record() {
    let records = pdn(&format!("[FEN \"W:WK29:BK4\"] {}", "29-25 4-8 25-29 8-4 ".repeat(30)));
    assert_eq!((records[0].plies.len(), &records[0].fault), (120, &None));
}

/// A student's game whose moves look like the syntax of a record.
struct Punctuation;

impl Game for Punctuation {
    type Position = u8;
    type Move = &'static str;

    fn start(&self) -> u8 {
        0
    }
    fn to_move(&self, ply: &u8) -> Player {
        Player::BOTH[usize::from(ply % 2)]
    }
    fn moves(&self, _: &u8, out: &mut MoveList<&'static str>) {
        out.extend(["(1,2)", "1-0", "*", "3.", "a!", "{", "\"", "%", "[a]", "a–b", "\\", "ok"]);
    }
    fn play(&self, ply: &u8, _: &'static str) -> u8 {
        ply + 1
    }
    fn outcome(&self, ply: &u8) -> Option<Outcome> {
        (*ply == 30).then_some(Outcome::Draw)
    }
}

#[test]
fn a_bare_list_may_hold_moves_that_look_like_syntax() {
    let definition = Definition::new("punctuation", Punctuation);
    assert_eq!(moves(&read(&definition, "(1,2) 1-0\n* ok")), ["(1,2) 1-0 * ok"]);
}

fn assert_round_trips<G: Game>(definition: &Definition<G>) {
    let pieces = ["\"", "\\", "\n", "\r", "]", "[Event \"", "n", "u0041", " ", "é", "”", "\0", "%"];
    let mut random = Random::new(4);
    for _ in 0..200 {
        let mut state = definition.start();
        for ply in 0..random.bits() % 150 {
            if ply == 3 && definition.notation().is_some() && random.bits().is_multiple_of(2) {
                state = state.restarted_at(state.position().clone());
            }
            let Some(&mv) = random.choose(&state.legal_moves()) else { break };
            state.play_unchecked(mv);
        }
        let text: String = (0..12).map(|_| *random.choose(&pieces).unwrap()).collect();
        let mut written = definition.record(&state);
        written.tags.set("Event", text.clone());
        written.comment(format!("{text} }} {{"));
        let twice = format!("{written}{written}");
        let mut records: Vec<_> =
            definition.records(twice.as_bytes()).map(Result::unwrap).collect();
        let [_, record] = &mut records[..] else { panic!("{twice}") };
        let loaded = definition.replay(record);
        assert_eq!((loaded.history(), loaded.position()), (state.history(), state.position()));
        assert_eq!((record.tags.get("Event"), record.result), (Some(&*text), state.outcome()));
        let notes = record.plies.last().map_or(&record.notes, |ply| &ply.notes);
        assert!(matches!(notes[..], [Note::Comment(_)]), "{twice}");
        assert_eq!(record.to_string(), written.to_string());
    }
}

#[test]
fn what_is_written_is_read_back() {
    assert_round_trips(&Checkers::new().definition());
    assert_round_trips(&Muehle::new().definition());
    assert_round_trips(&TicTacToe::new().swaps(1).definition());
    assert_round_trips(&Connect4::new().definition());
    assert_round_trips(&Definition::new("punctuation", Punctuation));
}

#[test]
fn hand_typed_numbers_results_and_stars_are_read() {
    for text in [
        "1 11-15 22-18 2 15x22",
        "1. 11-15 22-18 * 2. 15x22 1:0",
        "1. 11-15 22-18 2. 15x22 0.5-0.5",
        "1. 11-15 22-18 2. 15x22 Black wins.",
        "1) 11-15 22-18 2)15x22 1 - 0",
        "1. 11 - 15 22-18 2. 15x22 1/2 – 1/2",
    ] {
        assert_eq!(moves(&pdn(text)), ["11-15 22-18 15x22"], "{text}");
    }
}

#[test]
fn nothing_between_tagged_records_vanishes() {
    let between =
        |text| moves(&pdn(&format!("[Event \"a\"]\n9-13 *\n\n{text}\n\n[Event \"c\"]\n9-14 *")));
    assert_eq!(between("Game 2\n1. 11-15 22-18"), ["9-13", "11-15 22-18", "9-14"]);
    assert_eq!(between("11-14 23-19"), ["9-13", "!", "9-14"]);
    assert!(pdn("9-13 *\n{the end}\n")[0].to_string().contains("the end"));
}

#[test]
fn tags_stay_with_their_own_record() {
    let problems =
        pdn("[Event \"a\"]\n[FEN \"B:W27:B11\"]\n\n[Event \"b\"]\n[Black \"x\"]\n1. 9-13 *");
    assert_eq!(moves(&problems), ["", "9-13"]);
    let broken = pdn("[Event \"a\"]\n[1st \"1\"]\n[White \"x\"]\n1. 9-13 *\n[Event \"b\"]\n9-14 *");
    assert_eq!(moves(&broken), ["!", "9-14"]);
}
