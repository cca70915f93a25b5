//! `selfplay`, and the agent `puct`.

use std::fs;

use crate::program::{assert_refused, row, rows, run};

const SMALL: &str = "--layers windows3x8 --simulations 6";

#[test]
fn a_run_reports_its_rounds_and_its_network_guides_a_search() {
    let folder = tempfile::tempdir().unwrap();
    let [net, svg, npz] = ["net.json", "elo.svg", "a.npz"].map(|name| folder.path().join(name));
    let files = format!("--out {net:?} --plot {svg:?} --save-positions {npz:?}");
    let log = rows(&format!("selfplay tictactoe --rounds 2 --games 10 {SMALL} {files}"));
    assert_eq!([&log[1]["round"], &log[1]["games"], &log[1]["earlier_round"]], [2, 20, 1]);
    for field in ["seconds", "policy_loss", "value_loss", "elo", "versus_uct", "versus_earlier"] {
        assert!(log[1][field].is_number(), "{field}");
    }
    assert!(fs::read_to_string(svg).unwrap().contains("Elo"));
    assert!(fs::read(npz).unwrap().starts_with(b"PK"));
    assert!(!net.with_added_extension("checkpoint").exists());

    let agent = format!("puct:file={net:?},nodes=300");
    let found = row(&format!("search tictactoe --moves 'a1 b1 a2 b2' --agent {agent}"));
    assert_eq!([&found["move"], &found["result"]], ["a3", "win"]);
    let tree = run(&format!("explain tictactoe --plies 1 --agent {agent}")).stdout;
    assert!(tree.contains("visits)  (prior "), "{tree}");
    for other in [format!("net:file={net:?}"), format!("engine:depth=2,eval={net:?}")] {
        assert!(row(&format!("search tictactoe --agent {other}"))["move"].is_string());
    }
    assert_refused(&format!("search connect4 --agent {agent}"), "net.json: it is a network for");
    assert_refused("search connect4 --agent puct", "puct:file=F");
}

#[test]
fn a_game_with_dice_and_no_board_learns_by_the_clock() {
    let folder = tempfile::tempdir().unwrap();
    let net = folder.path().join("net.json");
    let log = rows(&format!("selfplay pig:goal=10 --time 200ms {SMALL} --out {net:?}"));
    assert!(log[log.len() - 1]["seconds"].as_f64() >= Some(0.2), "{log:?}");
    assert!(
        row(&format!("search pig:goal=10 --agent puct:file={net:?},nodes=20"))["move"].is_string()
    );
}

#[test]
fn unusable_settings_are_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net.json");
    for (flags, cause) in [
        ("--time 10", "with its unit"),
        ("--time 1s --games 5", "cannot be used with"),
        ("--rounds 0", "rounds cannot be 0"),
        ("--simulations 1", "simulations cannot be 1"),
        ("--layers 8,windows4x8", "may begin with windowsKxN"),
        ("--layers windows4x4096", "do not fit"),
        ("--save-positions no/such/folder.npz", "cannot write"),
    ] {
        assert_refused(&format!("selfplay connect4 {flags} --out {out:?}"), cause);
    }
    let plot = folder.path().join("net.json.checkpoint");
    assert_refused(&format!("selfplay pig --out {out:?} --plot {plot:?}"), "two outputs");
    assert_refused(&format!("evolve connect4 --layers sparse8 --out {out:?}"), "write denseN");
    assert!(!out.exists());
}
