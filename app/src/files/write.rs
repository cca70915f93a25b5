use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// Writes `contents` to `path` whole or not at all, replacing what was there.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn write(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    // A rename would replace a device or a link, and not what it leads to.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, contents);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .prefix(".plywise-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| std::fs::File::create_new(name))?;
    draft.write_all(contents)?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
