use std::io::{self, Read};

use super::{MAX_RECORD_BYTES, MAX_TOKEN_BYTES};

const REFILL_BYTES: u64 = 4 * MAX_TOKEN_BYTES as u64;
/// No text further back than this is kept.
const MOST_KEPT: u64 = MAX_RECORD_BYTES + REFILL_BYTES;

/// A place in the stream.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// From 1.
    pub line: u64,
    /// The bytes before it.
    pub passed: u64,
    pub starts_line: bool,
}

/// A stream of UTF-8, seen through a window that holds the longest token and can go back to the
/// start of a record. Every line ends in `\n`.
pub(super) struct Window<'a> {
    input: Box<dyn Read + 'a>,
    text: String,
    /// The bytes that came before `text`.
    dropped: u64,
    /// The earliest byte to which the reader may go back.
    kept: u64,
    /// Bytes that may be only the first part of a character or a line end.
    undecided: Vec<u8>,
    is_exhausted: bool,
    /// The start of the window.
    pub at: Cursor,
}

impl<'a> Window<'a> {
    pub fn new(input: Box<dyn Read + 'a>) -> Self {
        let (text, undecided) = (String::new(), Vec::new());
        let at = Cursor { line: 1, passed: 0, starts_line: true };
        Self { input, text, dropped: 0, kept: 0, undecided, is_exhausted: false, at }
    }

    /// The text ahead: as much as the longest token, or all that is left.
    pub fn ahead(&mut self) -> io::Result<&str> {
        while !self.is_exhausted && self.text.len() - self.index(self.at) < MAX_TOKEN_BYTES {
            self.refill()?;
        }
        let start = self.index(self.at);
        Ok(&self.text[start..self.text.ceil_char_boundary(start + MAX_TOKEN_BYTES)])
    }

    pub fn advance(&mut self, bytes: usize) {
        let passed = &self.text.as_bytes()[self.index(self.at)..][..bytes];
        self.at.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.at.starts_line = passed.last().map_or(self.at.starts_line, |&last| last == b'\n');
        self.at.passed += bytes as u64;
    }

    /// Lets go of all earlier text, and returns this place.
    pub fn keep(&mut self) -> Cursor {
        self.kept = self.at.passed;
        self.at
    }

    pub fn go_back(&mut self, to: Cursor) {
        self.at = Cursor { passed: to.passed.max(self.dropped), ..to };
    }

    /// The text that was passed since `start`.
    pub fn since(&self, start: Cursor) -> &str {
        &self.text[self.index(start)..self.index(self.at)]
    }

    fn index(&self, cursor: Cursor) -> usize {
        cursor.passed.saturating_sub(self.dropped) as usize
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let needed = self.kept.max(self.at.passed.saturating_sub(MOST_KEPT));
        let unneeded = self.text.floor_char_boundary(needed.saturating_sub(self.dropped) as usize);
        self.text.drain(..unneeded);
        self.dropped += unneeded as u64;
        // After an error there is nothing more to read.
        self.is_exhausted = true;
        let read = self.input.by_ref().take(REFILL_BYTES).read_to_end(&mut self.undecided)?;
        self.is_exhausted = (read as u64) < REFILL_BYTES;
        let bytes = &self.undecided;
        let is_safe_cut = |&at: &usize| bytes[at] & 0xc0 != 0x80 && bytes[at - 1] != b'\r';
        let cut = match self.is_exhausted {
            true => bytes.len(),
            false => (1..bytes.len()).rfind(is_safe_cut).unwrap_or(bytes.len()),
        };
        let text = String::from_utf8_lossy(&bytes[..cut]);
        match text.contains('\r') {
            true => self.text += &text.replace("\r\n", "\n").replace('\r', "\n"),
            false => self.text += &text,
        }
        self.undecided.drain(..cut);
        if self.is_exhausted {
            self.text.push('\n');
        }
        Ok(())
    }
}
