//! Provenance documents: canonical JSON (RFC 8785) in the usual shape of NFT metadata.
//!
//! The chain stores only a document's CID. Each is rendered from facts that never change, so any node can make it
//! again byte for byte: it can neither be lost nor disagree with the ledger. That makes rendering part of consensus.
//! Every number is a string, and no wording here may change without a new format number.

#![allow(non_camel_case_types, reason = "`object!` names the type of each field after that field")]

/// A JSON object, written straight to its bytes. Canonical JSON wants the fields in alphabetical order, and a debug
/// build checks that they are.
macro_rules! object {
    ($($field:ident: $value:expr),+ $(,)?) => {{
        #[derive(serde::Serialize)]
        struct Object<$($field),+> { $($field: $field),+ }
        Object { $($field: $value),+ }
    }};
}

mod certificate;
mod mass_id;
mod receipt;

use std::fmt::Display;

pub(crate) use certificate::of_certificate;
pub(crate) use mass_id::of_mass_id;
pub(crate) use receipt::{of_purchase, of_retirement};
use serde::{Serialize, Serializer};

use crate::chain::Clock;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::mass_id::MassIdRecord;
use crate::refusal::Refusal;
use crate::state::{Fault, Index, Record, State};
use crate::value::{DocumentCid, Hash};

const FORMAT: &str = "1";
const USUAL_BYTES: usize = 4 << 10;

/// The document with this CID, if the chain has one.
pub fn find(state: &dyn State, chain: Hash, cid: &DocumentCid) -> Result<Option<Vec<u8>>, Fault> {
    fn first<R: Record>(state: &dyn State, index: Index, cid: &DocumentCid) -> Result<Option<R>, Fault> {
        state.records(&index.span(cid)).next().map(|found| found.map(|(_, record)| record)).transpose()
    }
    let ledger = Ledger::new(state, chain, &state.expect::<Clock>(&())?).unmetered();
    let rendered = if let Some(record) = first::<MassIdRecord>(state, Index::MassIdsByDocument, cid)? {
        record.recording.as_ref().map(|recording| of_mass_id(&ledger, &record, recording))
    } else if let Some(certificate) = first(state, Index::CertificatesByDocument, cid)? {
        Some(of_certificate(&ledger, &certificate))
    } else if let Some(purchase) = first(state, Index::PurchasesByDocument, cid)? {
        Some(of_purchase(&ledger, &purchase))
    } else {
        first(state, Index::RetirementsByDocument, cid)?.map(|retirement| of_retirement(&ledger, &retirement))
    };
    rendered.transpose().map_err(Fault::new)
}

/// A value as a JSON string, as every number in a document is.
struct AsText<T>(T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

fn link(cid: DocumentCid) -> String {
    format!("ipfs://{cid}")
}

struct Document<'a, Data> {
    kind: &'a str,
    number: u64,
    description: std::fmt::Arguments<'a>,
    attributes: &'a [(&'a str, &'a dyn Display)],
    data: Data,
}

impl<Data: Serialize> Document<'_, Data> {
    fn render(self, ledger: &Ledger) -> Outcome<Vec<u8>> {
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
