//! Endgame tables: building them, and every command that uses them.

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::program::{assert_refused, row, rows, run, run_with_input};

/// Two kings beat one, but it takes them 23 plies.
const CHASE: &str = "W:WK19,K23:BK1";

/// Checkers with up to three pieces, and the folder as a quoted word.
fn tables() -> (TempDir, String) {
    let folder = tempdir().unwrap();
    let word = shlex::try_quote(folder.path().to_str().unwrap()).unwrap().into_owned();
    rows(&format!("endgame build checkers --pieces 3 --dir {word}"));
    (folder, word)
}

fn verdict(row: &Value) -> Value {
    json!([row["result"], row["plies"]])
}

#[test]
fn stats_repeat_what_the_build_printed() {
    let (_folder, dir) = tables();
    let stats = rows(&format!("endgame stats checkers --dir {dir}"));
    assert_eq!(stats, rows(&format!("endgame build checkers --pieces 3 --dir {dir}")));
    let one_each = json!({"mover": 1, "opponent": 1, "wins": 716, "draws": 2370, "losses": 402,
        "longest_win": 13, "longest_loss": 12});
    assert_eq!((stats.len(), &stats[0]), (3, &one_each));
}

#[test]
fn solve_gives_the_same_with_tables_and_without() {
    let (_folder, dir) = tables();
    for (position, expected) in [(CHASE, json!(["win", 23])), ("B:WK2:BK17", json!(["draw", null]))]
    {
        let looked_up = row(&format!("solve checkers --position {position} --endgames {dir}"));
        assert_eq!((verdict(&looked_up), &looked_up["nodes"]), (expected.clone(), &json!(1)));
        assert_eq!(verdict(&row(&format!("solve checkers --position {position}"))), expected);
    }
}

#[test]
fn solve_searches_its_way_into_the_tables() {
    let (_folder, dir) = tables();
    let found = row(&format!("solve checkers --position W:WK19,K23:BK1,15 --endgames {dir}"));
    assert!(found["result"] == "win" && found["nodes"].as_u64() < Some(100), "{found}");
}

#[test]
fn every_agent_sees_past_its_depth_with_tables() {
    let (_folder, dir) = tables();
    for agent in ["engine:depth=1", "minimax:depth=1", "mcts:nodes=100", "perfect:nodes=1"] {
        let found =
            row(&format!("search checkers --position {CHASE} --agent {agent},endgames={dir}"));
        assert_eq!(verdict(&found), json!(["win", 23]), "{agent}");
    }
}

#[test]
fn a_win_past_the_move_limit_is_no_result() {
    let (_folder, dir) = tables();
    let search = format!("search checkers:draw=4 --position {CHASE} --agent engine:endgames={dir}");
    assert_eq!(verdict(&row(&search)), json!([null, null]));
    for command in [search, format!("solve checkers:draw=4 --position {CHASE} --endgames {dir}")] {
        assert!(run(&command).stdout.contains("won without the move limit"), "{command}");
    }
}

#[test]
fn unusable_tables_and_requests_are_refused_by_name() {
    let (folder, dir) = tables();
    assert_refused(&format!("solve muehle --endgames {dir}"), "built for 'checkers");
    assert_refused(&format!("endgame stats checkers --dir {dir}/absent"), "absent");
    assert_refused(&format!("endgame build muehle --pieces 5 --dir {dir}"), "6 to 18");
    assert_refused(&format!("endgame build connect4 --pieces 5 --dir {dir}"), "no endgame tables");
    std::fs::write(folder.path().join("2v1.endgame"), "").unwrap();
    assert_refused(
        &format!("search checkers --agent engine:endgames={dir}"),
        "2v1.endgame is damaged",
    );
}

#[test]
fn review_takes_tables_too() {
    let (_folder, dir) = tables();
    let review = format!("--json review checkers - --agent engine:depth=1 --endgames {dir}");
    let done = run_with_input(&review, format!("[FEN \"{CHASE}\"]\n1... 19-24 *\n"));
    // Only the tables know that walking away costs time.
    assert_eq!(done.rows()[0]["loss"], 4, "{}", done.stdout);
}

#[test]
fn a_table_win_is_not_thrown_away_by_repetition() {
    let (_folder, dir) = tables();
    let history = "--position W:WK15,K10:BK25 --moves '15-19 25-29 19-15 29-25 15-19 25-29'";
    let found = row(&format!("search checkers {history} --agent engine:depth=9,endgames={dir}"));
    assert!(verdict(&found) == json!(["win", 7]) && found["move"] != "19-15", "{found}");
    assert_eq!(
        verdict(&row(&format!("search checkers {history} --agent perfect:endgames={dir}"))),
        json!([null, null])
    );
}

#[test]
fn a_review_by_perfect_keeps_a_win_that_a_repetition_could_spoil() {
    let (folder, dir) = tables();
    let record = folder.path().join("game.pdn");
    std::fs::write(&record, "[FEN \"W:WK15,K10:BK25\"]\n15-19 25-29 19-15 29-25 15-19 25-29 *")
        .unwrap();
    let moves = rows(&format!("review checkers {record:?} --endgames {dir} --agent perfect"));
    assert!(moves.len() == 6 && moves.iter().all(|it| it["score"] != 0), "{moves:?}");
}

#[test]
fn a_placing_phase_is_solved_and_reviewed_with_tables() {
    let folder = tempdir().unwrap();
    let dir = shlex::try_quote(folder.path().to_str().unwrap()).unwrap();
    let built = run(&format!("endgame build muehle --pieces 6 --dir {dir}"));
    assert!(built.stdout.contains("210.14 kB of disk space"), "{}", built.stdout);

    // White must stop Black's mill at g7.
    let position = "w a1,b4 a7,d7 1 1";
    let solved = row(&format!("solve muehle --position '{position}' --each --endgames {dir}"));
    let moves = solved["moves"].as_array().unwrap();
    assert!(moves.iter().all(|it| it["move"] == "g7" || it["plies"] == 2), "{solved}");
    assert_eq!(verdict(&solved), json!(["loss", 20]));
    let played =
        row(&format!("search muehle --position '{position}' --agent perfect:endgames={dir}"));
    assert_eq!(played["move"], "g7");
    let review = format!("--json review muehle - --endgames {dir}");
    let done = run_with_input(&review, format!("[FEN \"{position}\"]\n1. d1 *\n"));
    assert_eq!(done.rows()[0]["best"], "g7", "{}", done.stdout);
}

#[test]
fn a_review_does_without_the_solver_where_a_table_is_missing() {
    let folder = tempdir().unwrap();
    let (dir, record) = (folder.path(), folder.path().join("game.pgn"));
    rows(&format!("endgame build muehle --pieces 7 --dir {dir:?}"));
    std::fs::write(&record, "[FEN \"w a1,b4 a7,c5 2 1\"]\n1. d1 *\n").unwrap();
    let review = |flags| rows(&format!("review muehle {record:?} --endgames {dir:?} {flags}"));
    let (perfect, auto) = ("--agent perfect:draws=first", "--agent auto:nodes=500000");
    assert_eq!(review(""), review(perfect));
    std::fs::remove_file(dir.join("3v4.endgame")).unwrap();
    assert_eq!(review(""), review(auto));
    assert_ne!(review(""), review(perfect));
}
