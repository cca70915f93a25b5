use std::io::{self, Read};

use super::lexer::{Lexer, Token};
use super::window::Window;
use super::words::{read_result, with_plain_dashes};
use super::{Dialect, Fault, MAX_RECORD_BYTES, MAX_TAGS, Note, Ply, Record, VERSION};
use crate::InputError;

type MovesTest<'a> = dyn Fn(&[Ply]) -> bool + 'a;

/// What a [`Reader`] knows of the game.
pub(super) struct Hints<'a> {
    pub dialect: Option<&'a dyn Dialect>,
    /// Whether a game can begin with these moves. It tells a title from a list of moves.
    pub opens: Box<MovesTest<'a>>,
    /// Whether some moves look like syntax, as `(1,2)` and `1-0` do.
    pub has_odd_moves: bool,
}

/// The records of a stream, one at a time and in constant memory. A bad one has a
/// [`fault`](Record::fault), and the next is read as usual.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    hints: Hints<'a>,
    /// Tokens that were read ahead, the next one last.
    ahead: Vec<(Token, u64)>,
    has_found_one: bool,
}

/// The text up to the end of a record, which may also be mere prose.
#[derive(Default)]
struct Stretch {
    record: Record,
    is_tagged: bool,
    is_numbered: bool,
    has_result: bool,
    is_last: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(input: Box<dyn Read + 'a>, hints: Hints<'a>) -> Self {
        let lexer = Lexer { window: Window::new(input), is_literal: hints.has_odd_moves };
        Self { lexer, hints, ahead: Vec::new(), has_found_one: false }
    }

    fn token(&mut self) -> io::Result<(Token, u64)> {
        self.ahead.pop().map_or_else(|| self.lexer.next(), Ok)
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        loop {
            let mut stretch = self.stretch()?;
            if stretch.is_tagged || self.is_list_of_moves(&mut stretch) {
                self.has_found_one = true;
                return Ok(Some(self.interpret(stretch.record)));
            } else if stretch.is_last {
                return Ok(None);
            }
        }
    }

    fn stretch(&mut self) -> io::Result<Stretch> {
        let (mut stretch, first_byte) = (Stretch::default(), self.lexer.window.passed);
        loop {
            let (mut token, line) = self.token()?;
            let record = &mut stretch.record;
            if record.line == 0 || !stretch.is_tagged && record.plies.is_empty() {
                record.line = line;
            }
            if self.lexer.window.passed - first_byte > MAX_RECORD_BYTES {
                token = Token::Broken(format!("it is longer than {} MiB", MAX_RECORD_BYTES >> 20));
            } else if record.tags.iter().len() > MAX_TAGS {
                token = Token::Broken(format!("it has more than {MAX_TAGS} tags"));
            }
            match token {
                Token::Tag(name, value) => {
                    self.lexer.is_literal = false;
                    if !record.plies.is_empty() || self.starts_anew(record, &name, &value)? {
                        self.ahead.push((Token::Tag(name, value), line));
                        return Ok(stretch);
                    }
                    stretch.is_tagged = true;
                    add_tag(record, &name, value);
                }
                Token::Number { .. } => stretch.is_numbered = true,
                Token::Move(_)
                    if !stretch.is_tagged
                        && line > record.line
                        && self.is_game_in_one_word(&record.plies) =>
                {
                    self.ahead.push((token, line));
                    return Ok(stretch);
                }
                Token::Move(text) => record.plies.push(Ply { line, ..Ply::new(text) }),
                Token::Note(note) => record.last_notes().push(note),
                Token::Result(None) if stretch.is_numbered && self.numbering_goes_on(line)? => {
                    record.last_notes().push(Note::Mark("*".to_owned()));
                }
                Token::Result(result) => {
                    (record.result, stretch.has_result) = (result, true);
                    self.add_closing_comment(record, line)?;
                    return Ok(stretch);
                }
                Token::Broken(cause) => {
                    record.fault = Some(Fault::new(line, cause));
                    if stretch.is_tagged && record.plies.is_empty() {
                        self.lexer.skip_tags()?;
                    }
                    self.lexer.skip_record()?;
                    stretch.is_last = self.is_at_end()?;
                    return Ok(stretch);
                }
                Token::End => return Ok(Stretch { is_last: true, ..stretch }),
            }
        }
    }

    /// Whether a tag begins the next record, though this one has had no move and no result, as in
    /// a collection of problems. One repeated tag alone is just a repeated tag.
    fn starts_anew(&mut self, record: &Record, name: &str, value: &str) -> io::Result<bool> {
        let Some(earlier) = record.tags.get(name) else { return Ok(false) };
        if name.eq_ignore_ascii_case("FEN") {
            return Ok(earlier != value);
        }
        let next = self.token()?;
        let repeats_too = matches!(&next.0, Token::Tag(other, _)
            if !other.eq_ignore_ascii_case(name) && record.tags.get(other).is_some());
        self.ahead.push(next);
        let is_next_problem = earlier != value && record.tags.get("FEN").is_some();
        let first = record.tags.iter().next();
        Ok((repeats_too || is_next_problem)
            && first.is_some_and(|(first, _)| first.eq_ignore_ascii_case(name)))
    }

    /// Whether a later move number follows on `line`, so that a star there marks a forced move.
    fn numbering_goes_on(&mut self, line: u64) -> io::Result<bool> {
        let next = self.token()?;
        let goes_on = matches!(next, (Token::Number { is_first: false }, on) if on == line);
        self.ahead.push(next);
        Ok(goes_on)
    }

    fn add_closing_comment(&mut self, record: &mut Record, result_line: u64) -> io::Result<()> {
        match self.token()? {
            (Token::Note(Note::Comment(text)), line) if line == result_line => record.comment(text),
            (Token::Note(Note::Comment(text)), _) if self.is_at_end()? => record.comment(text),
            other => self.ahead.push(other),
        }
        Ok(())
    }

    fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.lexer.window.ahead()?.trim().is_empty())
    }

    /// Whether text without tags is a record, and not a title or a remark between records.
    fn is_list_of_moves(&self, stretch: &mut Stretch) -> bool {
        let record = &mut stretch.record;
        let is_all_there_is = stretch.is_last && !self.has_found_one;
        let Some(first) = record.plies.first() else {
            return is_all_there_is && record.fault.is_some();
        };
        let has_digit = first.text.contains(|letter: char| letter.is_ascii_digit());
        if (self.hints.opens)(&record.plies) || self.is_game_in_one_word(&record.plies) {
            return true;
        }
        let is_complete = stretch.is_last || stretch.has_result || stretch.is_numbered;
        if let Some(start) = self.start_after_title(&record.plies, is_complete) {
            let title: Vec<_> = record.plies.drain(..start).map(|ply| ply.text).collect();
            let title = InputError::quote(&title.join(" "));
            record.warnings.push(format!("{title} is taken for a title"));
            return true;
        }
        // A list whose first move is mistyped must be reported, and not passed over.
        let is_wordless =
            self.has_found_one && record.plies.len() > 1 && !record.plies.iter().any(is_prose);
        is_all_there_is
            || stretch.is_numbered && stretch.has_result
            || has_digit && (stretch.is_numbered || stretch.has_result || is_wordless)
    }

    /// Whether the dialect makes several moves of a lone word. Such games stand one on a line.
    fn is_game_in_one_word(&self, plies: &[Ply]) -> bool {
        let (Some(dialect), [_]) = (self.hints.dialect, plies) else { return false };
        let mut record = Record { plies: plies.to_vec(), ..Record::default() };
        dialect.import(&mut record);
        record.plies.len() > 1
    }

    /// Where the moves of a complete list begin, below a few lines that each hold a word of prose.
    fn start_after_title(&self, plies: &[Ply], is_complete: bool) -> Option<usize> {
        const MOST_LINES: usize = 5;
        let lines = plies.chunk_by(|one, other| one.line == other.line).take(MOST_LINES);
        let mut ends = lines.take_while(|line| line.iter().any(is_prose)).scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
        ends.find(|&end| is_complete && end < plies.len() && (self.hints.opens)(&plies[end..]))
    }

    /// Moves the tags that have a meaning into their fields, and applies the game's dialect.
    fn interpret(&self, mut record: Record) -> Record {
        let version = record.tags.remove("Plywise");
        record.tags.unescape_values(version.is_some());
        record.tags.remove("SetUp");
        let position = record.tags.remove("FEN").filter(|text| !text.trim().is_empty());
        record.position = position.map(|text| with_plain_dashes(&text));
        let stated = record.tags.remove("Result").unwrap_or_default();
        record.result = read_result(&with_plain_dashes(stated.trim())).flatten().or(record.result);
        if let Some(version) = version {
            record.game = record.tags.remove("Game").map(|name| with_plain_dashes(name.trim()));
            if !version.trim().parse().is_ok_and(|number| (1..=VERSION).contains(&number)) {
                let version = InputError::quote(&version);
                record.refuse(format_args!(
                    "its format version is {version}, but this plywise reads only up to {VERSION}"
                ));
                return record;
            }
        }
        if let Some(dialect) = self.hints.dialect {
            dialect.import(&mut record);
        }
        record
    }
}

fn is_prose(word: &Ply) -> bool {
    word.text.chars().filter(|letter| letter.is_alphabetic()).count() >= 3
}

/// The first value of a repeated tag counts, and a later one is kept as a comment.
fn add_tag(record: &mut Record, name: &str, value: String) {
    match record.tags.get(name) {
        None | Some("" | "?") => record.tags.set(name, value),
        Some(earlier) if earlier == value => {}
        Some(_) => record.comment(format!("{name}: {value}")),
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
