use serde_json::{Value, json};

use crate::program::{assert_refused, row, run, run_with_input};

fn answer(row: &Value) -> Value {
    json!([row["result"], row["plies"], row["move"]])
}

#[test]
fn a_lost_side_defends_longest_and_each_move_is_for_the_mover() {
    let found = row("solve tictactoe --position '.X./..X/OOX O 0 0' --each");
    assert_eq!(answer(&found), json!(["loss", 4, "c3"]));
    let moves: Vec<_> = found["moves"].as_array().unwrap().iter().map(answer).collect();
    assert_eq!(moves.len(), 4);
    assert!(moves.contains(&json!(["loss", 4, "c3"])) && moves.contains(&json!(["loss", 2, "a3"])));
}

#[test]
fn a_weak_solution_has_no_distance_and_a_finished_game_no_move() {
    let weak = row("solve connect4:width=6,height=4 --weak --threads 2 --hash 1");
    assert_eq!((&weak["result"], &weak["plies"]), (&json!("loss"), &Value::Null));
    assert_eq!(answer(&row("solve connect4 --position 1212121")), json!(["loss", 0, null]));
}

#[test]
fn each_line_starts_from_an_empty_table_unless_it_is_kept() {
    let nodes = |flag: &str| {
        let line = format!("--json solve connect4:width=5,height=4 --positions - {flag}");
        let rows = run_with_input(&line, "3\n3\n").rows();
        [0, 1].map(|index| rows[index]["nodes"].as_u64().unwrap())
    };
    let ([first, second], [_, kept]) = (nodes(""), nodes("--keep-table"));
    assert!(first == second && kept < first / 10, "{first}, {second}, {kept}");
}

#[test]
fn the_perfect_agent_plays_the_solution_or_some_legal_move_under_a_limit() {
    let solved = row("search connect4 --position 4455 --agent perfect");
    assert_eq!((&solved["result"], &solved["plies"]), (&json!("win"), &json!(3)));
    let hurried = row("search connect4 --agent perfect:nodes=1");
    assert_eq!(answer(&hurried), json!([null, null, "4"]));
}

#[test]
fn people_get_a_board_and_words() {
    let text = run("solve connect4 --position 4455").stdout;
    assert!(text.contains("win in 3 for Red"), "{text}");
}

#[test]
fn options_past_their_limits_are_refused() {
    assert_refused("solve connect4 --threads 257", "256");
    assert_refused("solve connect4 --hash 0", "--hash");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_bounds_proved_so_far() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let interrupted = |_| {
        let mut child = Command::new(crate::program::BINARY)
            .args(["--json", "solve", "connect4:width=9,height=9", "--positions", "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(b"4455\nstart\n").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        // The first answer shows that the handler is in place.
        lines.next().unwrap().unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let line = lines.next();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        line
    };
    // On a busy machine the signal may come before the second search has begun.
    let row: Value =
        serde_json::from_str(&(0..20).find_map(interrupted).unwrap().unwrap()).unwrap();
    assert!(row["result"].is_null() && row["at_least"].as_i64() < row["at_most"].as_i64(), "{row}");
}
