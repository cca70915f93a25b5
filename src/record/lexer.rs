use std::io;

use super::brackets::{comment_length, variation_length};
use super::tags::{split_tag, starts_tag, unescape};
use super::window::Window;
use super::words::{
    self, MARKS, is_blank, on_one_line, read_result, starts_game, with_plain_dashes,
};
use super::{MAX_TOKEN_BYTES, MAX_WORD_BYTES, Note};

pub(super) enum Token {
    /// The value is still escaped.
    Tag {
        name: String,
        value: String,
        is_quoted: bool,
    },
    /// A move number. That of a reply has several dots, or is dots alone.
    Number {
        value: u64,
        is_reply: bool,
        has_dot: bool,
    },
    Move(String),
    Note(Note),
    Result(String),
    /// Why the rest of the record cannot be read.
    Broken {
        cause: String,
        is_tag: bool,
    },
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
        let mut is_glued = !self.window.at.starts_line;
        loop {
            let line = self.window.at.line;
            let text = self.window.ahead()?;
            let blanks = text.len() - text.trim_start_matches(is_blank).len();
            let scanned = match blanks {
                0 if self.is_literal && !text.is_empty() && !starts_tag(text) => literal(text),
                0 => scan(text, is_glued),
                _ => Ok((None, blanks)),
            };
            let broken = |cause| Token::Broken { cause, is_tag: is_meant_as_tag(text) };
            let (token, length) = scanned.unwrap_or_else(|cause| (Some(broken(cause)), 0));
            self.window.advance(length);
            match token {
                Some(token) => return Ok((token, line)),
                None => is_glued = false,
            }
        }
    }

    /// The next tokens, which will be read again.
    pub fn peek<const N: usize>(&mut self) -> io::Result<[(Token, u64); N]> {
        let (here, mut tokens) = (self.window.at, [const { (Token::End, 0) }; N]);
        for token in &mut tokens {
            *token = self.next()?;
        }
        self.window.go_back(here);
        Ok(tokens)
    }

    /// Goes on to the next line, and tells whether this one ended with a result.
    pub fn skip_line(&mut self) -> io::Result<bool> {
        loop {
            let line = self.window.ahead()?.split_inclusive('\n').next().unwrap_or_default();
            let has_result = words::ends_with_result(line);
            let (length, is_whole) = (line.len(), line.is_empty() || line.ends_with('\n'));
            self.window.advance(length);
            if is_whole {
                return Ok(has_result);
            }
        }
    }

    /// Goes on past a line that ends with a result, or to one that starts another record.
    pub fn skip_record(&mut self, mut is_in_tags: bool, mut has_moves: bool) -> io::Result<()> {
        while !self.skip_line()? {
            let text = self.window.ahead()?;
            let line = text.split('\n').next().unwrap_or_default().trim();
            is_in_tags &= line.starts_with('[');
            if text.is_empty() || starts_tag(text) && !is_in_tags || starts_game(line) && has_moves
            {
                break;
            }
            has_moves |= starts_game(line);
        }
        Ok(())
    }
}

/// A token or nothing, and the bytes that it takes.
type Scanned = Result<(Option<Token>, usize), String>;

fn scan(text: &str, is_glued: bool) -> Scanned {
    let note = |note, length| Ok((Some(Token::Note(note)), length));
    let Some(first) = text.chars().next() else { return Ok((Some(Token::End), 0)) };
    match first {
        '[' => bracketed(text),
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

/// A tag, or a remark such as `[3]`.
fn bracketed(text: &str) -> Scanned {
    let is_one_word = |name: &str| {
        text[1..].strip_prefix(name).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    if let Some((name, value, rest)) = split_tag(text).filter(|tag| !is_one_word(tag.0)) {
        let (name, value, is_quoted) = (name.to_owned(), value.to_owned(), starts_tag(text));
        return Ok((Some(Token::Tag { name, value, is_quoted }), text.len() - rest.len()));
    }
    match text.find([']', '\n']) {
        Some(end) if text[end..].starts_with(']') && !is_meant_as_tag(text) => {
            Ok((Some(Token::Note(Note::Comment(on_one_line(&text[..=end])))), end + 1))
        }
        _ => Err(format!(
            "a tag is not of the form [Name \"value\"], or longer than {} KiB",
            MAX_TOKEN_BYTES >> 10
        )),
    }
}

fn is_meant_as_tag(text: &str) -> bool {
    let inside = text.strip_prefix('[').and_then(|rest| rest.split([']', '\n']).next());
    inside.is_some_and(|inside| inside.contains('"')) || starts_tag(text)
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
        let digits = word[..number].trim_end_matches(['.', '…']);
        let is_reply = digits.is_empty() || number > digits.len() + 1;
        return Ok((
            Some(Token::Number { value: digits.parse().unwrap_or(0), is_reply, has_dot: true }),
            number,
        ));
    }
    let rest = &text[word.len()..];
    if rest.starts_with(')') && word.bytes().all(|byte| byte.is_ascii_digit()) {
        let number =
            Token::Number { value: word.parse().unwrap_or(0), is_reply: false, has_dot: false };
        return Ok((Some(number), word.len() + 1));
    }
    if let Some((result, length)) = words::spaced_result(word, rest) {
        return Ok((Some(Token::Result(result)), word.len() + length));
    }
    // A star that is glued to a move marks it as forced.
    let (token, length) = match word.trim_end_matches(MARKS) {
        "" if word == "*" && !is_glued => (Token::Result(word.to_owned()), 1),
        "" => (Token::Note(Note::Mark(word.to_owned())), word.len()),
        bare => {
            let text = with_plain_dashes(bare.trim_end_matches('.'));
            let kind = if read_result(&text).is_some() { Token::Result } else { Token::Move };
            (kind(text), bare.len())
        }
    };
    Ok((Some(token), length))
}
