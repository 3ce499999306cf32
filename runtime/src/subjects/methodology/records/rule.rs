//! The closed set of rules that a methodology chooses from.

use macro_rules_attribute::apply;

use super::rows::is_among;
use super::{Finding, Formula, Rows};
use crate::names::PartyRole;
use crate::refusal::Refusal;
use crate::subjects::batch::records::{Batch, Party, Step};
use crate::subjects::participant::records::RecyclerTerms;
use crate::value::{Amount, Grams, Name, Reference, Timestamp};

/// One check that a methodology puts a batch to.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Rule {
    /// The batch is of this material, and of one of these subtypes.
    Material { material: Name, subtypes: Rows<Name> } = 1,
    /// The waste code belongs to the subtype, and the formula has a factor for it.
    #[serde(rename = "waste-code")]
    WasteCode { codes: Rows<SubtypeCodes>, exempt_subtypes: Rows<Name> } = 2,
    /// A hauler is needed too, unless the vehicle is one that needs none.
    Participants { exactly_one: Rows<PartyRole>, at_most_one: Rows<PartyRole>, haulerless_vehicles: Rows<Name> } = 3,
    /// There is a pick-up, then a drop-off at the recycler, then a recycling.
    Custody = 4,
    /// The final weight is the net weight, or the share, less the deductions, and these match any sorting factor of the
    /// recycler's. Each may be out by `tolerance_kg`.
    Weights { tolerance_kg: Grams } = 5,
    /// Whole hours from the first drop-off to the recycling, both bounds included.
    #[serde(rename = "composting-time")]
    CompostingTime { min_hours: u32, max_hours: u32 } = 6,
    /// Recycled no earlier than 1 January, this many years back.
    #[serde(rename = "project-period")]
    ProjectPeriod { years_back: u16 } = 7,
    /// Each of these roles is filled, and all who fill it are accredited at the time of the audit.
    Accreditation { roles: Rows<PartyRole> } = 8,
    /// The batch's load has enough weight unclaimed.
    Unique = 9,
    /// Needs private data, so the verifier decides it.
    Attested { name: Name } = 10,
}

/// The waste codes that belong to one subtype.
#[apply(input)]
pub struct SubtypeCodes {
    /// Matched with a batch's, whatever the case of its ASCII letters.
    pub subtype: Name,
    /// A batch of the subtype must state one of these exactly.
    pub codes: Rows<Reference>,
}

/// All that the rules may look at.
pub(crate) struct Dossier<'a> {
    pub batch: &'a Batch,
    pub formula: &'a Formula,
    pub now: Timestamp,
    pub accredited: Vec<Party>,
    pub recycler: Option<RecyclerTerms>,
    /// Why the batch cannot claim its weight, if it cannot.
    pub unique: Option<Finding>,
}

impl<'a> Dossier<'a> {
    pub fn quantity(&self) -> Result<Amount, Refusal> {
        self.formula.quantity(self.batch, self.recycler)
    }
}

type Judged = Result<(), Finding>;

fn holds(condition: bool, otherwise: impl FnOnce() -> Finding) -> Judged {
    if condition { Ok(()) } else { Err(otherwise()) }
}

impl Rule {
    /// What audits and decisions call it: its type or, for an attested rule, its own name.
    pub fn name(&self) -> Name {
        let name = match self {
            Self::Material { .. } => "material",
            Self::WasteCode { .. } => "waste-code",
            Self::Participants { .. } => "participants",
            Self::Custody => "custody",
            Self::Weights { .. } => "weights",
            Self::CompostingTime { .. } => "composting-time",
            Self::ProjectPeriod { .. } => "project-period",
            Self::Accreditation { .. } => "accreditation",
            Self::Unique => "unique",
            Self::Attested { name } => return name.clone(),
        };
        name.parse().expect("the fixed names are short and plain")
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
            Self::Custody => custody(batch),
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
    holds(facts.formula.covers(facts.batch), || Finding::NoEmissionFactor)
}

fn party_count(batch: &Batch, role: PartyRole, allowed: std::ops::RangeInclusive<usize>) -> Judged {
    let count = batch.parties(role).count();
    holds(allowed.contains(&count), || Finding::PartyCount { role, count: count as u64 })
}

fn custody(batch: &Batch) -> Judged {
    // Each search goes on from where the one before stopped.
    let mut events = batch.events.iter();
    let unbroken = events.any(|event| matches!(event.step, Step::PickUp { .. }))
        && events.any(|event| batch.is_delivery(event))
        && events.any(|event| event.step == Step::Recycling);
    holds(unbroken, || Finding::BrokenCustody)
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
    let stranger = facts.batch.parties(role).find(|id| !facts.accredited.contains(&Party { id: *id, role }));
    stranger.map_or(Ok(()), |participant| Err(Finding::NotAccredited { role, participant }))
}
