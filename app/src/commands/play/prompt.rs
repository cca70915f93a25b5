use std::io::{self, BufRead, IsTerminal, Read};

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// No move or command is longer.
const MAX_LINE_BYTES: u64 = 4096;

/// Where a human's lines come from: a line editor on a terminal, and else standard input as it is.
pub struct Prompt(Option<DefaultEditor>);

impl Prompt {
    pub fn new() -> Self {
        Self(io::stdin().is_terminal().then(DefaultEditor::new).and_then(Result::ok))
    }

    /// The next line, or `None` at the end of input or on Ctrl-C.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        let Some(editor) = &mut self.0 else { return Ok(piped_line()?) };
        match editor.readline(question) {
            Ok(line) => {
                editor.add_history_entry(&line)?;
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(String::new()))
            }
            Err(error) => Err(error.into()),
        }
    }
}

fn piped_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).replace('\u{feff}', "")))
}
