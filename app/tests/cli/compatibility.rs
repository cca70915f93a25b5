//! What users stored with a release opens in every later one. The files in `released/` are samples
//! of format version 1: add new ones for a new version, and never change these.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::program::{row, rows};

/// A copy of the samples, since resuming changes them.
fn samples() -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            match entry.path() {
                folder if folder.is_dir() => copy(&folder, &to.join(entry.file_name())),
                file => drop(fs::copy(file, to.join(entry.file_name())).unwrap()),
            }
        }
    }
    let folder = tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released"), folder.path());
    folder
}

#[test]
fn a_record_replays() {
    let samples = samples();
    let replayed = row(&format!("replay checkers {:?}", samples.path().join("record.pdn")));
    let position = "W:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,22";
    assert_eq!((&replayed["position"], &replayed["error"]), (&json!(position), &json!(null)));
}

#[test]
fn a_network_plays_as_it_did() {
    let samples = samples();
    let agent = format!("net:file={}", samples.path().join("network.json").display());
    let found = row(&format!("search tictactoe --moves 'a1 b2' --agent {agent:?}"));
    assert_eq!((&found["move"], &found["score"]), (&json!("a2"), &json!(-61)));
}

#[test]
fn checkpoints_resume_with_their_history() {
    let samples = samples();
    for (command, file, figure) in [
        ("evolve --generations 2 --population 4 --games 4", "evolving.json", "best"),
        ("train --epochs 2 --positions 200", "training.json", "loss"),
    ] {
        let (out, checkpoint) =
            (samples.path().join(file), samples.path().join(format!("{file}.checkpoint")));
        let stored: serde_json::Value =
            serde_json::from_slice(&fs::read(&checkpoint).unwrap()).unwrap();
        let done = crate::program::run(&format!(
            "{command} tictactoe --layers none --inputs raw --out {out:?} --json"
        ));
        assert!(done.code == 0 && done.stderr.contains("1 of 2 done"), "{}", done.stderr);
        assert_eq!(
            (done.rows().len(), &done.rows()[0][figure]),
            (2, &stored["history"][0][figure])
        );
    }
}

#[test]
fn a_half_played_tournament_is_finished() {
    let samples = samples();
    let out = samples.path().join("tournament");
    let entrants = "--agent random --agent minimax:depth=1,eval=zero";
    let standings = rows(&format!("tournament tictactoe {entrants} --games 4 --out {out:?}"));
    assert_eq!((standings.len(), &standings[0]["games"]), (2, &json!(4)));
    let games = fs::read_to_string(out.join("games.pgn")).unwrap();
    assert!(games.contains("1. b2 a1 2. c3 c2 3. a2 b1 4. a3 b3 5. c1 1-0"), "{games}");
}

/// No table is committed. Instead, what is written today must be the released bytes.
#[test]
fn endgame_tables_are_the_released_bytes_and_open() {
    let folder = tempdir().unwrap();
    rows(&format!("endgame build checkers --pieces 2 --dir {:?}", folder.path()));
    let checksums = ["0-1v0-1", "0-1v1-0", "1-0v0-1", "1v1"].map(|name| {
        let bytes = fs::read(folder.path().join(format!("{name}.endgame"))).unwrap();
        crc32fast::hash(&bytes[..bytes.len() - 4])
    });
    assert_eq!(checksums, [1_919_765_829, 672_230_255, 1_977_893_250, 47_475_500]);
    let solved =
        row(&format!("solve checkers --position W:WK29:BK4 --endgames {:?}", folder.path()));
    assert_eq!((&solved["plies"], &solved["nodes"]), (&json!(11), &json!(1)));
}
