//! Reading a proof from its own file, or from the certificate that carries it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, ensure};
use lopdf::Document;

use crate::table::{Source, read_bytes};

/// For all that a PDF's attachments unpack to.
const UNPACKED_BYTES: usize = 64 << 20;

/// The text of the proof in a proof file or a certificate's PDF, still unchecked.
pub fn read_proof(path: &Path) -> anyhow::Result<String> {
    let read = || match read_bytes(path)? {
        pdf if pdf.starts_with(b"%PDF-") => attached_proof(&pdf),
        bytes => Source::text(bytes),
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn attached_proof(pdf: &[u8]) -> anyhow::Result<String> {
    let document = Document::load_mem(pdf).context("the PDF is damaged")?;
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    let mut left = UNPACKED_BYTES;
    let mut proofs = BTreeSet::new();
    for stream in streams.filter(|stream| stream.dict.has_type(b"EmbeddedFile")) {
        let bytes = stream.get_plain_content_with_limit(left).context("its attachment is damaged, or over 64 MiB")?;
        left = left.saturating_sub(bytes.len());
        proofs.extend(String::from_utf8(bytes).ok().filter(|text| text.contains("\"validator_changes\"")));
    }
    ensure!(proofs.len() < 2, "the PDF holds several proofs that differ");
    proofs.pop_first().context(
        "the PDF has no proof attached; printing or scanning a certificate loses it, so ask for the original file",
    )
}
