//! Text in whichever encoding it was saved, as a stream of UTF-8.

use std::io::{self, BufRead, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK_BYTES: usize = 32 << 10;

/// Reads UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark, and ends every line
/// with `\n`. It never waits for more input than it needs, so it can answer a pipe line by line.
pub struct Decoded<R> {
    input: R,
    encoding: Encoding,
    /// Bytes that are not yet decoded.
    raw: Vec<u8>,
    text: Vec<u8>,
    /// How much of `text` has been read.
    given: usize,
    follows_return: bool,
    is_exhausted: bool,
}

enum Encoding {
    Unknown,
    /// UTF-8 wherever it is valid and Windows-1252 elsewhere, since collections mix the two.
    Bytes,
    Utf16(Decoder),
}

impl<R: Read> Decoded<R> {
    /// Decodes `input`.
    pub fn new(input: R) -> Self {
        let (raw, text, encoding) = (Vec::new(), Vec::new(), Encoding::Unknown);
        Self { input, encoding, raw, text, given: 0, follows_return: false, is_exhausted: false }
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK_BYTES];
        let length = self.input.read(&mut chunk)?;
        self.raw.extend_from_slice(&chunk[..length]);
        self.is_exhausted = length == 0;
        let mut text = String::new();
        if matches!(self.encoding, Encoding::Unknown) {
            self.encoding = detect(&mut self.raw, self.is_exhausted)?;
        }
        match &mut self.encoding {
            Encoding::Unknown => {}
            Encoding::Bytes => decode_bytes(&mut self.raw, self.is_exhausted, &mut text),
            Encoding::Utf16(decoder) => {
                text.reserve(decoder.max_utf8_buffer_length(self.raw.len()).unwrap_or_default());
                let (_, read, _) =
                    decoder.decode_to_string(&self.raw, &mut text, self.is_exhausted);
                self.raw.drain(..read);
            }
        }
        (self.text, self.given) = (text.into_bytes(), 0);
        self.text.retain_mut(|byte| {
            let is_second_half = self.follows_return && *byte == b'\n';
            self.follows_return = *byte == b'\r';
            *byte = if self.follows_return { b'\n' } else { *byte };
            !is_second_half
        });
        Ok(())
    }
}

/// Takes any byte-order mark off `start`. Without one, UTF-16 shows in the zero beside a letter.
fn detect(start: &mut Vec<u8>, is_all: bool) -> io::Result<Encoding> {
    let refuse = |cause: &str| Err(io::Error::new(ErrorKind::InvalidData, cause));
    let is_control = |byte: &&u8| matches!(**byte, 0..=8 | 14..=25 | 28..=31);
    let controls = start.iter().filter(is_control).count();
    Ok(match start[..] {
        [_] | [0xef, 0xbb] if !is_all => Encoding::Unknown,
        [0xef, 0xbb, 0xbf, ..] => {
            start.drain(..3);
            Encoding::Bytes
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return refuse("it is in UTF-32; save it as UTF-8");
        }
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Encoding::Utf16(UTF_16LE.new_decoder()),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Encoding::Utf16(UTF_16BE.new_decoder()),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
            return refuse("it is compressed; unpack it, or save it as plain text");
        }
        _ if controls > 4 + start.len() / 20 => return refuse("it is not a text file"),
        _ => Encoding::Bytes,
    })
}

/// Leaves in `raw` only what may be the first part of a character.
fn decode_bytes(raw: &mut Vec<u8>, is_all: bool, text: &mut String) {
    let mut done = 0;
    for chunk in raw.utf8_chunks() {
        let invalid = chunk.invalid();
        text.push_str(chunk.valid());
        done += chunk.valid().len();
        if is_all || done + invalid.len() < raw.len() {
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(invalid).0);
            done += invalid.len();
        }
    }
    raw.drain(..done);
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.given == self.text.len() && !self.is_exhausted {
            self.refill()?;
        }
        Ok(&self.text[self.given..])
    }

    fn consume(&mut self, amount: usize) {
        self.given += amount;
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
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
    fn what_is_no_text_is_refused_at_once() {
        let error = io::read_to_string(Decoded::new(io::repeat(0))).unwrap_err();
        assert_eq!(error.to_string(), "it is not a text file");
    }
}
