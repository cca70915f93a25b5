//! The web server, spoken to over loopback. The page itself is tested in `web/tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::program::{BINARY, assert_refused, row, rows};

struct Server {
    child: Child,
    address: String,
    url: String,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["serve", "--json", "--port", "0"]).args(flags).stdout(Stdio::piped());
        let (mut child, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].take();
        let url = url.as_str().unwrap().to_owned();
        let address = url.split('/').nth(2).unwrap().to_owned();
        Self { child, address, url }
    }

    /// HTTP/1.0 has no chunks to undo.
    fn open(&self, request: &str, headers: &str, body: &[u8]) -> TcpStream {
        let host = if headers.starts_with("Host") { "" } else { "Host: localhost\r\n" };
        let length = body.len();
        let head = format!("{request} HTTP/1.0\r\n{host}{headers}Content-Length: {length}\r\n\r\n");
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    fn ask(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let mut text = String::new();
        self.open(request, headers, body).read_to_string(&mut text).unwrap();
        (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The status, and the last line of JSON.
    fn post(&self, route: &str, body: Value) -> (u16, Value) {
        let (code, text) = self.ask(&format!("POST /api/{route}"), "", body.to_string().as_bytes());
        (code, serde_json::from_str(text.lines().last().unwrap()).unwrap())
    }

    fn assert_refuses(&self, route: &str, body: Value, cause: &str) {
        let (code, answer) = self.post(route, body);
        assert!(code == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }

    fn wait_for_searches(&self, count: u32) {
        let (began, wanted) = (Instant::now(), format!("\"searching\":{count}"));
        while !self.ask("GET /api/games", "", b"").1.contains(&wanted) {
            assert!(began.elapsed() < Duration::from_secs(20), "never {wanted}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn every_file_of_the_page_is_built_in_and_no_other() {
    let server = Server::start(&[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../web/assets")).unwrap() {
        let entry = entry.unwrap();
        if entry.file_name() == "scene.d.ts" {
            continue;
        }
        let served = server.ask(&format!("GET /assets/{}", entry.file_name().display()), "", b"");
        assert_eq!(served, (200, std::fs::read_to_string(entry.path()).unwrap()));
    }
    assert_eq!(server.ask("GET /assets/../../Cargo.toml", "", b"").0, 404);
    assert_eq!(server.ask("GET /api/state", "", b"").0, 405);
    let port = server.address.split(':').nth(1).unwrap();
    assert_refused(&format!("serve --port {port}"), "try another --port");
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start(&[]);
    for (header, code) in [
        ("Host: localhost:8000\r\nOrigin: http://localhost:8000", 200),
        ("Host: [::1]:8000", 200),
        ("Host: example.test", 403),
        ("Host: localhost.example.test", 403),
        ("Host: 127.0.0.1.example.test", 403),
        ("Origin: http://example.test", 403),
        ("Origin: http://localhost:1", 403),
        ("Origin: null", 403),
        ("Sec-Fetch-Site: cross-site", 403),
    ] {
        assert_eq!(server.ask("GET /api/games", &format!("{header}\r\n"), b"").0, code, "{header}");
    }
    assert_eq!(server.ask("GET /", "Sec-Fetch-Site: cross-site\r\n", b"").0, 200);
}

#[test]
fn a_proxys_name_is_served_once_it_is_allowed() {
    let server = Server::start(&["--allow-host", "https://Hub.example.test/user/ada/"]);
    for (header, code) in [
        ("Host: hub.example.test\r\nOrigin: https://hub.example.test", 200),
        ("Host: HUB.example.test:8443", 200),
        ("Origin: https://hub.example.test", 200),
        (
            "Host: hub.example.test\r\nOrigin: http://localhost:1\r\nSec-Fetch-Site: same-origin",
            200,
        ),
        ("Host: hub.example.test\r\nOrigin: http://localhost:1", 403),
        ("Host: hub.example.test\r\nOrigin: https://example.test", 403),
        ("Origin: https://hub.example.test:1\r\nSec-Fetch-Site: same-site", 403),
        ("Host: other.hub.example.test", 403),
        ("Host: example.test\r\nX-Forwarded-Host: hub.example.test", 403),
    ] {
        assert_eq!(server.ask("GET /api/games", &format!("{header}\r\n"), b"").0, code, "{header}");
    }
    let (_, page) = server.ask("GET /", "Host: example.test\r\n", b"");
    assert!(page.starts_with("<!doctype html>") && page.contains("--allow-host"), "{page}");
    assert_refused("serve --allow-host '*.example.test'", "one host name");
}

#[test]
fn a_tree_that_cannot_be_drawn_gives_a_page_that_says_why() {
    let server = Server::start(&[]);
    for (query, cause) in [
        ("depth=0", "from 1 to 500"),
        ("depth=%3Cb%3E", "&lt;b&gt;"),
        ("agent=uct&nodes=100001", "from 1 to 100000"),
        ("moves=9", "ply 1"),
    ] {
        let (code, page) = server.ask(&format!("GET /explain?game=connect4&{query}"), "", b"");
        assert!(
            code == 400 && page.starts_with("<!doctype html>") && page.contains(cause),
            "{page}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_tree_stays_within_the_memory_of_a_search() {
    let server = Server::start(&[]);
    let peak_mb = |depth: u32| {
        let request = format!("GET /explain?game=connect4&agent=minimax&depth={depth}");
        assert_eq!(server.ask(&request, "", b"").0, 200);
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
        peak.parse::<u32>().unwrap() / 1024
    };
    let (small, large) = (peak_mb(1), peak_mb(5));
    assert!(large - small < 32, "{small} MB and {large} MB");
}

#[test]
fn no_request_names_a_program_or_a_file() {
    let server = Server::start(&[]);
    for (agent, cause) in [
        (json!({"name": "cmd:true"}), "unknown agent"),
        (json!({"name": "net"}), "unknown agent"),
        (json!({"name": "engine:threads=256"}), "unknown agent"),
        (json!({"eval": "Cargo.toml"}), "unknown evaluator"),
        (json!({"eval": "zero,endgames=."}), "unknown evaluator"),
        (json!({"endgames": "."}), "unknown field"),
    ] {
        server.assert_refuses("search", json!({"game": "muehle", "agent": agent}), cause);
    }
}

#[test]
fn bad_and_oversized_requests_are_refused_with_their_cause() {
    let server = Server::start(&[]);
    let game = "connect4";
    server.assert_refuses("state", json!({"game": "chess"}), "unknown game");
    server.assert_refuses("state", json!({"game": game, "moves": vec!["1"; 7]}), "ply 7");
    server.assert_refuses("state", json!({"game": game, "moves": vec!["1"; 2001]}), "2000 plies");
    server.assert_refuses("state", json!({"game": game, "ply": 1}), "from 0 to 0");
    server.assert_refuses("search", json!({"game": game, "agent": {"time_ms": 30_001}}), "30000");
    server.assert_refuses("search", json!({"game": game, "agent": {"depth": 0}}), "depth");
    assert_eq!(server.ask("POST /api/state", "", b"{").0, 400);
    assert_eq!(server.ask("POST /api/load", "", &vec![b' '; (1 << 20) + 1]).0, 413);
}

#[test]
fn a_full_server_refuses_a_search_until_a_client_hangs_up() {
    let server = Server::start(&["--searches", "1"]);
    let endless = json!({"game": "muehle", "agent": {"name": "minimax", "depth": 40}});
    let client = server.open("POST /api/search", "", endless.to_string().as_bytes());
    server.wait_for_searches(1);
    let quick = json!({"game": "muehle", "agent": {"depth": 1}});
    assert_eq!(server.post("search", quick.clone()).0, 503);
    assert_eq!(server.post("state", json!({"game": "muehle"})).0, 200);
    drop(client);
    server.wait_for_searches(0);
    assert_eq!(server.post("search", quick).1["done"], true);
}

#[test]
fn every_offered_agent_plays_and_counts_as_on_the_command_line() {
    let (server, game) = (Server::start(&[]), "tictactoe");
    let (_, state) = server.post("state", json!({"game": game}));
    for offer in state["agents"].as_array().unwrap() {
        let request = json!({"game": game, "moves": ["b2"], "agent": {"name": offer["name"]}});
        let (_, report) = server.post("search", request);
        assert!(report["done"] == true && report["move"] != "b2", "{offer}: {report}");
    }
    let (_, report) = server.post("search", json!({"game": game, "agent": {"name": "minimax"}}));
    assert_eq!(report["nodes"], 549_946);
}

#[test]
fn each_moves_score_is_the_solvers() {
    let server = Server::start(&[]);
    let verdicts = |answer: &Value| {
        let verdict = |it: &Value| format!("{} {} {}", it["move"], it["result"], it["plies"]);
        let mut all: Vec<_> = answer["moves"].as_array().unwrap().iter().map(verdict).collect();
        all.sort();
        all
    };
    for position in ["XOX/OX./.O. X 0 0", ".X./..X/OOX O 0 0", "O../.X./... O 1 1"] {
        let request = json!({"game": "tictactoe-swap", "position": position, "each": true});
        let solved = row(&format!("solve tictactoe-swap --each --position '{position}'"));
        assert_eq!(verdicts(&server.post("search", request).1), verdicts(&solved));
    }
    let request = json!({"game": "tree", "position": "[[3,12,8],[2,4,6],7]", "each": true});
    let (_, answer) = server.post("search", request);
    let scores: Vec<_> =
        answer["moves"].as_array().unwrap().iter().map(|it| &it["score"]).collect();
    assert_eq!(scores, [7, 3, 2]);
}

#[test]
fn a_roll_is_worth_the_average_of_its_outcomes() {
    let server = Server::start(&[]);
    let request = |moves: &[&str]| json!({"game": "pig", "moves": moves, "agent": {"depth": 5}, "each": true});
    let (_, answer) = server.post("search", request(&["roll", "6"]));
    let searched = row("search pig --moves 'roll 6' --agent expectimax:depth=5");
    assert_eq!([&answer["move"], &answer["score"]], [&searched["move"], &searched["score"]]);
    let roll = answer["moves"].as_array().unwrap().iter().find(|it| it["move"] == "roll").unwrap();
    let share = |it: &Value| it["probability"].as_f64().unwrap() * it["score"].as_f64().unwrap();
    let mean: f64 = roll["outcomes"].as_array().unwrap().iter().map(share).sum();
    assert!((mean - roll["score"].as_f64().unwrap()).abs() < 1e-6, "{roll}");
    assert_eq!(roll["line"], json!(["roll"]));
    server.assert_refuses("search", request(&["roll"]), "chance moves here");
}

#[test]
fn a_saved_record_loads_whole_whichever_game_is_shown() {
    let server = Server::start(&[]);
    let sent = json!({
        "game": "checkers:draw=40",
        "position": "W:WK29:BK4",
        "moves": ["29-25", "4-8"],
        "comments": {"0": "before", "2": "<b>after</b>"},
        "result": "draw",
    });
    let (_, saved) = server.post("save", sent.clone());
    let file = saved["text"].as_str().unwrap().as_bytes();
    let loaded: Value =
        serde_json::from_str(&server.ask("POST /api/load?game=muehle", "", file).1).unwrap();
    for (field, value) in sent.as_object().unwrap() {
        assert_eq!(&loaded["records"][0][field], value);
    }
}

#[test]
fn a_refused_move_gets_the_reason_of_the_games_notation() {
    let server = Server::start(&[]);
    for (attempt, reason) in [("9-13", json!("Black must capture")), ("15x22", Value::Null)] {
        let request = json!({"game": "checkers", "moves": ["11-15", "22-18"], "move": attempt});
        assert_eq!(server.post("refusal", request).1["reason"], reason);
    }
}

#[test]
fn a_game_with_dice_has_odds_and_offers_only_agents_that_average() {
    let server = Server::start(&[]);
    let (_, state) = server.post("state", json!({"game": "pig", "moves": ["roll", "3", "roll"]}));
    assert_eq!(state["probabilities"], json!(vec![1.0 / 6.0; 6]));
    assert_eq!([0, 1, 2].map(|ply| state["history"][ply]["chance"] == true), [false, true, false]);
    let offers = |name| state["agents"].as_array().unwrap().iter().any(|it| it["name"] == name);
    assert_eq!(["expectimax", "random", "alphabeta"].map(offers), [true, true, false]);
}

#[test]
fn a_network_of_the_command_line_plays_its_own_game_only() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a,b.json").display().to_string();
    assert_refused(&format!("serve --port 0 --net '{path}'"), "a,b.json");
    rows(&format!("evolve tictactoe --generations 1 --population 8 --out '{path}'"));
    let server = Server::start(&["--net", &path]);
    for agent in [json!({"name": "net"}), json!({"depth": 2, "eval": "net"})] {
        let (_, report) = server.post("search", json!({"game": "tictactoe", "agent": agent}));
        assert_eq!(report["done"], true, "{report}");
        server.assert_refuses("search", json!({"game": "muehle", "agent": agent}), "unknown");
    }
}

#[test]
fn endgame_tables_serve_their_game_and_only_an_agent_at_full_strength() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display().to_string();
    rows(&format!("endgame build checkers --pieces 2 --dir '{path}'"));
    let server = Server::start(&["--endgames", &path]);
    let search = |agent: Value| {
        let request = json!({"game": "checkers", "position": "W:WK1:BK32", "agent": agent});
        server.post("search", request).1["result"].take()
    };
    assert_eq!([search(json!({})), search(json!({"depth": 2}))], [json!("draw"), Value::Null]);
    assert_eq!(server.post("search", json!({"game": "tictactoe"})).1["result"], "draw");
}

#[test]
fn a_position_is_explained_as_on_the_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.html");
    let flags = "--moves '4 4' --agent table:depth=2";
    rows(&format!("explain connect4 {flags} --out '{}'", path.display()));
    let served =
        Server::start(&[]).ask("GET /explain?game=connect4&moves=4+4&agent=table&depth=2", "", b"");
    assert!(served == (200, std::fs::read_to_string(path).unwrap()));
}

#[test]
fn the_address_opens_the_game_that_is_named() {
    assert!(Server::start(&[]).url.ends_with('/'));
    assert!(Server::start(&["Connect4"]).url.ends_with("/#game=connect4"));
    assert!(Server::start(&["muehle:double=1"]).url.ends_with("/#game=muehle%3Adouble%3D1"));
    assert_refused("serve --port 0 conect4", "unknown game 'conect4'");
}
