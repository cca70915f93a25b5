//! What users stored with a release opens in every later one. The files in `released/` are samples
//! of each format's versions: add new ones for a new version, and never change these.

use std::fs;
use std::path::Path;

use plywise::learn::Model;
use plywise_games::tictactoe::TicTacToe;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::program::{row, rows, run};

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
fn a_record_with_dice_replays() {
    let samples = samples();
    let replayed = row(&format!("replay pig {:?}", samples.path().join("dice.pgn")));
    let found = ["game", "plies", "position", "error"].map(|field| &replayed[field]);
    assert_eq!(json!(found), json!(["pig:goal=6", 8, "first 4 3 5", null]));
}

#[test]
fn networks_play_as_they_did() {
    let samples = samples();
    for (file, position, mv, score) in [
        ("network.json", "tictactoe --moves 'a1 b2'", "a2", -61),
        ("network-2.json", "pig:goal=6 --moves 'roll 2 hold roll 3'", "roll", 1593),
        ("network-3.json", "tictactoe --moves 'a1 b2'", "c1", 872),
        ("network-3.json", "tictactoe --moves 'b2 a1 c3'", "c1", -734),
        ("sparse-3.json", "checkers --moves '11-15 23-19 8-11'", "21-17", -37),
    ] {
        let path = samples.path().join(file);
        let agent = format!("net:file={}", path.display());
        let found = row(&format!("search {position} --agent {agent:?}"));
        assert_eq!((&found["move"], &found["score"]), (&json!(mv), &json!(score)), "{file}");
        let text = fs::read_to_string(path).unwrap();
        assert!(Model::from_json(&text).unwrap().to_json() == text, "{file}");
    }
}

#[test]
fn a_network_keeps_its_policy() {
    let game = TicTacToe::new().definition();
    let model = Model::from_json(include_str!("released/network-3.json")).unwrap();
    let mut state = game.start();
    game.play_moves(&mut state, "b2 a1 c3 a3").unwrap();
    let priors = model.player(&game).unwrap().priors(&state).unwrap();
    let priors: Vec<_> = priors.iter().map(|(mv, prior)| format!("{mv} {prior:.3}")).collect();
    assert_eq!(priors, ["a2 0.181", "b1 0.177", "b3 0.184", "c1 0.263", "c2 0.195"]);
}

#[test]
fn checkpoints_resume_with_their_history() {
    const EVOLVE: &str = "evolve --generations 2 --population 4 --games 4";
    const TRAIN: &str = "train --epochs 2 --positions 200";
    const SELFPLAY: &str = "selfplay --rounds 2 --games 2 --simulations 4";
    let samples = samples();
    for (command, game, layers, file) in [
        (EVOLVE, "tictactoe", "none", "evolving.json"),
        (TRAIN, "tictactoe", "none", "training.json"),
        (EVOLVE, "pig:goal=6", "none", "evolving-2.json"),
        (TRAIN, "pig:goal=6", "none", "training-2.json"),
        (EVOLVE, "tictactoe", "windows1x1", "evolving-3.json"),
        (TRAIN, "tictactoe", "windows1x1", "training-3.json"),
        (SELFPLAY, "tictactoe", "windows1x1", "selfplay-3.json"),
    ] {
        let out = samples.path().join(file);
        let stored = fs::read(out.with_added_extension("checkpoint")).unwrap();
        let stored: Value = serde_json::from_slice(&stored).unwrap();
        let done =
            run(&format!("{command} {game} --layers {layers} --inputs raw --out {out:?} --json"));
        assert!(done.code == 0 && done.stderr.contains("1 of 2 done"), "{file}: {}", done.stderr);
        let [first, _] = done.rows().try_into().unwrap();
        for (figure, value) in stored["history"][0].as_object().unwrap() {
            assert_eq!(&first[figure], value, "{figure} of {file}");
        }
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

/// The games that a tournament's folder holds.
fn stored_games(out: &Path) -> Vec<Value> {
    let files = fs::read_dir(out.join("results")).unwrap().map(|file| file.unwrap().path());
    let journals = files.filter(|path| path.extension().is_some_and(|it| it == "jsonl"));
    let text: String = journals.map(|path| fs::read_to_string(path).unwrap()).collect();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn tournaments_of_format_2_keep_every_game() {
    let samples = samples();
    let gauntlet = format!("--bots {:?} --gauntlet --games 2", samples.path().join("bots"));
    let updated = "--agent minimax:depth=1,eval=zero --agent alphabeta:depth=2,eval=zero --games 4";
    for (folder, flags, games) in [("gauntlet", &*gauntlet, [2, 4]), ("updated", updated, [12, 12])]
    {
        let out = samples.path().join(folder);
        let before = stored_games(&out);
        rows(&format!("tournament tictactoe --agent random {flags} --out {out:?}"));
        assert_eq!([before.len(), stored_games(&out).len()], games, "{folder}");
        let records = fs::read_to_string(out.join("games.pgn")).unwrap();
        for game in before {
            let (_, moves) = game["record"].as_str().unwrap().split_once("\n\n").unwrap();
            assert!(records.contains(moves), "{moves}");
        }
    }
    let forfeits = fs::read_to_string(samples.path().join("gauntlet/forfeits.txt")).unwrap();
    assert!(forfeits.contains("legal moves: a2 b3 c1 c2 c3"), "{forfeits}");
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
