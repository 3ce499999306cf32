//! Opening a user's file, and working out what is in it from its bytes rather than its name.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Advice;

pub const MAX_BYTES: u64 = 256 << 20;
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

pub enum Source {
    Text(String),
    Workbook(Vec<u8>),
}

impl Source {
    pub fn open(path: &Path, encoding: Option<&str>) -> anyhow::Result<Self> {
        read_bytes(path)
            .and_then(|bytes| Self::of(bytes, encoding))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// The text that these bytes hold, in whichever encoding it was saved.
    pub fn text(bytes: Vec<u8>) -> anyhow::Result<String> {
        let Self::Text(text) = Self::of(bytes, None)? else { bail!("it is not a text file") };
        Ok(text)
    }

    fn of(bytes: Vec<u8>, encoding: Option<&str>) -> anyhow::Result<Self> {
        ensure!(
            !bytes.starts_with(OLD_OFFICE),
            "it is an .xls or a password-protected workbook; save it as plain .xlsx or CSV"
        );
        if bytes.starts_with(ZIP) {
            return Ok(Self::Workbook(bytes));
        }
        let named = encoding.map(|name| {
            Encoding::for_label(name.as_bytes()).with_context(|| format!("{name:?} is not a known encoding"))
        });
        let encoding = named.transpose()?.unwrap_or_else(|| guess_encoding(&bytes));
        let (text, used, had_errors) = encoding.decode(&bytes);
        ensure!(!had_errors, Advice::NameEncoding.about(format_args!("it is not valid {}", used.name())));
        ensure!(!text.contains('\0'), "it is not text, nor an .xlsx workbook");
        Ok(Self::Text(text.trim_start_matches('\u{feff}').to_owned()))
    }
}

/// A text file, in whichever encoding it was saved.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    read_bytes(path).and_then(Source::text).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let too_large = || format!("it is over the limit of {} MiB; split it", MAX_BYTES >> 20);
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::new();
    ensure!(file.metadata()?.len() <= MAX_BYTES, too_large());
    // A pipe has no length to look at first.
    ensure!(file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_BYTES, too_large());
    Ok(bytes)
}

/// For a file with no byte-order mark.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        // Windows-1252 is almost never valid UTF-8 by chance, so a file that mixes the two is refused, not misread.
        _ if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) => UTF_8,
        _ => WINDOWS_1252,
    }
}
