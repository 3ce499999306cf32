//! A batch, and its chain of custody.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{MassId, ParticipantId, PartyRole};
use crate::refusal::{Flaw, Refusal};
use crate::value::{Country, Evidence, Grams, Hash, List, Name, Reference, Text, Timestamp};

/// A participant in one role. It is listed once for each role that it has.
#[apply(input)]
#[derive(Copy)]
pub struct Party {
    pub id: ParticipantId,
    pub role: PartyRole,
}

#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Step {
    PickUp { vehicle: Option<Name> } = 1,
    Weighing { gross_kg: Grams, tare_kg: Grams } = 2,
    DropOff = 3,
    Sorting { deducted_kg: Grams } = 4,
    Recycling = 5,
}

impl Step {
    pub fn title(&self) -> &'static str {
        match self {
            Self::PickUp { .. } => "Pick-up",
            Self::Weighing { .. } => "Weighing",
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
            Self::DropOff | Self::Recycling => String::new(),
        }
    }
}

#[apply(input)]
pub struct CustodyEvent {
    pub step: Step,
    pub at: Timestamp,
    pub participant: ParticipantId,
    /// A hash of where it happened.
    pub place: Option<Hash>,
}

#[apply(input)]
pub struct Batch {
    pub id: MassId,
    pub material: Name,
    pub subtype: Name,
    pub waste_code: Option<Reference>,
    /// The final weight, after sorting.
    pub weight_kg: Grams,
    /// Its part of the load's net weight, where one truck served several generators.
    pub share_kg: Option<Grams>,
    pub country: Country,
    /// An ISO 3166-2 code, such as `BR-DF`.
    pub subdivision: Option<Text<6>>,
    pub participants: List<Party, { limits::PARTIES_PER_MASS_ID }>,
    /// In time order.
    pub events: List<CustodyEvent, { limits::EVENTS_PER_MASS_ID }>,
    pub transport_manifest: Option<Reference>,
    pub recycling_manifest: Option<Reference>,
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
                Step::Weighing { gross_kg, tare_kg } => is_weight(gross_kg) && tare_kg < gross_kg,
                Step::Sorting { deducted_kg } => deducted_kg.0 <= limits::AMOUNT,
                _ => true,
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
        self.events.iter().rev().find_map(|event| match event.step {
            Step::Weighing { gross_kg, tare_kg } => Some((gross_kg, gross_kg.beyond(tare_kg))),
            _ => None,
        })
    }

    /// This batch's part of its load, before sorting.
    pub(crate) fn unsorted_weight(&self) -> Option<Grams> {
        self.weighed().map(|(_, net)| self.share_kg.unwrap_or(net))
    }

    pub fn deducted(&self) -> Grams {
        let of = |event: &CustodyEvent| if let Step::Sorting { deducted_kg } = event.step { deducted_kg.0 } else { 0 };
        Grams(self.events.iter().map(of).fold(0, u64::saturating_add))
    }

    /// Whether `event` is the batch's arrival at a recycler.
    pub(crate) fn is_delivery(&self, event: &CustodyEvent) -> bool {
        event.step == Step::DropOff && self.parties(PartyRole::Recycler).any(|recycler| recycler == event.participant)
    }

    pub fn recycled_at(&self) -> Option<Timestamp> {
        self.events.iter().rfind(|event| event.step == Step::Recycling).map(|event| event.at)
    }

    pub fn vintage(&self) -> Option<u16> {
        self.recycled_at().map(Timestamp::year)
    }
}

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MassID {}: {} kg of {}, from {}", self.id, self.weight_kg, self.subtype, self.place())
    }
}
