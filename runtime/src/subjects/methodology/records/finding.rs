//! Why a computed rule failed.

use macro_rules_attribute::apply;

use crate::names::{MassId, ParticipantId, PartyRole};
use crate::value::{Amount, Grams, Name, Reference, Timestamp};

/// What a computed rule found wrong with a batch.
#[apply(tagged)]
#[derive(thiserror::Error)]
pub enum Finding {
    /// The methodology does not list the batch's material or its subtype.
    #[error("{material} / {subtype} is not a material that qualifies")]
    Material { material: Name, subtype: Name } = 1,
    /// The waste code is missing, or is not listed for the subtype.
    #[error("waste code {} does not belong to {subtype}", .code.as_deref().unwrap_or("(none)"))]
    WasteCode { code: Option<Reference>, subtype: Name } = 2,
    /// The formula has no factor for the batch's subtype and waste code.
    #[error("there is no emission factor for this subtype and waste code")]
    NoEmissionFactor = 3,
    /// The batch lists too many or too few participants in `role`. `count` is how many it lists.
    #[error("it lists {count} participants as {role}")]
    PartyCount { role: PartyRole, count: u64 } = 4,
    /// The events lack a pick-up, then a drop-off at the recycler, then a recycling.
    #[error("it lacks a pick-up, then a drop-off at the recycler, then a recycling")]
    BrokenCustody = 5,
    /// The batch has no weighing event.
    #[error("it was never weighed")]
    NotWeighed = 6,
    /// The final weight is too far from the net weight, or the share, less the deductions.
    #[error("it states {stated_kg} kg, and the weighing less the deductions leaves {expected_kg} kg")]
    Weight { stated_kg: Grams, expected_kg: Grams } = 7,
    /// The deductions are too far from what the recycler's sorting factor gives.
    #[error("it deducts {stated_kg} kg, and the recycler's sorting factor gives {expected_kg} kg")]
    Deduction { stated_kg: Grams, expected_kg: Grams } = 8,
    /// The whole hours from the first drop-off to the recycling are out of bounds.
    #[error("it took {hours} hours from drop-off to recycling, outside {min_hours} to {max_hours}")]
    Duration { hours: u64, min_hours: u32, max_hours: u32 } = 9,
    /// The vintage is before the earliest year that the methodology takes.
    #[error("it was recycled in {year}, before {earliest_year}")]
    TooOld { year: u16, earliest_year: u16 } = 10,
    /// The batch lacks the drop-off or the recycling that the rule needs.
    #[error("it has not been dropped off and recycled")]
    Unfinished = 11,
    /// A participant has no accreditation in force for its role at the time of the audit.
    #[error("its {role} {participant} is not accredited")]
    NotAccredited { role: PartyRole, participant: ParticipantId } = 12,
    /// The load cannot be identified, for want of a weighing or of a drop-off at the recycler.
    #[error("its load cannot be told from others without a weighing and a drop-off at the recycler")]
    UnknownLoad = 13,
    /// Too little of the load's weight is unclaimed. A verifier may override this.
    #[error("it claims {wanted_kg} kg of a load that has {left_kg} kg unclaimed")]
    LoadClaimed { wanted_kg: Grams, left_kg: Grams } = 14,
    /// The batch's share is more than its own truck's net weight. This cannot be overridden.
    #[error("its share of {share_kg} kg is more than the {net_kg} kg that its truck carried")]
    ShareOverNet { share_kg: Grams, net_kg: Grams } = 15,
    /// The recycler has a claimed load of the same weights, at a time that two clocks could disagree on. A verifier may
    /// override this.
    #[error("it is likely a duplicate of MassID {other}, which claims a load of the same weights and time")]
    LikelyDuplicate { other: MassId } = 16,
    /// As a likely duplicate, but of a MassID that was rejected or revoked. A verifier may override this.
    #[error("it is likely the load of MassID {other}, which was rejected or revoked")]
    LoadRejected { other: MassId } = 17,
    /// The load's net weight is more than its kind of vehicle carries.
    #[error("its load of {net_kg} kg is more than the {most_kg} kg that its vehicle can carry")]
    OverPayload { net_kg: Grams, most_kg: Grams } = 18,
    /// The vehicle needs a tare, and the weighing has none and is not stated to be net.
    #[error("its vehicle needs a tare, or a weight that is stated to be net")]
    NoTare = 19,
    /// With this batch, the recycler's credits in some 12 months in a row would be over the limit.
    #[error("it would bring its recycler to {total} tonnes in 12 months, over the limit of {most}")]
    OverAnnualLimit { total: Amount, most: Amount } = 20,
    /// With this batch, the month would be over a participant's ceiling, by more than the margin.
    #[error("it would bring its {role} to {total_kg} kg in the month, over the {most_kg} kg allowed")]
    OverCeiling { role: PartyRole, total_kg: Grams, most_kg: Grams } = 21,
    /// Every rule passed, and the formula gives zero.
    #[error("it yields no credits; see that its recycler's emissions are right")]
    NoCredits = 22,
    /// The batch has several recycling events, or one that is not its recycler's.
    #[error("it must be recycled once, and by its recycler")]
    StrayRecycling = 23,
    /// A participant handled the load before its accreditation began.
    #[error("its {role} handled it on {}, and is accredited only from {}", at.date(), from.date())]
    NotYetAccredited { role: PartyRole, at: Timestamp, from: Timestamp } = 24,
}

impl Finding {
    /// Whether a verifier may rule that the batch is another load after all.
    pub(crate) fn can_be_overridden(&self) -> bool {
        matches!(self, Self::LoadClaimed { .. } | Self::LikelyDuplicate { .. } | Self::LoadRejected { .. })
    }

    /// The MassID that it takes to be of the same truck.
    pub(crate) fn twin(&self) -> Option<MassId> {
        match *self {
            Self::LikelyDuplicate { other } | Self::LoadRejected { other } => Some(other),
            _ => None,
        }
    }
}
