//! How caches tell that a file has changed.

use std::fmt;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// Differs once a file has changed, or an entry of a folder has been added or removed.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp {
    pub bytes: u64,
    changed: u128,
    /// A copy may keep its time of change, so this tells it from the original.
    identity: u128,
}

impl FileStamp {
    /// `None` if the system cannot tell.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let changed = metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
        #[cfg(unix)]
        let identity = std::os::unix::fs::MetadataExt::ino(&metadata).into();
        #[cfg(not(unix))]
        let identity = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
        Some(Self { bytes: metadata.len(), changed, identity })
    }
}

impl fmt::Display for FileStamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.bytes, self.changed, self.identity)
    }
}
