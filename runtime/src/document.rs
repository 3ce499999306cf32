//! Finding a provenance document by its CID.

use crate::ledger::Ledger;
use crate::names::Index;
use crate::state::{Fault, Record, State};
use crate::subjects::books::records::Clock;
use crate::subjects::certificate::document::of_certificate;
use crate::subjects::mass_id::document::of_mass_id;
use crate::subjects::mass_id::records::MassIdRecord;
use crate::subjects::purchase::document::of_purchase;
use crate::subjects::retirement::document::of_retirement;
use crate::value::{DocumentCid, Hash};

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
