//! Network files and checkpoints.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use plywise::FileStamp;
use plywise::learn::Model;

use super::text;

/// More than the largest checkpoint that a run can write.
const MAX_BYTES: u64 = 512 << 20;
const KEPT_NETWORKS: usize = 8;

/// The network in the file at `path`.
pub fn read(path: &Path) -> Result<Model> {
    native_only!();
    // A match asks again for each game, and a page for each request.
    static LATEST: Mutex<Vec<(Version, Model)>> = Mutex::new(Vec::new());
    let load = || Model::from_json(&json_text(path)?).with_context(|| cannot_use(path));
    let Some(version) = version_of_large_file(path) else { return load() };
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, model)) = latest.iter().find(|(known, _)| *known == version) {
        return Ok(model.clone());
    }
    latest.insert(0, (version, load()?));
    latest.truncate(KEPT_NETWORKS);
    Ok(latest[0].1.clone())
}

type Version = (PathBuf, FileStamp);

/// A small file is quick to read, and can be rewritten within one tick of the file system's clock.
fn version_of_large_file(path: &Path) -> Option<Version> {
    let stamp = FileStamp::of(path).filter(|stamp| stamp.bytes > 1 << 20)?;
    Some((path.canonicalize().ok()?, stamp))
}

/// The context for a fault in the network at `path`.
pub fn cannot_use(path: &Path) -> String {
    format!("cannot use the network {}", path.display())
}

/// The text of a file that should hold one JSON object. Any other is not read to its end.
pub fn json_text(path: &Path) -> Result<String> {
    let (mut input, mut bytes) = (text::open(path)?.take(4096), Vec::new());
    input.read_to_end(&mut bytes).with_context(|| text::cannot_read(path))?;
    if bytes.trim_ascii_start().starts_with(b"{") {
        input.set_limit(MAX_BYTES);
        input.read_to_end(&mut bytes).with_context(|| text::cannot_read(path))?;
        ensure!(input.limit() > 0, "{} is larger than {} MiB", path.display(), MAX_BYTES >> 20);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
