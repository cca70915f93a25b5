use std::io;

use super::brackets::{comment_length, variation_length};
use super::tags::{split_tag, starts_tag, unescape};
use super::window::Window;
use super::words::{self, MARKS, is_blank, on_one_line, read_result, with_plain_dashes};
use super::{MAX_TOKEN_BYTES, MAX_WORD_BYTES, Note};
use crate::Outcome;

pub(super) enum Token {
    /// A name and its value, still escaped.
    Tag(String, String),
    Number {
        is_first: bool,
    },
    Move(String),
    Note(Note),
    Result(Option<Outcome>),
    /// Why the rest of the record cannot be read.
    Broken(String),
    End,
}

pub(super) struct Lexer<'a> {
    pub window: Window<'a>,
    /// Whether every word that starts no tag is a move, whatever it looks like.
    pub is_literal: bool,
}

impl Lexer<'_> {
    /// The next token, with its line.
    pub fn next(&mut self) -> io::Result<(Token, u64)> {
        let mut is_glued = self.window.passed > 0;
        loop {
            let line = self.window.line;
            let text = self.window.ahead()?;
            let blanks = text.len() - text.trim_start_matches(is_blank).len();
            let scanned = match blanks {
                0 if self.is_literal && !text.is_empty() && !starts_tag(text) => literal(text),
                0 => scan(text, is_glued),
                _ => Ok((None, blanks)),
            };
            let (token, length) = scanned.unwrap_or_else(|cause| (Some(Token::Broken(cause)), 0));
            self.window.advance(length);
            match token {
                Some(token) => return Ok((token, line)),
                None => is_glued = false,
            }
        }
    }

    /// Goes on to the last of a run of lines that start with `[`.
    pub fn skip_tags(&mut self) -> io::Result<()> {
        while let Some((line, rest)) = self.window.ahead()?.split_once('\n')
            && line.starts_with('[')
            && rest.starts_with('[')
        {
            let length = line.len() + 1;
            self.window.advance(length);
        }
        Ok(())
    }

    /// Goes on to the next line that starts with a tag, or past one that ends with a result.
    pub fn skip_record(&mut self) -> io::Result<()> {
        loop {
            let text = self.window.ahead()?;
            let line = text.split_inclusive('\n').next().unwrap_or_default();
            let last_word = line.split_whitespace().next_back().unwrap_or_default();
            let is_last = read_result(&with_plain_dashes(last_word)).is_some();
            let (length, is_whole) = (line.len(), line.ends_with('\n'));
            self.window.advance(length);
            if length == 0 || is_whole && (is_last || starts_tag(self.window.ahead()?)) {
                return Ok(());
            }
        }
    }
}

/// A token or nothing, and the bytes that it takes.
type Scanned = Result<(Option<Token>, usize), String>;

fn scan(text: &str, is_glued: bool) -> Scanned {
    let note = |note, length| Ok((Some(Token::Note(note)), length));
    let Some(first) = text.chars().next() else { return Ok((Some(Token::End), 0)) };
    match first {
        '[' => match split_tag(text) {
            Some((name, value, rest)) => {
                Ok((Some(Token::Tag(name.to_owned(), value.to_owned())), text.len() - rest.len()))
            }
            None => Err(format!(
                "a tag is not of the form [Name \"value\"], or longer than {} KiB",
                MAX_TOKEN_BYTES >> 10
            )),
        },
        '{' => {
            let length = comment_length(text)?;
            note(Note::Comment(on_one_line(&text[1..length - 1])), length)
        }
        '(' => {
            let length = variation_length(text)?;
            let inside = on_one_line(&text[1..length - 1]);
            let is_mark = !inside.is_empty() && inside.trim_matches(MARKS).is_empty();
            note(if is_mark { Note::Mark(inside) } else { Note::Variation(inside) }, length)
        }
        '}' | ')' | ']' => Err(format!("'{first}' closes nothing")),
        ',' => Ok((None, 1)),
        // In `4;4;5` it separates moves.
        ';' if is_glued => Ok((None, 1)),
        ';' | '%' | '#' => {
            let too_long = || format!("a comment is longer than {} KiB", MAX_TOKEN_BYTES >> 10);
            let length = text.find('\n').ok_or_else(too_long)?;
            note(Note::Comment(on_one_line(&text[1..length])), length)
        }
        '$' => {
            let length = 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count();
            note(Note::Mark(text[..length].to_owned()), length)
        }
        '"' => quoted(text),
        _ => word(text, is_glued),
    }
}

fn first_word(text: &str, ends: impl Fn(char) -> bool) -> Result<&str, String> {
    let word = text.split(ends).next().filter(|word| word.len() <= MAX_WORD_BYTES);
    word.ok_or_else(|| format!("a word is longer than {MAX_WORD_BYTES} bytes"))
}

fn literal(text: &str) -> Scanned {
    let word = first_word(text, is_blank)?;
    Ok((Some(Token::Move(word.to_owned())), word.len()))
}

/// A move that would look like syntax without its quotes.
fn quoted(text: &str) -> Scanned {
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1).take(MAX_WORD_BYTES) {
        match byte {
            b'"' if !is_escaped => {
                return Ok((Some(Token::Move(unescape(&text[1..at], true))), at + 1));
            }
            b'\n' => break,
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    literal(text)
}

fn word(text: &str, is_glued: bool) -> Scanned {
    let word = first_word(text, words::ends_word)?;
    if let number @ 1.. = words::number_length(word)
        && read_result(word).is_none()
    {
        return Ok((Some(Token::Number { is_first: word.starts_with("1.") }), number));
    }
    let rest = &text[word.len()..];
    if rest.starts_with(')') && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok((Some(Token::Number { is_first: word == "1" }), word.len() + 1));
    }
    if let Some((result, length)) = words::spaced_result(word, rest) {
        return Ok((Some(Token::Result(result)), word.len() + length));
    }
    // A star that is glued to a move marks it as forced.
    let (token, length) = match word.trim_end_matches(MARKS) {
        "" if word == "*" && !is_glued => (Token::Result(None), 1),
        "" => (Token::Note(Note::Mark(word.to_owned())), word.len()),
        bare => {
            let text = with_plain_dashes(bare.trim_end_matches('.'));
            (read_result(&text).map_or(Token::Move(text), Token::Result), bare.len())
        }
    };
    Ok((Some(token), length))
}
