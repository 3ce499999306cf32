//! The closed set of rules that a methodology chooses from.

use macro_rules_attribute::apply;

use super::Rows;
use crate::names::PartyRole;
use crate::subjects::participant::records::Measure;
use crate::value::{Amount, Grams, Name, Ratio, Reference};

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
    /// The load is one that its vehicle could have carried. `otherwise` holds for a vehicle that is not listed, or not stated.
    Payload { vehicles: Rows<VehiclePayload>, otherwise: Payload } = 11,
    /// The recycler's batches are good for no more than this in any 12 calendar months in a row.
    #[serde(rename = "annual-limit")]
    AnnualLimit { most: Amount } = 12,
    /// The recycler's month passes its ceiling, if it has one, by no more than this fraction.
    Capacity { margin: Ratio } = 13,
    /// The generator's month passes its ceiling, if it has one, by no more than this fraction.
    Ceiling { margin: Ratio } = 14,
    /// Each participant in these roles that is accredited now has been since the first event that it took part in.
    #[serde(rename = "accredited-then")]
    AccreditedThen { roles: Rows<PartyRole> } = 15,
}

/// What a kind of vehicle can carry.
#[apply(input)]
#[derive(Copy)]
pub struct Payload {
    /// The most net weight of one load.
    pub most_kg: Grams,
    /// Whether it goes on the scale with its load, and so needs a tare or a weight that is stated to be net.
    pub needs_tare: bool,
}

/// The payload of one kind of vehicle.
#[apply(input)]
pub struct VehiclePayload {
    /// Matched with a batch's, whatever the case of its ASCII letters.
    pub vehicle: Name,
    /// What it can carry.
    pub payload: Payload,
}

/// The waste codes that belong to one subtype.
#[apply(input)]
pub struct SubtypeCodes {
    /// Matched with a batch's, whatever the case of its ASCII letters.
    pub subtype: Name,
    /// A batch of the subtype must state one of these exactly.
    pub codes: Rows<Reference>,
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
            Self::Payload { .. } => "payload",
            Self::AnnualLimit { .. } => Measure::Credited.rule(),
            Self::Capacity { .. } => Measure::Received.rule(),
            Self::Ceiling { .. } => Measure::Generated.rule(),
            Self::AccreditedThen { .. } => "accredited-then",
            Self::Attested { name } => return name.clone(),
        };
        name.parse().expect("the fixed names are short and plain")
    }
}

impl Measure {
    pub(crate) const ALL: [Self; 3] = [Self::Received, Self::Generated, Self::Credited];

    /// The name of the rule that limits it.
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Received => "capacity",
            Self::Generated => "ceiling",
            Self::Credited => "annual-limit",
        }
    }
}
