//! A note of the tables whose checksums have been found right, so that opening a large folder need
//! not read it all again. It is only a cache: where it is lost or cannot be written, they are read.

use std::fs;
use std::path::{Path, PathBuf};

use crate::FileStamp;

const NAME: &str = ".checked";
const FIRST_LINE: &str = "plywise checked tables 1\n";
/// Tables of this size together are checked every time, since that takes no time to speak of.
const SMALL_BYTES: u64 = 64 << 20;

pub struct Checked {
    path: PathBuf,
    noted: String,
    sound: Vec<String>,
    bytes: u64,
}

impl Checked {
    pub fn read(folder: &Path) -> Self {
        let path = folder.join(NAME);
        let noted = fs::read_to_string(&path).ok().filter(|text| text.starts_with(FIRST_LINE));
        Self { path, noted: noted.unwrap_or_default(), sound: Vec::new(), bytes: 0 }
    }

    /// Tells `open` whether the file at `path` is as it was when it was last checked, and notes the
    /// file if that succeeds.
    pub fn open<T, E>(
        &mut self,
        path: &Path,
        open: impl FnOnce(bool) -> Result<T, E>,
    ) -> Result<T, E> {
        let Some((name, stamp)) = path.file_name().zip(FileStamp::of(path)) else {
            return open(false);
        };
        let line = format!("{} {stamp}", name.display());
        let opened = open(self.noted.lines().any(|noted| noted == line));
        if opened.is_ok() {
            self.sound.push(line + "\n");
            self.bytes += stamp.bytes;
        } else if !self.noted.is_empty() {
            _ = fs::remove_file(&self.path);
        }
        opened
    }

    pub fn save(&mut self) {
        self.sound.sort();
        let text = FIRST_LINE.to_owned() + &self.sound.concat();
        if self.bytes > SMALL_BYTES && text != self.noted && fs::write(&self.path, &text).is_ok() {
            self.noted = text;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::UNIX_EPOCH;

    use super::*;

    #[test]
    fn a_large_file_is_trusted_until_it_changes_or_fails() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("9v9.endgame");
        let file = fs::File::create(&path).unwrap();
        let is_trusted = || {
            let mut checked = Checked::read(folder.path());
            let is_trusted = checked.open(&path, Ok::<_, ()>).unwrap();
            checked.save();
            is_trusted
        };
        assert_eq!([is_trusted(), is_trusted()], [false, false]);
        file.set_len(SMALL_BYTES + 1).unwrap();
        assert_eq!([is_trusted(), is_trusted()], [false, true]);
        file.set_modified(UNIX_EPOCH).unwrap();
        assert_eq!([is_trusted(), is_trusted()], [false, true]);
        let copy = tempfile::NamedTempFile::new_in(folder.path()).unwrap();
        copy.as_file().set_len(SMALL_BYTES + 1).unwrap();
        copy.as_file().set_modified(UNIX_EPOCH).unwrap();
        copy.persist(&path).unwrap();
        assert_eq!([is_trusted(), is_trusted()], [false, true]);
        Checked::read(folder.path()).open(&path, Err::<(), _>).unwrap_err();
        assert!(!is_trusted());
    }
}
