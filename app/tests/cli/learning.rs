//! `evolve`, `train`, and agents that use their networks.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::program::{BINARY, assert_refused, row, rows, run};

const SMALL: &str = "--population 4 --games 2";

#[test]
fn an_evolved_network_plays_and_evaluates_only_its_own_game() {
    let folder = tempfile::tempdir().unwrap();
    let [net, csv, svg] = ["net.json", "log.csv", "curve.svg"].map(|name| folder.path().join(name));
    let flags = format!("--out {net:?} --csv {csv:?} --plot {svg:?} --generations 2 {SMALL}");
    let log = rows(&format!("evolve connect4 {flags} --layers conv2x1,pool"));
    assert_eq!((log.len(), &log[1]["generation"]), (2, &1.into()));
    assert!(fs::read_to_string(csv).unwrap().starts_with("generation,mean,best,"));
    assert!(fs::read_to_string(svg).unwrap().contains("win-block-centre"));

    let (policy, search) = (format!("net:file={net:?}"), format!("alphabeta:depth=2,eval={net:?}"));
    assert_eq!(row(&format!("search connect4:full=loss --agent {policy}"))["leaves"], 7);
    assert_eq!(row(&format!("search connect4 --position 121212 --agent {search}"))["move"], "1");
    assert_refused(&format!("search checkers --agent {policy}"), "net.json: it is a network for");
    assert_refused(&format!("search connect4:width=8 --agent {search}"), "for 'connect4', not");
    fs::write(&net, &fs::read(&net).unwrap()[..100]).unwrap();
    assert_refused(&format!("search connect4 --agent {policy}"), "net.json: it is cut off");
    assert_refused("search connect4 --agent net", "net:file=F");
    assert_refused("search connect4 --agent engine:eval=clasic", "did you mean 'classic'");
}

#[test]
fn a_killed_run_goes_on_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, killed] = ["whole.json", "killed.json"].map(|name| folder.path().join(name));
    let line = |out| format!("evolve tictactoe --out {out:?} {SMALL}");
    let mut child = Command::new(BINARY)
        .args(shlex::split(&format!("--json {} --generations 100000", line(&killed))).unwrap())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    assert_refused(&format!("{} --seed 5", line(&killed)), "a run with seed 0, not 5");
    let checkpoint = fs::read_to_string(killed.with_added_extension("checkpoint")).unwrap();
    let generations = checkpoint.matches("\"generation\"").count() + 2;
    let resumed = run(&format!("--json {} --generations {generations}", line(&killed)));
    assert!(resumed.stderr.contains("going on from"), "{}", resumed.stderr);
    assert_eq!(resumed.rows(), rows(&format!("{} --generations {generations}", line(&whole))));
    assert_eq!(fs::read(&killed).unwrap(), fs::read(&whole).unwrap());
    assert!(!killed.with_added_extension("checkpoint").exists());
}

#[test]
fn training_reports_on_test_positions() {
    let folder = tempfile::tempdir().unwrap();
    let [net, test] = ["net.json", "test.csv"].map(|name| folder.path().join(name));
    fs::write(&test, "position,result\r\n121212,Win\r\n\"22334\",loss\r\n4455\tdraw\r\n").unwrap();
    let line = format!("train connect4 --out {net:?} --test {test:?} --layers none");
    let log = rows(&format!("{line} --epochs 3 --positions 3000 --learning-rate 0.1"));
    assert!(log[2]["loss"].as_f64() < log[0]["loss"].as_f64(), "{log:?}");
    assert!(log[2]["held_out_accuracy"].as_f64() > Some(0.55), "{log:?}");
    assert_eq!(log[2]["test_accuracy"], 2.0 / 3.0);
    fs::write(&test, "Week 3\nresult;position;by\nwin;121212;a\nwon;44;b\n").unwrap();
    assert_refused(&line, "test.csv, line 4");
    fs::write(&test, "44 won\n").unwrap();
    assert_refused(&line, "test.csv, line 1");
}

#[test]
fn unusable_settings_are_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net.json");
    for (flags, cause) in [
        ("evolve connect4 --population 1", "population cannot be 1"),
        ("evolve connect4 --mutation-rate nan", "mutation rate cannot be NaN"),
        ("evolve connect4 --inputs featurs", "did you mean 'features'"),
        ("evolve connect4 --inputs features --layers conv3x8", "needs a board"),
        ("evolve connect4 --csv no/such/folder.csv", "cannot write"),
        ("train connect4 --held-out 1", "held-out share cannot be 1"),
        ("train connect4 --teacher engine", "give it a limit"),
    ] {
        assert_refused(&format!("{flags} --out {out:?}"), cause);
    }
    assert!(!out.exists());
}

#[test]
fn training_can_start_from_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.json", "second.json"].map(|name| folder.path().join(name));
    let train = "train tictactoe --positions 2000";
    let fresh = rows(&format!("{train} --epochs 4 --layers sparse32,dense8 --out {first:?}"));
    let more = format!("--epochs 1 --learning-rate 0.000001 --depth 4 --start {first:?}");
    let further = rows(&format!("{train} {more} --out {second:?}"));
    let loss = |row: &serde_json::Value| row["held_out_loss"].as_f64().unwrap();
    assert!((loss(&further[0]) - loss(&fresh[3])).abs() < 0.001, "{further:?}");
    assert!((loss(&fresh[0]) - loss(&fresh[3])).abs() > 0.01, "{fresh:?}");
    assert_refused(&format!("{train} {more} --out {first:?}"), "is the --start file");
    assert_refused(&format!("train connect4 {more} --out {second:?}"), "for another game");
}
