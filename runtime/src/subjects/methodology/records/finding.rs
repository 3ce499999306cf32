//! Why a computed rule failed.

use macro_rules_attribute::apply;

use crate::names::{ParticipantId, PartyRole};
use crate::value::{Grams, Name, Reference};

#[apply(tagged)]
#[derive(thiserror::Error)]
pub enum Finding {
    #[error("{material} / {subtype} is not a material that qualifies")]
    Material { material: Name, subtype: Name } = 1,
    #[error("waste code {} does not belong to {subtype}", .code.as_deref().unwrap_or("(none)"))]
    WasteCode { code: Option<Reference>, subtype: Name } = 2,
    #[error("there is no emission factor for this subtype and waste code")]
    NoEmissionFactor = 3,
    #[error("it lists {count} participants as {role}")]
    PartyCount { role: PartyRole, count: u64 } = 4,
    #[error("it lacks a pick-up, then a drop-off at the recycler, then a recycling")]
    BrokenCustody = 5,
    #[error("it was never weighed")]
    NotWeighed = 6,
    #[error("it states {stated_kg} kg, and the weighing less the deductions leaves {expected_kg} kg")]
    Weight { stated_kg: Grams, expected_kg: Grams } = 7,
    #[error("it deducts {stated_kg} kg, and the recycler's sorting factor gives {expected_kg} kg")]
    Deduction { stated_kg: Grams, expected_kg: Grams } = 8,
    #[error("it took {hours} hours from drop-off to recycling, outside {min_hours} to {max_hours}")]
    Duration { hours: u64, min_hours: u32, max_hours: u32 } = 9,
    #[error("it was recycled in {year}, before {earliest_year}")]
    TooOld { year: u16, earliest_year: u16 } = 10,
    #[error("it has not been dropped off and recycled")]
    Unfinished = 11,
    #[error("its {role} {participant} is not accredited")]
    NotAccredited { role: PartyRole, participant: ParticipantId } = 12,
    #[error("its load cannot be told from others without a weighing and a drop-off at the recycler")]
    UnknownLoad = 13,
    #[error("it claims {wanted_kg} kg of a load that has {left_kg} kg unclaimed")]
    LoadClaimed { wanted_kg: Grams, left_kg: Grams } = 14,
    #[error("its share of {share_kg} kg is more than the {net_kg} kg that its truck carried")]
    ShareOverNet { share_kg: Grams, net_kg: Grams } = 15,
}
