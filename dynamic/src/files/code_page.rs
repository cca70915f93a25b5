//! Lines that are not UTF-8, in the Windows code page that their letters suggest.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_2, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

/// More than this seldom changes the guess, and guessing is slow.
const SAMPLE_BYTES: usize = 64 << 10;

/// The detector takes these for Central European letters in names such as Irène and Guimarães.
/// Alone they are no reason to leave Windows-1252.
const WESTERN: &str = "àãèêïðòõþÀÃÈÊÏÐÒÕÞ";

/// A guess among Windows-1250, 1251 and 1252. They agree on dashes and quotes, so a wrong guess
/// changes no move.
pub struct CodePage {
    detector: Box<EncodingDetector>,
    sampled: usize,
    /// Whether a letter was seen that speaks against Windows-1252.
    may_be_central: bool,
}

impl CodePage {
    pub fn new() -> Self {
        let detector = Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
        Self { detector, sampled: 0, may_be_central: false }
    }

    /// Lines that are valid UTF-8 are read as that, since collections mix encodings.
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(bytes) {
            return text.into();
        }
        let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
        lines().filter(|line| str::from_utf8(line).is_err()).for_each(|line| self.sample(line));
        let encoding = self.guess();
        let decode =
            |line| str::from_utf8(line).map_or_else(|_| read_as(encoding, line), Cow::from);
        lines().map(decode).collect::<String>().into()
    }

    fn sample(&mut self, line: &[u8]) {
        if self.sampled < SAMPLE_BYTES {
            self.sampled += line.len();
            self.detector.feed(line, false);
            let (western, central) = (read_as(WINDOWS_1252, line), read_as(WINDOWS_1250, line));
            let mut letters = western.chars().zip(central.chars());
            self.may_be_central |= letters.any(|(a, b)| a != b && !WESTERN.contains(a));
        }
    }

    fn guess(&self) -> &'static Encoding {
        match self.detector.guess(None, Utf8Detection::Deny) {
            guess if guess == WINDOWS_1251 => guess,
            guess if self.may_be_central && [WINDOWS_1250, ISO_8859_2].contains(&guess) => {
                WINDOWS_1250
            }
            _ => WINDOWS_1252,
        }
    }
}

fn read_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    encoding.decode_without_bom_handling(bytes).0
}
