//! What works in another way on Windows.

use std::io::Read;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::program::BINARY;

/// Its child connects to the test, and holds the connection for as long as it lives.
const PARENT: &str = "import subprocess, sys
child = 'import socket, time; s = socket.create_connection((\"127.0.0.1\", %s)); print(4); time.sleep(600)'
input()
print(subprocess.Popen([sys.executable, '-c', child % sys.argv[1]], stdout=-1).stdout.readline().decode() * int(sys.argv[2]))
input()
";

fn search(folder: &std::path::Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(["search", "connect4", "--agent", &format!("cmd:bot.py {arguments}")]);
    command.current_dir(folder).stdout(Stdio::null());
    command
}

#[test]
fn a_bots_child_ends_with_the_game_and_with_plywise() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bot.py"), PARENT).unwrap();
    for answers in [1, 0] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let mut referee = search(folder.path(), &format!("{port} {answers}")).spawn().unwrap();
        let (mut child, _) = listener.accept().unwrap();
        if answers == 0 {
            referee.kill().unwrap();
        }
        assert_eq!(referee.wait().unwrap().success(), answers == 1);
        child.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let end = child.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
    }
}

#[test]
fn py_runs_bots_where_python_only_opens_the_store() {
    let folder = tempfile::tempdir().unwrap();
    let (python, store) = (which::which("python").unwrap(), folder.path().join("WindowsApps"));
    std::fs::create_dir(&store).unwrap();
    std::fs::copy(BINARY, store.join("python.exe")).unwrap();
    std::fs::copy(&python, folder.path().join("py.exe")).unwrap();
    std::fs::write(folder.path().join("bot.py"), "input(); print(4); input()").unwrap();
    // The copy of Python finds its libraries where the real one is.
    let home = python.parent().unwrap();
    let path = std::env::join_paths([&store, folder.path(), home]).unwrap();
    let done = search(folder.path(), "").env("PATH", path).env("PYTHONHOME", home).status();
    assert!(done.unwrap().success());
}
