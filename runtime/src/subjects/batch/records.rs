//! A batch, and its chain of custody.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{MassId, ParticipantId, PartyRole};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::participant::records::Measure;
use crate::value::{Country, Evidence, Grams, Hash, List, Name, Reference, Text, Timestamp};

/// A participant in one role. It is listed once for each role that it has.
#[apply(input)]
#[derive(Copy)]
pub struct Party {
    /// The business, which need not be registered.
    pub id: ParticipantId,
    /// What it did with this batch.
    pub role: PartyRole,
}

/// What happened to a batch at one point in its custody.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Step {
    /// The waste is collected. `vehicle` is the kind of vehicle, such as `Cart`.
    PickUp { vehicle: Option<Name> } = 1,
    /// The load is weighed: `gross_kg` with its vehicle, and `tare_kg` for the vehicle alone.
    Weighing { gross_kg: Grams, tare_kg: Grams } = 2,
    /// The waste is delivered to the event's participant.
    DropOff = 3,
    /// What cannot be recycled is taken out. `deducted_kg` is its weight.
    Sorting { deducted_kg: Grams } = 4,
    /// The waste has been recycled, which finishes the batch.
    Recycling = 5,
    /// The load is weighed alone, or its scale gives only the net weight.
    NetWeighing { net_kg: Grams } = 6,
    /// The load is weighed in its containers, each of which weighs `tare_kg` when it is empty.
    ContainerWeighing { gross_kg: Grams, tare_kg: Grams, containers: u32 } = 7,
}

impl Step {
    /// Its name as people read it, and as a MassID's document gives it.
    pub fn title(&self) -> &'static str {
        match self {
            Self::PickUp { .. } => "Pick-up",
            Self::Weighing { .. } | Self::NetWeighing { .. } | Self::ContainerWeighing { .. } => "Weighing",
            Self::DropOff => "Drop-off",
            Self::Sorting { .. } => "Sorting",
            Self::Recycling => "Recycling",
        }
    }

    /// Its vehicle or its weights, in words.
    pub fn details(&self) -> String {
        match self {
            Self::PickUp { vehicle } => vehicle.as_deref().unwrap_or_default().into(),
            Self::Weighing { gross_kg, tare_kg } => format!("gross {gross_kg} kg, tare {tare_kg} kg"),
            Self::Sorting { deducted_kg } => format!("deducted {deducted_kg} kg"),
            Self::NetWeighing { net_kg } => format!("net {net_kg} kg"),
            Self::ContainerWeighing { gross_kg, tare_kg, containers } => {
                format!("gross {gross_kg} kg, tare {containers} x {tare_kg} kg")
            }
            Self::DropOff | Self::Recycling => String::new(),
        }
    }

    /// The gross weight and the whole tare, if it is a weighing.
    pub fn weights(&self) -> Option<(Grams, Grams)> {
        match *self {
            Self::Weighing { gross_kg, tare_kg } => Some((gross_kg, tare_kg)),
            Self::NetWeighing { net_kg } => Some((net_kg, Grams::ZERO)),
            Self::ContainerWeighing { gross_kg, tare_kg, containers } => {
                Some((gross_kg, Grams(tare_kg.0.saturating_mul(containers.into()))))
            }
            Self::PickUp { .. } | Self::DropOff | Self::Sorting { .. } | Self::Recycling => None,
        }
    }
}

/// One step in a batch's chain of custody.
#[apply(input)]
pub struct CustodyEvent {
    /// What was done with the waste.
    pub step: Step,
    /// When it happened. It cannot be later than the block that takes it.
    pub at: Timestamp,
    /// Who did it or, for a drop-off, who received it. It must be among the batch's participants.
    pub participant: ParticipantId,
    /// A hash of where it happened.
    pub place: Option<Hash>,
}

/// One weighed batch of waste, as its integrator states it.
#[apply(input)]
pub struct Batch {
    /// Chosen by the integrator. No other MassID may have it.
    pub id: MassId,
    /// The broad kind of waste, such as `Organic`.
    pub material: Name,
    /// The narrower kind, such as `Wood and Wood Products`.
    pub subtype: Name,
    /// Its code in a list of wastes, such as `200108`. A methodology may need one.
    pub waste_code: Option<Reference>,
    /// The final weight, after sorting.
    pub weight_kg: Grams,
    /// Its part of the load's net weight, where one truck served several generators.
    pub share_kg: Option<Grams>,
    /// Where the waste came from.
    pub country: Country,
    /// An ISO 3166-2 code, such as `BR-DF`.
    pub subdivision: Option<Text<6>>,
    /// Who handled it, and so who shares in its rewards.
    pub participants: List<Party, { limits::PARTIES_PER_MASS_ID }>,
    /// In time order.
    pub events: List<CustodyEvent, { limits::EVENTS_PER_MASS_ID }>,
    /// The number of the document that covers its transport.
    pub transport_manifest: Option<Reference>,
    /// The number of the document that attests its recycling.
    pub recycling_manifest: Option<Reference>,
    /// The CIDs of files, kept elsewhere, that support it.
    #[serde(default)]
    pub evidence: Evidence,
}

impl Batch {
    /// Checks that the batch makes sense as of `now`. Whether it qualifies for credits is a methodology's question.
    pub fn check(&self, now: Timestamp) -> Result<(), Refusal> {
        let is_weight = |weight: Grams| (1..=limits::AMOUNT).contains(&weight.0);
        Flaw::Weight.unless(is_weight(self.weight_kg) && self.share_kg.is_none_or(is_weight))?;
        Flaw::Subdivision.unless(self.subdivision.as_ref().is_none_or(|code| self.is_subdivision(code)))?;
        Flaw::EmptyList.unless(!self.events.is_empty())?;
        Flaw::Repeats.unless(!self.participants.repeats(|party| (party.id, party.role)))?;
        Flaw::EventOrder.unless(self.events.is_sorted_by_key(|event| event.at))?;
        for event in &self.events {
            Flaw::UnlistedParticipant.unless(self.participants.iter().any(|party| party.id == event.participant))?;
            Flaw::Weight.unless(match event.step {
                Step::ContainerWeighing { containers: 0, .. } => false,
                Step::Sorting { deducted_kg } => deducted_kg.0 <= limits::AMOUNT,
                _ => event.step.weights().is_none_or(|(gross, tare)| is_weight(gross) && tare < gross),
            })?;
            if event.at > now {
                return Err(Refusal::EventInFuture { at: event.at, now });
            }
        }
        Ok(())
    }

    fn is_subdivision(&self, code: &str) -> bool {
        code.split_once('-').is_some_and(|(country, part)| {
            country == self.country.code()
                && !part.is_empty()
                && part.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9'))
        })
    }

    /// The participants that it lists in `role`.
    pub fn parties(&self, role: PartyRole) -> impl Iterator<Item = ParticipantId> + '_ {
        self.participants.iter().filter(move |party| party.role == role).map(|party| party.id)
    }

    /// The code of its subdivision, or else of its country.
    pub fn place(&self) -> &str {
        self.subdivision.as_deref().unwrap_or(self.country.code())
    }

    /// The vehicle of the first pick-up.
    pub fn vehicle(&self) -> Option<&Name> {
        self.events
            .iter()
            .find_map(|event| if let Step::PickUp { vehicle } = &event.step { Some(vehicle) } else { None })?
            .as_ref()
    }

    /// The gross and the net weight at the last weighing.
    pub fn weighed(&self) -> Option<(Grams, Grams)> {
        self.last_weighing()?.weights().map(|(gross, tare)| (gross, gross.beyond(tare)))
    }

    pub(crate) fn last_weighing(&self) -> Option<&Step> {
        self.events.iter().map(|event| &event.step).rfind(|step| step.weights().is_some())
    }

    /// This batch's part of its load, before sorting.
    pub(crate) fn unsorted_weight(&self) -> Option<Grams> {
        self.weighed().map(|(_, net)| self.share_kg.unwrap_or(net))
    }

    /// The weight that all its sortings took out.
    pub fn deducted(&self) -> Grams {
        let of = |event: &CustodyEvent| if let Step::Sorting { deducted_kg } = event.step { deducted_kg.0 } else { 0 };
        Grams(self.events.iter().map(of).fold(0, u64::saturating_add))
    }

    /// Whether `event` is the batch's arrival at a recycler.
    pub(crate) fn is_delivery(&self, event: &CustodyEvent) -> bool {
        event.step == Step::DropOff && self.parties(PartyRole::Recycler).any(|recycler| recycler == event.participant)
    }

    /// Its first arrival at a recycler.
    pub(crate) fn delivery(&self) -> Option<&CustodyEvent> {
        self.events.iter().find(|event| self.is_delivery(event))
    }

    /// Whose tallies of `measure` it belongs in, each with the month.
    pub(crate) fn tallied_under(&self, measure: Measure) -> Vec<(ParticipantId, u32)> {
        let (role, at) = match measure {
            Measure::Received => (PartyRole::Recycler, self.delivery().map(|event| event.at)),
            Measure::Generated => (PartyRole::Generator, self.events.first().map(|event| event.at)),
            Measure::Credited => (PartyRole::Recycler, self.recycled_at()),
        };
        self.parties(role).filter_map(|participant| Some((participant, at?.month()))).collect()
    }

    /// The time of its last recycling event. Absent while it is in transit.
    pub fn recycled_at(&self) -> Option<Timestamp> {
        self.events.iter().rfind(|event| event.step == Step::Recycling).map(|event| event.at)
    }

    /// The year, in UTC, of its last recycling event.
    pub fn vintage(&self) -> Option<u16> {
        self.recycled_at().map(Timestamp::year)
    }
}

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MassID {}: {} kg of {}, from {}", self.id, self.weight_kg, self.subtype, self.place())
    }
}
