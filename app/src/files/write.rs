//! Files are written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use crate::terminal::warn;

/// Writes `contents` to `path` whole or not at all, replacing what was there.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.add(contents.as_ref())?;
    draft.finish()
}

/// Writes what can be made again at will, such as a picture. It says so if that replaces a file.
pub fn write_output(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let replaces = is_taken(path);
    write_whole(path, contents)?;
    if replaces {
        warn(format_args!("replaced {}", path.display()));
    }
    Ok(())
}

/// Whether there is a file at `path` that holds something.
pub fn is_taken(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}

/// Refuses to go on if there is a file at `path`, unless the user gave `--force`.
pub fn protect(path: &Path, force: bool) -> Result<()> {
    ensure!(
        force || !is_taken(path),
        "{} exists; name another file, or add --force to replace it",
        path.display()
    );
    Ok(())
}

/// Whether two paths lead to one existing file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// A file that is written in parts. It takes its place only when it is finished.
pub struct Draft {
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written to directly.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::create(path).with_context(|| cannot_write(path))
    }

    fn create(path: &Path) -> io::Result<Self> {
        // A rename would replace a link, and not what it leads to.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(&path)?), temporary: None, path });
        }
        let permissions = existing.map(|found| found.permissions());
        if permissions.as_ref().is_some_and(|it| it.readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".plywise-")
            .make_in(folder.unwrap_or(Path::new(".")), |name| File::create_new(name))?
            .into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self { file: BufWriter::new(file), temporary: Some(temporary), path })
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| cannot_write(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        let Self { mut file, temporary, path } = self;
        file.flush().with_context(|| cannot_write(&path))?;
        drop(file);
        let moved = temporary.map_or(Ok(()), |temporary| temporary.persist(&path));
        moved.map_err(|failure| failure.error).with_context(|| cannot_write(&path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
