//! Running the binary.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_plywise");

pub struct Done {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Done {
    pub fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// Runs a command line, split as a shell would, with `input` on standard input.
pub fn run_with_input(line: &str, input: impl AsRef<[u8]>) -> Done {
    let mut child = Command::new(BINARY)
        .args(shlex::split(line).unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Done {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(line: &str) -> Done {
    run_with_input(line, "")
}

/// The JSON lines of a command that must succeed.
pub fn rows(line: &str) -> Vec<Value> {
    let done = run(&format!("--json {line}"));
    assert_eq!(done.code, 0, "{line}: {}", done.stderr);
    done.rows()
}

/// The only JSON line of a command that must succeed.
pub fn row(line: &str) -> Value {
    let [row] = rows(line).try_into().expect("one line");
    row
}

/// Asserts that a command is refused with a message that holds `cause`.
pub fn assert_refused(line: &str, cause: &str) {
    let done = run(line);
    assert!(
        done.code == 2 && done.stderr.contains(cause),
        "{line}: exit {}, {}",
        done.code,
        done.stderr
    );
}
