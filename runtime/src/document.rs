//! Finding a provenance document by its CID.

use crate::ledger::{Ledger, Occasion};
use crate::names::Index;
use crate::rules::Rules;
use crate::state::{Fault, Record, State};
use crate::subjects::certificate::document::of_certificate;
use crate::subjects::mass_id::document::of_mass_id;
use crate::subjects::mass_id::records::MassIdRecord;
use crate::subjects::purchase::document::of_purchase;
use crate::subjects::retirement::document::of_retirement;
use crate::value::{DocumentCid, Hash};

/// The document with this CID, if the chain has one.
pub fn find(state: &dyn State, chain: Hash, cid: &DocumentCid) -> Result<Option<Vec<u8>>, Fault> {
    let clock = state.expect(&())?;
    // No record says which rules its document was rendered under. Its CID does.
    for rules in Rules::ALL.into_iter().rev() {
        let ledger = Ledger::new(state, Occasion { chain, clock, rules }).unmetered();
        match render(state, &ledger, cid)? {
            Some(document) if DocumentCid::of(&document) != *cid => {}
            found => return Ok(found),
        }
    }
    Err(Fault::new(format_args!("the record of document {cid} renders to other bytes")))
}

fn first<R: Record>(state: &dyn State, index: Index, cid: &DocumentCid) -> Result<Option<R>, Fault> {
    state.records(&index.span(cid)).next().map(|found| found.map(|(_, record)| record)).transpose()
}

fn render(state: &dyn State, ledger: &Ledger, cid: &DocumentCid) -> Result<Option<Vec<u8>>, Fault> {
    let rendered = if let Some(record) = first::<MassIdRecord>(state, Index::MassIdsByDocument, cid)? {
        record.recording.as_ref().map(|recording| of_mass_id(ledger, &record, recording))
    } else if let Some(certificate) = first(state, Index::CertificatesByDocument, cid)? {
        Some(of_certificate(ledger, &certificate))
    } else if let Some(purchase) = first(state, Index::PurchasesByDocument, cid)? {
        Some(of_purchase(ledger, &purchase))
    } else {
        first(state, Index::RetirementsByDocument, cid)?.map(|retirement| of_retirement(ledger, &retirement))
    };
    rendered.transpose().map_err(Fault::new)
}
