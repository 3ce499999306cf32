//! Small files, written whole or not at all, and read within a limit.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

use anyhow::{Context, ensure};

const SMALL_FILE_BYTES: u64 = 1 << 20;

/// Writes a file that others may read, whole or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_file(path, bytes, false)
}

/// Writes a file that only its owner may read, and never over another.
pub(crate) fn write_secret(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_file(path, bytes, true)
}

fn write_file(path: &Path, bytes: &[u8], is_secret: bool) -> anyhow::Result<()> {
    let write = || {
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::DirBuilder::new().recursive(true).mode(if is_secret { 0o700 } else { 0o777 }).create(folder)?;
        let permissions = fs::Permissions::from_mode(if is_secret { 0o600 } else { 0o666 });
        let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        if is_secret { file.persist_noclobber(path) } else { file.persist(path) }.map_err(|failed| failed.error)?;
        File::open(folder)?.sync_all()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Reads a file of settings or keys.
pub fn read_small_file(path: &Path) -> anyhow::Result<String> {
    let text = File::open(path).and_then(|file| std::io::read_to_string(file.take(SMALL_FILE_BYTES + 1)));
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(text.len() as u64 <= SMALL_FILE_BYTES, "{} is over the limit of {SMALL_FILE_BYTES} bytes", path.display());
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Reads a small JSON file whose `format` field must be `known`.
pub fn read_versioned<T: serde::de::DeserializeOwned>(path: &Path, known: u32, what: &str) -> anyhow::Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = zeroize::Zeroizing::new(read_small_file(path)?);
    let unreadable = || format!("{} is not a {what}", path.display());
    let Versioned { format } = serde_json::from_str(&text).with_context(unreadable)?;
    ensure!(
        format == known,
        "{} has format {format}, and this release reads format {known}; use a newer release",
        path.display()
    );
    serde_json::from_str(&text).with_context(unreadable)
}
