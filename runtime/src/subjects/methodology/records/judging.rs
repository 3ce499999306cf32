//! Putting a batch to the computed rules.

use super::rows::is_among;
use super::{Finding, Formula, Payload, Rule, SubtypeCodes};
use crate::names::PartyRole;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::subjects::batch::records::{Batch, Party, Step};
use crate::subjects::participant::records::{Analysis, Measure, RecyclerTerms};
use crate::value::{Address, Amount, Grams, Name, Ratio, Timestamp};

/// All that the rules may look at.
pub(crate) struct Dossier<'a> {
    pub batch: &'a Batch,
    pub formula: &'a Formula,
    pub now: Timestamp,
    /// Each with the start of its accreditation.
    pub accredited: Vec<(Party, Timestamp)>,
    pub recycler: Option<RecyclerTerms>,
    /// Why the batch cannot claim its weight, if it cannot.
    pub unique: Option<Finding>,
    pub rules: &'static Rules,
    /// The generator's, of this batch's waste code.
    pub analysis: Option<Analysis>,
    /// Those that the methodology limits.
    pub quotas: Vec<Quota>,
    /// The accounts that vouched for the accreditations and the analysis.
    pub endorsers: Vec<Address>,
}

/// What other batches have taken of something that is limited for one of this batch's participants.
pub(crate) struct Quota {
    pub measure: Measure,
    /// In the batch's month or, for credits, in the fullest 12 months that include it.
    pub taken: Amount,
    pub ceiling: Option<Grams>,
}

impl<'a> Dossier<'a> {
    pub fn quantity(&self) -> Result<Amount, Refusal> {
        self.formula.quantity(self.batch, self.recycler, self.analysis.as_ref())
    }

    fn quotas(&self, measure: Measure) -> impl Iterator<Item = &Quota> {
        self.quotas.iter().filter(move |quota| quota.measure == measure)
    }
}

type Judged = Result<(), Finding>;

fn holds(condition: bool, otherwise: impl FnOnce() -> Finding) -> Judged {
    if condition { Ok(()) } else { Err(otherwise()) }
}

impl Rule {
    /// The tallies that it limits.
    pub(crate) fn measure(&self) -> Option<Measure> {
        match self {
            Self::Capacity { .. } => Some(Measure::Received),
            Self::Ceiling { .. } => Some(Measure::Generated),
            Self::AnnualLimit { .. } => Some(Measure::Credited),
            _ => None,
        }
    }

    pub(crate) fn check(&self, facts: &Dossier) -> Judged {
        let batch = facts.batch;
        match self {
            Self::Material { material, subtypes } => {
                let qualifies = material.eq_ignore_ascii_case(&batch.material) && is_among(&batch.subtype, subtypes);
                holds(qualifies, || Finding::Material {
                    material: batch.material.clone(),
                    subtype: batch.subtype.clone(),
                })
            }
            Self::WasteCode { codes, exempt_subtypes } => waste_code(facts, codes, exempt_subtypes),
            Self::Participants { exactly_one, at_most_one, haulerless_vehicles } => {
                for role in exactly_one.iter() {
                    party_count(batch, *role, 1..=1)?;
                }
                for role in at_most_one.iter() {
                    party_count(batch, *role, 0..=1)?;
                }
                let needs_hauler = !batch.vehicle().is_some_and(|vehicle| is_among(vehicle, haulerless_vehicles));
                party_count(batch, PartyRole::Hauler, needs_hauler.into()..=usize::MAX)
            }
            Self::Custody => custody(facts),
            Self::Payload { vehicles, otherwise } => {
                let stated = batch.vehicle();
                let listed =
                    vehicles.iter().find(|row| stated.is_some_and(|stated| row.vehicle.eq_ignore_ascii_case(stated)));
                payload(batch, listed.map_or(*otherwise, |row| row.payload))
            }
            Self::AnnualLimit { most } => annual_limit(facts, *most),
            Self::Capacity { margin } => ceiling(facts, Measure::Received, PartyRole::Recycler, *margin),
            Self::Ceiling { margin } => ceiling(facts, Measure::Generated, PartyRole::Generator, *margin),
            Self::Weights { tolerance_kg } => weights(facts, *tolerance_kg),
            &Self::CompostingTime { min_hours, max_hours } => {
                let dropped = batch.events.iter().find(|event| event.step == Step::DropOff);
                let (dropped, recycled_at) = dropped.zip(batch.recycled_at()).ok_or(Finding::Unfinished)?;
                let hours = recycled_at.ms_since(dropped.at) / Timestamp::HOUR_MS;
                holds((min_hours.into()..=max_hours.into()).contains(&hours), || Finding::Duration {
                    hours,
                    min_hours,
                    max_hours,
                })
            }
            Self::ProjectPeriod { years_back } => {
                let year = batch.vintage().ok_or(Finding::Unfinished)?;
                let earliest_year = facts.now.year().saturating_sub(*years_back);
                holds(year >= earliest_year, || Finding::TooOld { year, earliest_year })
            }
            Self::Accreditation { roles } => roles.iter().try_for_each(|role| accreditation(facts, *role)),
            Self::AccreditedThen { roles } => {
                let mut accredited = facts.accredited.iter().filter(|(party, _)| roles.contains(&party.role));
                accredited.try_for_each(|&(Party { id, role }, from)| {
                    let own = batch.events.iter().find(|event| event.participant == id).or(batch.delivery());
                    own.map_or(Ok(()), |event| {
                        holds(from <= event.at, || Finding::NotYetAccredited { role, at: event.at, from })
                    })
                })
            }
            Self::Unique => facts.unique.clone().map_or(Ok(()), Err),
            Self::Attested { .. } => Ok(()),
        }
    }
}

fn waste_code(facts: &Dossier, codes: &[SubtypeCodes], exempt_subtypes: &[Name]) -> Judged {
    let Batch { subtype, waste_code, .. } = facts.batch;
    let listed = |code| codes.iter().any(|row| row.subtype.eq_ignore_ascii_case(subtype) && row.codes.contains(code));
    let belongs = is_among(subtype, exempt_subtypes) || waste_code.as_ref().is_some_and(listed);
    holds(belongs, || Finding::WasteCode { code: waste_code.clone(), subtype: subtype.clone() })?;
    holds(facts.formula.covers(facts.batch, facts.analysis.as_ref()), || Finding::NoEmissionFactor)
}

fn party_count(batch: &Batch, role: PartyRole, allowed: std::ops::RangeInclusive<usize>) -> Judged {
    let count = batch.parties(role).count();
    holds(allowed.contains(&count), || Finding::PartyCount { role, count: count as u64 })
}

fn custody(facts: &Dossier) -> Judged {
    let batch = facts.batch;
    // Each search goes on from where the one before stopped.
    let mut events = batch.events.iter();
    let unbroken = events.any(|event| matches!(event.step, Step::PickUp { .. }))
        && events.any(|event| batch.is_delivery(event))
        && events.any(|event| event.step == Step::Recycling);
    holds(unbroken, || Finding::BrokenCustody)?;

    // An import that ran twice under protocol 1 stated the same event twice.
    let mut endings = batch.events.iter().filter(|event| event.step == Step::Recycling);
    let ends_once = endings.next().is_some_and(|first| {
        endings.all(|other| other == first)
            && batch.parties(PartyRole::Recycler).any(|listed| listed == first.participant)
    });
    holds(ends_once || !facts.rules.custody_ends_once, || Finding::StrayRecycling)
}

fn payload(batch: &Batch, Payload { most_kg, needs_tare }: Payload) -> Judged {
    let (gross_kg, net_kg) = batch.weighed().ok_or(Finding::NotWeighed)?;
    let is_net = net_kg < gross_kg || matches!(batch.last_weighing(), Some(Step::NetWeighing { .. }));
    holds(is_net || !needs_tare, || Finding::NoTare)?;
    holds(net_kg <= most_kg, || Finding::OverPayload { net_kg, most_kg })
}

fn annual_limit(facts: &Dossier, most: Amount) -> Judged {
    let own = facts.quantity().unwrap_or(Amount::MAX);
    facts.quotas(Measure::Credited).try_for_each(|quota| {
        let total = Amount(quota.taken.0.saturating_add(own.0));
        holds(total <= most, || Finding::OverAnnualLimit { total, most })
    })
}

fn ceiling(facts: &Dossier, measure: Measure, role: PartyRole, margin: Ratio) -> Judged {
    facts.quotas(measure).try_for_each(|quota| {
        let Some(ceiling) = quota.ceiling else { return Ok(()) };
        let most_kg = Grams(ceiling.0.saturating_add(margin.of(ceiling.0).unwrap_or(u64::MAX)));
        let total_kg = Grams(quota.taken.0.saturating_add(facts.batch.weight_kg.0));
        holds(total_kg <= most_kg, || Finding::OverCeiling { role, total_kg, most_kg })
    })
}

fn weights(facts: &Dossier, tolerance: Grams) -> Judged {
    let agree = |a: Grams, b: Grams| a.0.abs_diff(b.0) <= tolerance.0;
    let unsorted = facts.batch.unsorted_weight().ok_or(Finding::NotWeighed)?;
    let deducted = facts.batch.deducted();
    let stated_kg = facts.batch.weight_kg;
    let expected_kg = unsorted.beyond(deducted);
    holds(agree(stated_kg, expected_kg), || Finding::Weight { stated_kg, expected_kg })?;

    let Some(factor) = facts.recycler.and_then(|terms| terms.sorting_factor) else { return Ok(()) };
    let expected_kg = factor.of(unsorted.0).map_or(unsorted, Grams);
    holds(agree(deducted, expected_kg), || Finding::Deduction { stated_kg: deducted, expected_kg })
}

fn accreditation(facts: &Dossier, role: PartyRole) -> Judged {
    party_count(facts.batch, role, 1..=usize::MAX)?;
    let stranger = facts
        .batch
        .parties(role)
        .find(|id| !facts.accredited.iter().any(|(party, _)| *party == Party { id: *id, role }));
    stranger.map_or(Ok(()), |participant| Err(Finding::NotAccredited { role, participant }))
}
