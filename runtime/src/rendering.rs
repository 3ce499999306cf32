//! Provenance documents: canonical JSON (RFC 8785) in the usual shape of NFT metadata.
//!
//! The chain stores only a document's CID. Each is rendered from facts that never change, so any node can make it
//! again byte for byte: it can neither be lost nor disagree with the ledger. That makes rendering part of consensus.
//! Every number is a string, and no wording here may change without a new format number.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::CertificateId;
use crate::refusal::Refusal;
use crate::state::Fault;
use crate::subjects::certificate::records::Certificate;
use crate::value::DocumentCid;

pub(crate) fn link_to(ledger: &Ledger, certificate: CertificateId) -> Outcome<String> {
    Ok(link(ledger.load::<Certificate>(&certificate)?.document))
}

/// A JSON object, written straight to its bytes. Canonical JSON wants the fields in alphabetical order, and a debug
/// build checks that they are.
macro_rules! object {
    ($($field:ident: $value:expr),+ $(,)?) => {{
        #[allow(non_camel_case_types, reason = "the type of each field is named after that field")]
        mod fields {
            #[derive(serde::Serialize)]
            pub struct Object<$($field),+> { $(pub $field: $field),+ }
        }
        fields::Object { $($field: $value),+ }
    }};
}

pub(crate) use object;

const FORMAT: &str = "1";

const USUAL_BYTES: usize = 4 << 10;

/// A value as a JSON string, as every number in a document is.
pub(crate) struct AsText<T>(pub T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub(crate) fn link(cid: DocumentCid) -> String {
    format!("ipfs://{cid}")
}

pub(crate) struct Document<'a, Data> {
    pub kind: &'a str,
    pub number: u64,
    pub description: std::fmt::Arguments<'a>,
    pub attributes: &'a [(&'a str, &'a dyn Display)],
    pub data: Data,
}

impl<Data: Serialize> Document<'_, Data> {
    pub fn render(self, ledger: &Ledger) -> Outcome<Vec<u8>> {
        let attributes = self.attributes.iter().map(|(name, value)| object! { trait_type: name, value: AsText(value) });
        let document = object! {
            attributes: attributes.collect::<Vec<_>>(),
            chain: ledger.chain,
            data: self.data,
            description: AsText(self.description),
            format: FORMAT,
            name: format!("{} #{}", self.kind, self.number),
            r#type: self.kind,
        };
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut bytes, &document).map_err(Fault::new)?;
        debug_assert_eq!(serde_json_canonicalizer::to_string(&document).ok().as_deref(), str::from_utf8(&bytes).ok());
        require!(bytes.len() <= limits::DOCUMENT_BYTES, Refusal::TooMuchWork { limit: limits::DOCUMENT_BYTES as u64 });
        ledger.charge_bytes(bytes.len())?;
        Ok(bytes)
    }
}
