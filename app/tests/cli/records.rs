//! `play --save`, `play --load`, `replay` and `review`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::program::{BINARY, assert_refused, rows, run, run_with_input};

pub fn file(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    // Command lines are split as a shell would, which drops backslashes.
    path.display().to_string().replace('\\', "/")
}

#[test]
fn a_saved_game_resumes_under_its_own_rules() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.pgn").display().to_string().replace('\\', "/");
    let play = format!("--second human --save {path}");
    assert_eq!(run_with_input(&format!("play connect4:width=9 {play}"), "9\n8\n7\nundo\n").code, 0);
    assert_refused(&format!("play connect4 {play}"), "exists");
    assert_refused(&format!("play connect4:width=8 --load {path}"), "connect4:width=9");
    assert_refused(&format!("replay muehle {path}"), "connect4:width=9");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("9 8", "9 {edge} 8")).unwrap();
    assert_eq!(run_with_input(&format!("play connect4 --load {path} {play}"), "9\n").code, 0);
    assert!(fs::read_to_string(&path).unwrap().ends_with("\n1. 9 {edge} 8 2. 9 *\n"));
}

#[test]
fn a_collection_is_never_replaced_by_less() {
    let (folder, text) =
        (TempDir::new().unwrap(), "[A \"1\"]\n4 4 *\n[A \"2\"]\n4 8 *\n[A \"3\"]\n5 *\n");
    let path = file(&folder, "games.pgn", text);
    assert_refused(&format!("play connect4 --load {path}"), "--record");
    assert_refused(
        &format!("play connect4 --load {path} --record 1 --save {path}"),
        "other records",
    );
    assert_refused(&format!("replay connect4 {path} --out {path} --force"), "would be lost");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    let done = run(&format!("replay connect4 {path} --out {path}.clean"));
    assert!(done.code == 1 && done.stderr.contains("games.pgn, line 4, record 2, ply 2: move '8'"));
    assert_eq!(rows(&format!("replay connect4 {path}.clean")).len(), 2);
}

#[test]
fn other_programs_imply_their_rules_and_other_games_are_named() {
    let folder = TempDir::new().unwrap();
    let mill = file(&folder, "mill.txt", "[GameType \"70,0\"]\n1. 5 7 *");
    let game = |name| rows(&format!("replay {name} {mill}"))[0]["game"].clone();
    assert_eq!(game("muehle"), "muehle:double=1,draw=100,repetition=3,placing=free");
    assert_eq!(game("muehle:draw=60"), "muehle:double=1,repetition=3,placing=free");
    assert_refused(&format!("replay connect4 {mill}"), "a record of muehle");
    let italian = file(&folder, "italian.pdn", "[GameType \"22,W,8,8,N2,1\"]\n1. 11-15 *");
    assert_refused(&format!("replay checkers {italian}"), "Italian draughts");
    assert_refused(&format!("replay checkers {}", file(&folder, "empty.pdn", "")), "no record");
}

#[test]
fn position_files_are_read_as_windows_saves_them() {
    let text = "\u{feff}# two openings\r\n“w\ta1 – 8 9”\r\n\r\nnonsense\rSTART";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let done = run_with_input("show muehle --json --positions -", bytes);
    let [first, bad, last] = done.rows().try_into().unwrap();
    assert_eq!([&first["position"], &last["position"]], ["w a1 - 8 9", "w - - 9 9"]);
    assert_eq!((done.code, &bad["input_line"]), (1, &json!(4)));
}

#[test]
fn stepping_shows_every_move_with_its_comment() {
    let shown = run_with_input("replay tictactoe - --step", "b2 {centre} a1").stdout;
    assert!(shown.contains("Ply 1 of 2: b2 centre") && shown.contains("Ply 2 of 2: a1"), "{shown}");
}

#[test]
fn a_review_measures_each_loss_and_plots_the_turning_points() {
    let folder = TempDir::new().unwrap();
    let tree = file(&folder, "tree.pgn", "[FEN \"[[3,12,8],[2,4,6]]\"] 1 2");
    let losses: Vec<_> = rows(&format!("review tree {tree} --agent minimax:depth=2"))
        .iter()
        .map(|row| json!([row["best"], row["loss"]]))
        .collect();
    assert_eq!(losses, [json!(["0", 1]), json!(["0", 4])]);

    let game = file(&folder, "game.txt", "b2 b1 a1 c3 a3 a2 c1");
    let review = format!("review tictactoe {game} --agent table:depth=full --plot {game}.svg");
    let blunders: Vec<_> =
        rows(&review).into_iter().filter(|row| row["mark"] == "blunder").collect();
    assert!(matches!(&blunders[..], [only] if only["ply"] == 2), "{blunders:?}");
    assert!(fs::read_to_string(format!("{game}.svg")).unwrap().contains("ply 2: b1??"));
    assert_refused(&review, "--force");
}

#[test]
fn giveaway_checkers_is_refused_by_name() {
    let done =
        crate::program::run_with_input("replay checkers -", "[Variant \"Antidraughts\"]\n9-13 *");
    assert!(done.code == 2 && done.stderr.contains("giveaway"), "{}", done.stderr);
}

#[test]
fn rewriting_a_file_keeps_its_prose_or_is_refused() {
    let folder = TempDir::new().unwrap();
    let long_tag =
        format!("[Event \"{}\"]\n1. 11-15 *\n[Event \"b\"]\n1. 9-13 *", "x".repeat(70_000));
    let grows = format!("[Event \"{}\"]\n1. 11-15 *", "\"".repeat(40_000));
    for command in ["replay checkers F --out F --force", "play checkers --load F --save F"] {
        let path = file(&folder, "game.pdn", "A title\n[Event \"a\"]\n1. 11-15 23-19 *\n\nThe end");
        let line = command.replace('F', &path);
        assert_eq!(run(&line).code, 0);
        assert!(
            fs::read_to_string(&path).unwrap().contains("{A title} 1. 11-15 23-19 {The end} *")
        );
        for text in [&long_tag, &grows] {
            fs::write(&path, text).unwrap();
            assert_eq!(run(&line).code, 2);
            assert!(fs::read_to_string(&path).unwrap() == *text);
        }
    }
}

#[test]
fn two_runs_on_one_file_keep_both_games() {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "game.pgn", "4 4");
    let line = format!("play connect4 --second human --load {path} --save {path}");
    let mut waiting = Command::new(BINARY);
    waiting
        .args(line.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut waiting = waiting.spawn().unwrap();
    let mut screen = BufReader::new(waiting.stdout.take().unwrap());
    screen.read_line(&mut String::new()).unwrap();
    assert_eq!(run_with_input(&line, "1\n").code, 0);
    waiting.stdin.take().unwrap().write_all(b"7\n").unwrap();
    let said = waiting.wait_with_output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("game-2.pgn"));
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(text("game.pgn").ends_with("2. 1 *\n") && text("game-2.pgn").ends_with("2. 7 *\n"));
}

#[test]
fn a_table_is_a_record_a_row() {
    let table = "Week 3\nno.;moves;note\n1;4 4 5;\"a \"\"b\"\"\"\n#2;48\n3;4453 1-0\nTotal\n";
    let rows = run_with_input("replay connect4 - --json", table).rows();
    let plies: Vec<_> =
        rows.iter().map(|row| json!([row["plies"], row["error"].is_null()])).collect();
    assert_eq!(plies, [json!([3, true]), json!([1, false]), json!([4, true]), json!([0, false])]);
    assert_eq!(rows[0]["tags"]["Note"], "a \"b\"");
}

#[test]
fn placing_does_not_count_towards_the_move_limit_of_other_programs() {
    let ending = |head: &str| {
        let text = format!("{head}\n1. a1 a4 2. d2 d6 *");
        run_with_input("replay muehle:draw=4 - --json", text).rows()[0]["game"].clone()
    };
    let shown = |game| run(&format!("show {game} --moves 'a1 a4 d2 d6'")).stdout;
    assert!(!shown(ending("[Site \"Sanmill\"]")).contains("Draw"));
    assert!(shown(ending("[Site \"Home\"]")).contains("Draw"));
}

#[test]
fn row_numbers_are_no_moves() {
    for (game, text, expected) in [
        ("checkers", "1,11-15 23-19\n2,9-13 22-18\n", &[2, 2][..]),
        ("checkers", "1,11-15,23-19\n2,9-13,22-18\n", &[2, 2]),
        ("checkers", "1\t11-15 23-19\n2\t8-11 22-17\n", &[4]),
        ("checkers", "1 11-15 23-19\n2 9-13 22-18\n", &[4]),
        ("checkers", "Openings, week 3\n1. 11-15 23-19 *\n", &[2]),
        ("muehle", "1,d2 d6\n2,f4 b4\n", &[2, 2]),
        ("connect4", "1,4 4 5", &[3]),
        ("connect4", "1,4,4,5", &[4]),
        ("connect4", "1 4453\n2 111\n", &[4, 3]),
        ("connect4", "id,opening\n1,4453\n2,44 5\n", &[4, 3]),
    ] {
        let done = run_with_input(&format!("replay {game} - --json"), text);
        let plies: Vec<_> = done.rows().iter().map(|row| row["plies"].clone()).collect();
        assert_eq!((done.code, json!(plies)), (0, json!(expected)), "{text}");
    }
}
