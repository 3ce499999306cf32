//! Making a certificate's passport, and keeping it true.

use crate::ledger::{Ledger, Outcome};
use crate::names::CertificateId;
use crate::state::Fault;
use crate::subjects::batch::records::Batch;
use crate::subjects::bridge::records::Bridged;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::records::CreditSymbol;
use crate::subjects::link::records::{Passport, Source};
use crate::subjects::mass_id::records::{MassIdRecord, Story};
use crate::subjects::project::records::Project;
use crate::value::List;

impl Passport {
    /// Does nothing if it has one.
    pub(crate) fn issue(ledger: &mut Ledger, id: CertificateId) -> Outcome {
        if ledger.get::<Self>(&id)?.is_some() {
            return Ok(());
        }
        let Certificate { symbol, vintage, country, verifier, document, origin, revocation, .. } = ledger.load(&id)?;
        let mut labels = List::default();
        let mut confirmed_tonnes = 0;
        let source = match origin {
            Origin::MassId { mass_id, methodology, .. } => {
                let batch = ledger.load::<MassIdRecord>(&mass_id)?.batch;
                let ticket = ledger.get::<Story>(&mass_id)?.and_then(|story| story.ticket);
                let recycled_at = batch.recycled_at();
                let Batch { subtype, weight_kg, subdivision, .. } = batch;
                Source::Batch { mass_id, ticket, subtype, weight_kg, subdivision, recycled_at, methodology }
            }
            Origin::Project { project, period, .. } => {
                let terms = ledger.load::<Project>(&project)?.terms;
                Source::Project { name: terms.name, sink: terms.sink, period }
            }
            Origin::Bridged { serial, range } => {
                let Bridged { facts, confirmed_tonnes: confirmed, .. } = ledger.load(&id)?;
                confirmed_tonnes = confirmed;
                labels = facts.labels;
                Source::Registry { serial, range, project_name: facts.project_name }
            }
            Origin::Mirror { .. } => return Err(Fault::new("a mirror would be given a passport").into()),
        };
        let benefit = ledger.load_shared::<CreditSymbol>(&symbol)?.benefit;
        ledger.put(&Self {
            certificate: id,
            symbol,
            benefit,
            vintage,
            country,
            verifier,
            document,
            source,
            labels,
            confirmed_tonnes,
            revocation,
            revision: 0,
            revised_in: 0,
        })
    }

    /// Does nothing if it has none.
    pub(crate) fn revise(ledger: &mut Ledger, id: CertificateId, change: impl FnOnce(&mut Self)) -> Outcome {
        if ledger.rules.credits_cross_links
            && let Some(mut passport) = ledger.get::<Self>(&id)?
        {
            change(&mut passport);
            ledger.put(&Self { revision: passport.revision + 1, revised_in: ledger.height, ..passport })?;
        }
        Ok(())
    }
}
