//! What a machine does to a long run is never a bot's forfeit.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::program::BINARY;

/// Answers each turn with its first legal move.
const PLAY: &str = r#"while read -r t; do t=${t#*'"legal":["'}; echo "${t%%'"'*}"; done"#;

/// A folder of two bots. The first time that `a` starts, it runs `once` before it plays.
fn class(once: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("bots")).unwrap();
    for (name, lead) in [("a", format!("if mkdir seen 2>&-; then {once}; fi")), ("b", ":".into())] {
        let path = folder.path().join("bots").join(name);
        fs::write(&path, format!("#!/bin/sh\n{lead}\n{PLAY}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

/// Plays a tournament from a shell that first runs `setup`.
fn tournament(folder: &TempDir, setup: &str, flags: &str) -> Output {
    let line = format!(
        "{setup}; exec \"$0\" tournament tictactoe --bots bots --games 2 --jobs 1 --out out {flags}"
    );
    Command::new("sh").args(["-c", &line, BINARY]).current_dir(folder).output().unwrap()
}

fn assert_ends_without_forfeits(folder: &TempDir, setup: &str, flags: &str) {
    let done = tournament(folder, setup, flags);
    assert!(done.status.success(), "{done:?}");
    let games = fs::read_to_string(folder.path().join("out/results/shard-1-of-1.jsonl")).unwrap();
    assert_eq!(games.matches("\"forfeit\":null").count(), 2, "{games}");
}

#[test]
fn a_hang_up_does_not_end_a_run_that_ignores_it() {
    assert_ends_without_forfeits(&class("kill -HUP $PPID; sleep 0.2"), "trap '' HUP", "");
}

#[test]
fn a_signal_that_reaches_a_bot_first_stops_the_run() {
    // The bot dies, and a little later the same signal reaches plywise.
    let folder = class("(sleep 0.2; kill -TERM $PPID) >&- & kill -TERM $$");
    assert_eq!(tournament(&folder, ":", "").status.code(), Some(130));
    assert_ends_without_forfeits(&folder, ":", "");
}

#[test]
fn a_vanished_folder_stops_the_run() {
    let folder = class("mv bots away");
    let done = tournament(&folder, ":", "");
    assert!(String::from_utf8_lossy(&done.stderr).contains("can no longer be read"), "{done:?}");
    assert_ends_without_forfeits(&folder, "mv away bots", "");
}

#[test]
fn a_bot_whose_folder_was_gone_for_a_moment_is_started_again() {
    let folder = class("mv bots away; cat bots/a; mv away bots; exit 1");
    assert_ends_without_forfeits(&folder, "export LC_ALL=C", "");
}

#[test]
fn time_in_suspension_is_not_counted() {
    let folder = class("kill -STOP $PPID; sleep 3.5; kill -CONT $PPID; sleep 0.2");
    assert_ends_without_forfeits(&folder, ":", "--time 1s");
}
