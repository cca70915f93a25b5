//! Gauntlets, updates, and the pages of a tournament.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::intake::{BOT, folder};
use crate::program::{BINARY, assert_refused, rows, run};

fn read(out: &Path, name: &str) -> String {
    fs::read_to_string(out.join(name)).unwrap()
}

fn stored_games(out: &Path) -> usize {
    read(out, "results/shard-1-of-1.jsonl").lines().count()
}

fn by_name<'a>(rows: &'a [Value], name: &str) -> &'a Value {
    rows.iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn an_update_plays_only_what_changed_and_ends_as_a_fresh_run_does() {
    let (bots, out, fresh) =
        (folder(&[("z.py", BOT.as_bytes())]), tempdir().unwrap(), tempdir().unwrap());
    let command = |out: &Path, flags: &str| {
        let agents = "--agent random --agent mcts:nodes=5";
        format!(
            "tournament tictactoe --games 2 {agents} --bots {:?} --out {out:?} {flags}",
            bots.path()
        )
    };
    rows(&command(out.path(), ""));
    fs::write(bots.path().join("a.py"), "").unwrap();
    assert_refused(&command(out.path(), ""), "entrant a is new; restore them, or add --update");
    assert_refused(&command(out.path(), "--update --seed 1"), "--seed was 0");
    rows(&command(out.path(), "--update"));
    assert_eq!(stored_games(out.path()), 12);

    fs::write(bots.path().join("a.py"), BOT.replace("[0]", "[-1]")).unwrap();
    let updated = rows(&command(out.path(), "--update"));
    assert_eq!(stored_games(out.path()), 18);
    assert_eq!(updated, rows(&command(fresh.path(), "")));
    assert_eq!(read(out.path(), "games.pgn"), read(fresh.path(), "games.pgn"));

    fs::remove_file(bots.path().join("z.py")).unwrap();
    assert_eq!(rows(&command(out.path(), "--update"))[0]["games"], 4);
    assert!(stored_games(out.path()) == 18 && !out.path().join("entrants/4.html").exists());
}

#[test]
fn a_folder_of_format_1_takes_a_late_entrant_and_keeps_its_games() {
    let out = folder(&[
        ("tournament.json", include_bytes!("released/tournament/tournament.json")),
        ("results/old.jsonl", include_bytes!("released/tournament/results/shard-1-of-2.jsonl")),
    ]);
    let agents = "--agent random --agent minimax:depth=1,eval=zero --agent mcts:nodes=5";
    let command = format!("tournament tictactoe {agents} --games 4 --out {:?}", out.path());
    assert_eq!(rows(&format!("{command} --update")), rows(&command));
    assert_eq!(stored_games(out.path()), 10);
    assert!(read(out.path(), "tournament.json").contains("\"format\": 2"));
    // The stored game and its return game, which is played now, have one opening.
    assert_eq!(read(out.path(), "games.pgn").matches("1. b2 a1 2. c3 c2").count(), 2);
}

#[test]
fn with_one_game_a_pairing_all_have_the_first_seat_equally_often() {
    let out = tempdir().unwrap();
    let agents: String = (1..=5).map(|nodes| format!(" --agent mcts:nodes={nodes}")).collect();
    rows(&format!("tournament tictactoe --games 1 --out {:?}{agents}", out.path()));
    let games = read(out.path(), "games.pgn");
    assert!((1..=5).all(|it| games.matches(&format!("[First \"mcts:nodes={it}\"]")).count() == 2));
}

#[test]
fn a_gauntlet_has_a_column_for_each_opponent_and_its_page_leads_to_the_games() {
    let bots = folder(&[
        ("A_1_assignsubmission_file/bot.py", BOT.as_bytes()),
        ("B_2_assignsubmission_file/bot.py", BOT.as_bytes()),
        ("C_3_assignsubmission_file/bot.py", b"input()\n1 / 0"),
        ("D_4_assignsubmission_file/<b>.pdf", b""),
    ]);
    let out = tempdir().unwrap();
    let (agents, out) = ("--agent random --agent minimax:depth=1", out.path());
    let command =
        format!("tournament connect4 --games 2 {agents} --bots {:?} --out {out:?}", bots.path());
    let standings = rows(&format!("{command} --gauntlet"));
    assert_eq!(stored_games(out), 12);
    assert_eq!(by_name(&standings, "A")["against"], by_name(&standings, "B")["against"]);
    assert_eq!(by_name(&standings, "C")["against"], json!({"minimax:depth=1": 0, "random": 0}));
    assert_eq!(by_name(&standings, "random")["forfeit_wins"], 2);
    assert_refused(&command, "--gauntlet was given and is now not given");

    let book = read(out, "gradebook.csv");
    let lines: Vec<_> = book.lines().collect();
    assert!(lines.len() == 5 && lines[0].ends_with(",against minimax:depth=1,against random"));
    assert!(lines[4].starts_with(",D,0,0,0,") && lines[4].contains(",D,4,"), "{book}");

    let (moodle, canvas) = (read(out, "moodle.csv"), read(out, "canvas.csv"));
    let marks = format!("Participant 1,A,,{},4,", by_name(&standings, "A")["points"]);
    assert!(moodle.contains(&marks) && moodle.contains("Participant 4,D,,0,4,"), "{moodle}");
    assert!(canvas.contains("against random\nPoints Possible,,,,,2,2\n"), "{canvas}");

    let page = read(out, "index.html");
    assert!(
        page.contains("no program in &lt;b&gt;.pdf") && page.contains("\"entrants/3.html#5\">0*<")
    );
    let games = read(out, "entrants/3.html");
    assert!(games.contains("<h2 id=\"5\">0 of 2 against random"), "{games}");
    assert_eq!(games.matches("lost by forfeit").count(), 4);
}

#[test]
fn a_bot_that_calls_the_command_forfeits_without_the_engine() {
    let call = format!(
        "import subprocess\nsubprocess.run([{BINARY:?}, 'perft', 'tictactoe', '1'], check=True, stdout=2)\n"
    );
    let bots = folder(&[("a.py", (call + BOT).as_bytes())]);
    for (flag, forfeits) in [("", json!({})), ("--no-engine", json!({"crash": 1}))] {
        let out = tempdir().unwrap();
        let flags =
            format!("--games 1 --opening-plies 0 --bots {:?} --out {:?}", bots.path(), out.path());
        let standings = rows(&format!("tournament tictactoe --agent random {flags} {flag}"));
        assert_eq!(by_name(&standings, "a")["forfeits"], forfeits);
    }
}

#[test]
fn functions_that_are_run_as_programs_get_a_hint() {
    let function = b"def choose(game):\n    return game.legal_moves()[0]\n";
    let (bots, out) = (folder(&[("a.py", function), ("b.py", function)]), tempdir().unwrap());
    let (bots, out) = (bots.path(), out.path());
    let cup = run(&format!("tournament tictactoe --games 2 --bots {bots:?} --out {out:?}"));
    assert!(cup.stderr.contains("2 bots crashed in every game"), "{}", cup.stderr);
    let graded = run(&format!("grade minimax -- {:?}", bots.join("a.py")));
    assert!(graded.stdout.contains("--function NAME"), "{}", graded.stdout);
    assert_refused("match tictactoe my_bot.py random --games 2", "'py:my_bot.py' for a function");
    assert_refused("explain tictactoe --depth 2", "alphabeta:depth=4");
}
