//! `match`, `bot` and `tournament`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::program::{BINARY, assert_refused, row, rows, run, run_with_input};

fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

#[test]
fn a_match_records_both_seats_of_each_opening_from_a_table_or_a_list() {
    let folder = tempfile::tempdir().unwrap();
    let table = "number\tmoves\tname\n1\t9-13 21-17 5-9\tOld Fourteenth\n2\t11-15\t\n";
    let list = "\u{feff}# two\r\n1. 9–13 21-17 2. 5-9\r\n\r\nW:W21,22:B9,12\r\n";
    for (name, text) in [("table", table), ("list", list)] {
        let (file, out) = (folder.path().join(name), folder.path().join(format!("{name}-out")));
        fs::write(&file, text).unwrap();
        let flags = format!("--games 4 --openings {} --out {}", quoted(&file), quoted(&out));
        assert_eq!(row(&format!("match checkers engine:depth=2 random {flags}"))["games"], 4);
        let records = fs::read_to_string(out.join("games.pdn")).unwrap();
        assert_eq!(records.matches("1. 9-13 21-17 2. 5-9").count(), 2);
        assert_eq!(records.matches("[Black \"random\"]").count(), 2);
        let replayed = rows(&format!("replay checkers {}", quoted(&out.join("games.pdn"))));
        assert_eq!(replayed.len(), 4);
    }
}

#[test]
fn repeated_and_endless_games_are_reported() {
    let done =
        run("--json match connect4 engine:depth=2 engine:depth=1 --games 6 --opening-plies 0");
    assert!(done.rows()[0]["repeats"] == 4 && done.stderr.contains("4 of 6 games repeat"));
    let stopped = row("match muehle:draw=0 random random --games 2 --max-plies 10");
    assert_eq!([&stopped["stopped"], &stopped["draws"]], [2, 2]);
}

#[test]
fn a_built_in_agent_stops_in_time_and_never_forfeits() {
    let result = row("match connect4 minimax:depth=40 perfect --games 2 --time 1ms");
    assert_eq!(result["forfeits"], json!([{}, {}]));
}

#[test]
fn unusable_matches_are_refused() {
    for (flags, cause) in [
        ("random human --games 2", "human"),
        ("random cmd:no-such-program --games 2", "not found"),
        ("random random --games 0", "--games"),
        ("random random --games 2 --sprt 10,0", "the lower first"),
        ("random random --games 2 --opening-plies 9", "up to 8"),
    ] {
        assert_refused(&format!("match tictactoe {flags}"), cause);
    }
}

#[test]
fn the_bot_command_answers_turns_and_plays_from_set_positions() {
    let turn = json!({"game": "connect4:width=5", "position": "121212", "time_ms": 50});
    assert_eq!(run_with_input("bot connect4 --agent mcts", format!("{turn}\n")).stdout, "1\n");
    assert_eq!(run_with_input("bot muehle", format!("{turn}\n")).code, 2);

    let bot = format!("cmd:{} bot checkers --agent engine:depth=3", quoted(BINARY.as_ref()));
    let bot = shlex::try_quote(&bot).unwrap();
    let result =
        row(&format!("match checkers {bot} random --games 2 --position W:W21,22,23:B1,2,3"));
    assert_eq!(result["forfeits"], json!([{}, {}]));
}

const AGENTS: &str =
    "connect4 --agent random --agent mcts:nodes=30 --agent engine:depth=1 --games 6";

fn tournament(out: &Path, flags: &str) -> Vec<Value> {
    rows(&format!("tournament {AGENTS} --out {} {flags}", quoted(out)))
}

#[test]
fn shards_merges_and_resumed_runs_give_the_standings_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, one, other] = ["whole", "one", "other"].map(|name| folder.path().join(name));
    let expected = tournament(&whole, "");
    let records = fs::read(whole.join("games.pgn")).unwrap();

    tournament(&one, "--shard 1/3");
    assert_ne!(tournament(&one, "--shard 3/3"), expected);
    tournament(&other, "--shard 2/3");
    for _twice in 0..2 {
        assert_eq!(tournament(&one, &format!("--merge {}", quoted(&other))), expected);
    }
    assert_eq!(fs::read(one.join("games.pgn")).unwrap(), records);

    let journal = whole.join("results/shard-1-of-1.jsonl");
    let stored = fs::read(&journal).unwrap();
    fs::write(&journal, &stored[..stored.len() / 2 - 7]).unwrap();
    assert_eq!(tournament(&whole, ""), expected);
    assert_eq!(fs::read_to_string(&journal).unwrap().lines().count(), 18);
}

#[test]
fn other_settings_and_newer_formats_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    tournament(folder.path(), "");
    let again = |flags| format!("tournament {AGENTS} --out {} {flags}", quoted(folder.path()));
    assert_refused(&again("--seed 1"), "--seed was 0 and is now 1");
    assert_refused(&again("--time 1s"), "--time was not given and is now 1s");
    assert_refused(&again("--agent minimax:depth=1"), "entrant minimax:depth=1 is new");
    fs::write(folder.path().join("tournament.json"), r#"{"format": 3}"#).unwrap();
    assert_refused(&again(""), "version 3");
}

#[test]
fn a_folder_of_format_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let settings = json!({"format": 1, "game": "tictactoe", "games": 2, "time": null, "seed": 0,
        "opening-plies": 4, "openings": null, "max-plies": 1000, "wrap": null,
        "entrants": {"engine": null, "random": null}});
    let game = |number, seat| {
        json!({"game": number, "players": ["engine", "random"], "seat": seat, "result": "loss",
            "stopped": false, "forfeit": {"reason": "crash", "detail": "", "log": ""},
            "pace": [{"moves": 0, "seconds": 0.0}, {"moves": 0, "seconds": 0.0}], "record": ""})
    };
    fs::write(folder.path().join("tournament.json"), settings.to_string()).unwrap();
    fs::create_dir(folder.path().join("results")).unwrap();
    let games = format!("{}\n{}\n", game(1, "first"), game(2, "second"));
    fs::write(folder.path().join("results/shard-1-of-1.jsonl"), games).unwrap();
    let flags = format!("--games 2 --out {}", quoted(folder.path()));
    let last = &rows(&format!("tournament tictactoe --agent random --agent engine {flags}"))[1];
    assert_eq!((&last["name"], &last["forfeits"]), (&json!("engine"), &json!({"crash": 2})));
}

#[test]
#[cfg(unix)]
fn bad_bots_forfeit_with_their_logs_and_names_stay_text() {
    let (bots, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let starter = concat!(env!("CARGO_MANIFEST_DIR"), "/../starters/bot.py");
    fs::copy(starter, bots.path().join("=<b>.py")).unwrap();
    fs::write(bots.path().join("raises.py"), "raise ValueError('<script>')").unwrap();
    fs::write(bots.path().join("floods.py"), "while True: print('x')").unwrap();
    fs::write(bots.path().join("_helper.py"), "").unwrap();
    let flags = format!("--bots {} --out {}", quoted(bots.path()), quoted(out.path()));
    let command = format!("tournament connect4 --games 2 {flags}");
    let forfeits: Vec<_> = rows(&command).iter().map(|row| row["forfeits"].clone()).collect();
    assert_eq!(forfeits, [json!({}), json!({"illegal": 3}), json!({"crash": 3})]);

    let read = |name| fs::read_to_string(out.path().join(name)).unwrap();
    assert!(read("gradebook.csv").contains("\n1,'=<b>,4,4,100,"));
    assert!(read("forfeits.txt").contains("ValueError: <script>"));
    assert!(read("index.html").contains("=&lt;b&gt;") && !read("index.html").contains("<script"));

    fs::write(bots.path().join("raises.py"), "").unwrap();
    assert_refused(&command, "the file of entrant raises has changed");
}
