//! The cells of one row of a table.
//!
//! The `csv` crate would let one stray quote swallow all later rows without a word. This tells
//! when a quote is left open.

/// How a row stands after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Complete,
    /// A quoted cell goes on in the next line.
    InQuotes,
    /// The quote that ended a cell of several lines belongs to another cell.
    Broken,
}

/// A row that is read line by line.
pub struct Split {
    separator: char,
    cells: Vec<String>,
    cell: String,
    is_quoted: bool,
}

impl Split {
    pub fn new(separator: char) -> Self {
        Self { separator, cells: Vec::new(), cell: String::new(), is_quoted: false }
    }

    /// Takes a line with its line end.
    pub fn feed(&mut self, line: &str) -> State {
        let (mut letters, mut spans_lines) = (line.chars().peekable(), self.is_quoted);
        let mut is_blank = !self.is_quoted;
        while let Some(letter) = letters.next() {
            match letter {
                '"' if self.is_quoted && letters.next_if_eq(&'"').is_some() => self.cell.push('"'),
                '"' if self.is_quoted => {
                    let ends_cell = |next: &char| *next == self.separator || next.is_whitespace();
                    if std::mem::take(&mut spans_lines) && !letters.peek().is_none_or(ends_cell) {
                        return State::Broken;
                    }
                    self.is_quoted = false;
                }
                '"' if is_blank => (self.is_quoted, is_blank) = (true, false),
                _ if letter == self.separator && !self.is_quoted => {
                    self.cells.push(std::mem::take(&mut self.cell));
                    is_blank = true;
                }
                _ => {
                    self.cell.push(letter);
                    is_blank &= letter.is_whitespace();
                }
            }
        }
        if self.is_quoted { State::InQuotes } else { State::Complete }
    }

    pub fn finish(mut self) -> Vec<String> {
        self.cells.push(self.cell);
        self.cells
    }
}
