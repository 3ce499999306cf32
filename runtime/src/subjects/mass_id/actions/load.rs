//! Claiming a load's weight, and giving it back.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use crate::ledger::{Ledger, Occasion, Outcome};
use crate::names::{MassId, Matter, MethodologyId, Table};
use crate::refusal::Refusal;
use crate::state::{Fault, State, missing};
use crate::subjects::batch::records::Batch;
use crate::subjects::books::records::{Clock, Stamp};
use crate::subjects::mass_id::records::{Audit, Load, LoadClaim, LoadKey, MassIdRecord, Story, Ticket};
use crate::subjects::methodology::records::Finding;
use crate::subjects::settings::records::Protocol;
use crate::value::{Grams, Hash};

/// What the chain has of the truck that a batch came on.
#[derive(Default)]
struct Likeness {
    /// Why the batch is likely to have been seen before.
    doubt: Option<Finding>,
    /// The load that other shares of that truck were claimed from.
    shared: Option<LoadKey>,
}

impl Likeness {
    fn of(ledger: &Ledger, batch: &Batch) -> Outcome<Self> {
        let mut likeness = Self::default();
        let Some(ticket) = Ticket::of(batch) else { return Ok(likeness) };
        ticket.search(
            |span| ledger.scan_keys(span),
            |other| {
                if other == batch.id {
                    return Ok(ControlFlow::Continue(()));
                }
                let record: MassIdRecord = ledger.load(&other)?;
                if batch.share_kg.is_some() && record.batch.share_kg.is_some() {
                    likeness.shared = likeness.shared.or(record.claim.map(|claim| claim.load));
                }
                if !batch.claims_the_same(&record.batch) {
                    return Ok(ControlFlow::Continue(()));
                }
                // A load that counts is the graver doubt, so the search goes on until it finds one.
                if record.counts() {
                    likeness.doubt = Some(Finding::LikelyDuplicate { other });
                    return Ok(ControlFlow::Break(()));
                }
                // A ticket that its own integrator took back casts no doubt, unless a verifier had rejected it.
                if !(record.rejections.is_empty() && Story::of(ledger, other)?.is_voided()) {
                    likeness.doubt = Some(Finding::LoadRejected { other });
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(likeness)
    }
}

impl MassIdRecord {
    fn counts(&self) -> bool {
        self.claim.is_some() || (self.has_passed() && self.revocation.is_none())
    }

    /// Of two twins, the greater has the better right to be credited under `methodology`.
    fn precedence(&self, methodology: &MethodologyId) -> (bool, bool, Reverse<u64>) {
        let mut versions = self.audits.iter().map(|audit| &audit.methodology).filter(|id| id.name == methodology.name);
        let has_passed = self.standing_passes().any(|audit| audit.methodology == *methodology);
        (versions.any(|id| self.counts_under(id)), has_passed, Reverse(self.sequence))
    }

    /// Refuses to certify a pass from before loads were compared, if a twin has the better right.
    pub(crate) fn must_be_unrivalled(&self, ledger: &Ledger, audit: &Audit) -> Outcome {
        if !ledger.rules.loads_are_compared || self.standing_override().is_some() {
            return Ok(());
        }
        if audit.at >= ledger.get::<Stamp>(&Matter::Protocol)?.ok_or_else(|| missing(Table::Stamp))?.at {
            return Ok(());
        }
        match self.rival(ledger, &audit.methodology)?.as_ref().and_then(Finding::twin) {
            Some(other) => Err(Refusal::HasTwin { mass_id: self.batch.id, other }.into()),
            None => Ok(()),
        }
    }

    /// For one that has passed already: a twin that passed beside it, as protocol 1 allowed, and that takes precedence.
    pub(super) fn rival(&self, ledger: &Ledger, methodology: &MethodologyId) -> Outcome<Option<Finding>> {
        let Some(ticket) = Ticket::of(&self.batch).filter(|_| ledger.rules.loads_are_compared) else { return Ok(None) };
        let mut rival = None;
        ticket.search(
            |span| ledger.scan_keys(span),
            |other| -> Outcome<_> {
                if other == self.batch.id {
                    return Ok(ControlFlow::Continue(()));
                }
                let twin: Self = ledger.load(&other)?;
                let is_ahead = twin.precedence(methodology) > self.precedence(methodology);
                if !(is_ahead
                    && twin.counts()
                    && twin.standing_override().is_none()
                    && self.batch.claims_the_same(&twin.batch))
                {
                    return Ok(ControlFlow::Continue(()));
                }
                rival = Some(Finding::LikelyDuplicate { other });
                Ok(ControlFlow::Break(()))
            },
        )?;
        Ok(rival)
    }
}

/// The MassID, passed, rejected or revoked, that `batch` is likely a duplicate of.
pub fn likely_duplicate(state: &dyn State, batch: &Batch) -> Result<Option<MassId>, Fault> {
    let clock: Clock = state.expect(&())?;
    let rules = state.expect::<Protocol>(&())?.rules_at(clock.height)?;
    let ledger = Ledger::new(state, Occasion { chain: Hash::ZERO, clock, rules });
    Ok(Likeness::of(&ledger, batch).map_err(Fault::new)?.doubt.as_ref().and_then(Finding::twin))
}

/// What a batch would take from its load, were its audit to pass.
pub(super) struct Bid {
    /// Its claim, and its load as it would then stand. Absent if the load has no room for it.
    claim: Option<(Load, LoadClaim)>,
    /// Why it fails `unique`, if it does.
    pub finding: Option<Finding>,
}

impl Bid {
    pub fn of(ledger: &Ledger, batch: &Batch) -> Outcome<Self> {
        let Likeness { doubt, shared } =
            if ledger.rules.loads_are_compared { Likeness::of(ledger, batch)? } else { Likeness::default() };
        Ok(match Load::try_claim(ledger, batch, shared)? {
            Ok(claim) => Self { claim: Some(claim), finding: doubt },
            Err(finding) => {
                Self { claim: None, finding: doubt.filter(|_| finding.can_be_overridden()).or(Some(finding)) }
            }
        })
    }

    /// Takes the weight. With no room for it, the verifier has ruled that another truck has the same key.
    pub fn settle(self, ledger: &mut Ledger, batch: &Batch) -> Outcome<Option<LoadClaim>> {
        match self.claim {
            Some((load, claim)) => ledger.put(&load).map(|()| Some(claim)),
            None => Load::note_twin(ledger, batch).map(|()| None),
        }
    }
}

impl Load {
    fn try_claim(
        ledger: &Ledger,
        batch: &Batch,
        shared: Option<LoadKey>,
    ) -> Outcome<Result<(Load, LoadClaim), Finding>> {
        let Some((own_key, net_kg)) = LoadKey::of(batch) else { return Ok(Err(Finding::UnknownLoad)) };
        let key = shared.unwrap_or(own_key);
        if let Some(share_kg) = batch.share_kg.filter(|share| *share > net_kg) {
            return Ok(Err(Finding::ShareOverNet { share_kg, net_kg }));
        }
        // The first claim fixes the net weight, so a later ticket cannot make room by stating a smaller tare.
        let claimed = ledger.get::<Load>(&key)?.filter(|load| !load.claimed_kg.is_zero());
        let load = claimed.unwrap_or(Load { key, net_kg, claimed_kg: Grams::ZERO, has_twin: false });

        let weight_kg = batch.share_kg.unwrap_or(net_kg);
        let left_kg = load.net_kg.beyond(load.claimed_kg);
        if weight_kg > left_kg {
            return Ok(Err(Finding::LoadClaimed { wanted_kg: weight_kg, left_kg }));
        }
        Ok(Ok((Load { claimed_kg: load.claimed_kg.plus(weight_kg)?, ..load }, LoadClaim { load: key, weight_kg })))
    }

    fn note_twin(ledger: &mut Ledger, batch: &Batch) -> Outcome {
        let load = LoadKey::of(batch).map(|(key, _)| ledger.get::<Load>(&key)).transpose()?.flatten();
        load.map_or(Ok(()), |load| ledger.put(&Load { has_twin: true, ..load }))
    }

    pub(crate) fn release(ledger: &mut Ledger, claim: LoadClaim) -> Outcome {
        let load: Load = ledger.get(&claim.load)?.ok_or_else(|| missing(Table::Load))?;
        if load.has_twin {
            return Ok(());
        }
        ledger.put(&Load { claimed_kg: load.claimed_kg.minus(claim.weight_kg)?, ..load })
    }
}
