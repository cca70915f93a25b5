use std::io::{self, Read};

use super::MAX_TOKEN_BYTES;

const REFILL_BYTES: u64 = 4 * MAX_TOKEN_BYTES as u64;

/// A stream of UTF-8, seen through a window that holds the longest token. Every line ends in `\n`.
pub(super) struct Window<'a> {
    input: Box<dyn Read + 'a>,
    text: String,
    start: usize,
    /// Bytes that may be only the first part of a character or a line end.
    undecided: Vec<u8>,
    is_exhausted: bool,
    /// The line at the start of the window, from 1.
    pub line: u64,
    /// How many bytes the window has passed.
    pub passed: u64,
}

impl<'a> Window<'a> {
    pub fn new(input: Box<dyn Read + 'a>) -> Self {
        let (text, undecided) = (String::new(), Vec::new());
        Self { input, text, start: 0, undecided, is_exhausted: false, line: 1, passed: 0 }
    }

    /// The text ahead: as much as the longest token, or all that is left.
    pub fn ahead(&mut self) -> io::Result<&str> {
        while !self.is_exhausted && self.text.len() - self.start < MAX_TOKEN_BYTES {
            self.refill()?;
        }
        Ok(&self.text[self.start..self.text.ceil_char_boundary(self.start + MAX_TOKEN_BYTES)])
    }

    pub fn advance(&mut self, bytes: usize) {
        let passed = &self.text.as_bytes()[self.start..self.start + bytes];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.passed += bytes as u64;
        self.start += bytes;
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.start));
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
