//! Text in whichever encoding it was saved, as a stream of UTF-8.

use std::io::{self, BufRead, Cursor, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::code_page::CodePage;

const CHUNK_BYTES: usize = 32 << 10;

/// Reads UTF-8, UTF-16 and Windows-1250 to 1252, with or without a byte-order mark, and ends every
/// line with `\n`. It never waits for more than a line, so it can answer a pipe line by line.
pub struct Decoded<'a> {
    input: Box<dyn Read + 'a>,
    has_begun: bool,
    code_page: CodePage,
    /// The start of a line whose end has not yet come.
    raw: Vec<u8>,
    text: Cursor<Vec<u8>>,
    follows_return: bool,
    is_exhausted: bool,
}

impl<'a> Decoded<'a> {
    /// Decodes `input`.
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(input),
            has_begun: false,
            code_page: CodePage::new(),
            raw: Vec::new(),
            text: Cursor::default(),
            follows_return: false,
            is_exhausted: false,
        }
    }

    /// The text that comes first in one piece, with a last line that has no end yet.
    pub fn head(&mut self) -> io::Result<String> {
        let lines = self.fill_buf()?.to_vec();
        Ok(String::from_utf8_lossy(&[&lines[..], &self.raw].concat()).into_owned())
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK_BYTES];
        let length = self.input.read(&mut chunk)?;
        self.raw.extend_from_slice(&chunk[..length]);
        self.is_exhausted = length == 0;
        if !self.has_begun {
            return self.begin();
        }
        self.decode();
        Ok(())
    }

    /// Looks at the first bytes. `encoding_rs_io` gets only UTF-16: it waits for three bytes, which
    /// a pipe that has sent "4\n" may never give.
    fn begin(&mut self) -> io::Result<()> {
        if matches!(self.raw[..], [_] | [0xef, 0xbb]) && !self.is_exhausted {
            return Ok(());
        }
        let utf16 = sniff(&self.raw)?;
        self.has_begun = true;
        if utf16.is_some() {
            let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
            let whole = Cursor::new(std::mem::take(&mut self.raw)).chain(rest);
            self.input = Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(whole));
        } else if self.raw.starts_with(b"\xef\xbb\xbf") {
            self.raw.drain(..3);
        }
        self.decode();
        Ok(())
    }

    /// Turns the whole lines of `raw` into `text`. A very long line is cut between characters.
    fn decode(&mut self) {
        let end = match self.raw.iter().rposition(|byte| b"\r\n".contains(byte)) {
            _ if self.is_exhausted => self.raw.len(),
            Some(last) => last + 1,
            None if self.raw.len() < CHUNK_BYTES => 0,
            None => (self.raw.len() - 4..self.raw.len())
                .rfind(|&at| self.raw[at] & 0xc0 != 0x80)
                .unwrap_or(self.raw.len()),
        };
        let mut text = self.code_page.decode(&self.raw[..end]).into_owned().into_bytes();
        self.raw.drain(..end);
        text.retain_mut(|byte| {
            let is_second_half = self.follows_return && *byte == b'\n';
            self.follows_return = *byte == b'\r';
            *byte = if self.follows_return { b'\n' } else { *byte };
            !is_second_half
        });
        self.text = Cursor::new(text);
    }
}

/// The UTF-16 that `start` is in, if any. Without a mark, that shows in the zero beside a letter.
fn sniff(start: &[u8]) -> io::Result<Option<&'static Encoding>> {
    let refuse = |cause: &str| Err(io::Error::new(ErrorKind::InvalidData, cause));
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    match start {
        [0xef, 0xbb, 0xbf, ..] => Ok(None),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            refuse("it is in UTF-32; save it as UTF-8")
        }
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Ok(Some(UTF_16BE)),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
            refuse("it is compressed; unpack it, or save it as plain text")
        }
        _ if controls > 4 + start.len() / 20 => refuse("it is not a text file"),
        _ => Ok(None),
    }
}

impl BufRead for Decoded<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.text.fill_buf()?.is_empty() && !self.is_exhausted {
            self.refill()?;
        }
        self.text.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.text.consume(amount);
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    /// Gives one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike_however_it_arrives() {
        let saved = "Mühle – “a”\r\nb\rc\n\né";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let mut forms = vec![WINDOWS_1252.encode(saved).0.into_owned()];
        for text in [saved.to_owned(), format!("\u{feff}{saved}")] {
            forms.extend([utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)]);
            forms.push(text.into_bytes());
        }
        for form in forms {
            let whole = io::read_to_string(Decoded::new(&form[..])).unwrap();
            let slowly = io::read_to_string(Decoded::new(Trickle(&form))).unwrap();
            assert_eq!([whole, slowly], ["Mühle – “a”\nb\nc\n\né"; 2], "{form:?}");
        }
    }

    #[test]
    fn names_read_right_in_each_code_page_beside_lines_of_utf8() {
        let western = "Jörg Müller|Irène|Guimarães|Muñoz|Sørensen|Niccolò|Guðrún|11–15 ½–½";
        for (encoding, names) in [
            (WINDOWS_1250, "Łukasz Wałęsa|Jiří Dvořák|Kovačević|Dąbrowski|Świątek"),
            (WINDOWS_1251, "Иванов|Пётр Чижов|Олексій"),
            (WINDOWS_1252, western),
        ] {
            for name in names.split('|') {
                let (first, second) = ("[Black \"Zoë 李\"]\n", format!("[White \"{name}\"]\n"));
                let file = [first.as_bytes(), &encoding.encode(&second).0].concat();
                let text = io::read_to_string(Decoded::new(&file[..])).unwrap();
                assert_eq!(text, format!("{first}{second}"));
            }
        }
    }

    #[test]
    fn a_line_is_given_without_waiting_for_more() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("waited for the next line")
            }
        }
        for (sent, line) in [(&b"4\n"[..], "4"), (b"4\r", "4"), (b"\xe9\n", "é"), (b"4\0\n\0", "4")]
        {
            assert_eq!(Decoded::new(sent.chain(Silent)).lines().next().unwrap().unwrap(), line);
        }
    }

    #[test]
    fn a_very_long_line_keeps_its_characters() {
        let line = "李é".repeat(CHUNK_BYTES);
        assert!(io::read_to_string(Decoded::new(line.as_bytes())).unwrap() == line);
    }

    #[test]
    fn what_is_no_text_is_refused_at_once() {
        let error = io::read_to_string(Decoded::new(io::repeat(0))).unwrap_err();
        assert_eq!(error.to_string(), "it is not a text file");
    }
}
