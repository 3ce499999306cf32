//! From a document's events to the batch that the chain gets. Only what is read here leaves the gateway.

use daucus_genesis::ParticipantKey;
use daucus_runtime::mass_id::{Batch, CustodyEvent, MassId, Party, PartyRole, Step};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::value::{Country, Grams, Name, Reference, Text, Timestamp, listed};
use serde_json::Value;

use super::document::Document;
use super::shapes::{Attribute, NewEvent, Participant, PostalAddress};
use crate::failure::{Failure, Outcome, require};
use crate::now;

/// How far ahead an integrator's clock may be. The outbox waits until such a time has come.
const CLOCK_SKEW_MS: u64 = 5 * Timestamp::MINUTE_MS;

/// Whether they differ only in case, spaces and punctuation.
pub fn same_words(one: &str, other: &str) -> bool {
    let letters =
        |text: &str| text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>();
    letters(one) == letters(other)
}

pub fn is_kilograms(unit: &str) -> bool {
    ["kg", "kilogram", "kilograms"].iter().any(|known| unit.trim().eq_ignore_ascii_case(known))
}

pub const NO_PLATE: &str = "it is public, so give a kind such as Truck, and no plate";

/// A kind of vehicle has few digits, as "Truck 6x2" has, and a plate has more.
pub fn has_a_plate(vehicle: &str) -> bool {
    vehicle.matches(char::is_numeric).count() > 2
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Actor,
    PickUp,
    TransportManifest,
    Weighing,
    DropOff,
    Sorting,
    Recycled,
    RecyclingManifest,
    Close,
    Cancel,
}

const KINDS: [(&str, Kind); 10] = [
    ("ACTOR", Kind::Actor),
    ("Pick-up", Kind::PickUp),
    ("Transport Manifest", Kind::TransportManifest),
    ("Weighing", Kind::Weighing),
    ("Drop-off", Kind::DropOff),
    ("Sorting", Kind::Sorting),
    ("Recycled", Kind::Recycled),
    ("Recycling Manifest", Kind::RecyclingManifest),
    ("CLOSE", Kind::Close),
    ("CANCEL", Kind::Cancel),
];

/// An integrator is paid through its account, and is not in the chain of custody.
const ROLES: [(&str, Option<PartyRole>); 7] = [
    ("Waste Generator", Some(PartyRole::Generator)),
    ("Generator", Some(PartyRole::Generator)),
    ("Hauler", Some(PartyRole::Hauler)),
    ("Processor", Some(PartyRole::Processor)),
    ("Recycler", Some(PartyRole::Recycler)),
    ("Integrator", None),
    ("Network Integrator", None),
];

/// A misspelt Sorting that was passed over would be credited in full, so an unknown word is refused.
fn one_of<T: Copy>(field: &str, word: &str, known: &[(&str, T)]) -> Outcome<T> {
    let found = known.iter().find(|(name, _)| same_words(name, word)).map(|(_, it)| *it);
    found.ok_or_else(|| {
        Failure::invalid(format_args!("{field}: it must be one of {}", listed(known.iter().map(|(name, _)| name))))
    })
}

impl Kind {
    pub fn of(name: &str) -> Outcome<Self> {
        one_of("name", name, &KINDS)
    }
}

fn text_of(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Null => return None,
        other => other.to_string(),
    };
    (!text.is_empty()).then_some(text)
}

/// To the gram. A number may carry the noise of a binary fraction, and a text must be exact.
fn kilograms(value: &Value, field: &str) -> Outcome<Option<Grams>> {
    let Some(mut text) = value.as_f64().map(|number| format!("{number:.3}")).or_else(|| text_of(value)) else {
        return Ok(None);
    };
    text.make_ascii_lowercase();
    let weight = text.trim_end_matches("kg").trim_end().parse();
    weight.map(Some).map_err(|_| Failure::invalid(format_args!("{field}: it must be kilograms, such as 3250.5")))
}

impl NewEvent {
    fn attribute(&self, name: &str) -> Outcome<Option<&Attribute>> {
        let mut named =
            self.metadata.iter().flat_map(|it| &it.attributes).flatten().filter(|it| same_words(&it.name, name));
        let first = named.next();
        require!(named.all(|other| Some(other) == first), Failure::invalid(format_args!("{name}: it is given twice")));
        Ok(first)
    }

    fn text(&self, name: &str) -> Outcome<Option<String>> {
        Ok(self.attribute(name)?.and_then(|it| text_of(&it.value)))
    }

    fn weight(&self, name: &str) -> Outcome<Option<Grams>> {
        let Some(attribute) = self.attribute(name)? else { return Ok(None) };
        require!(
            attribute.format.as_deref().is_none_or(is_kilograms),
            Failure::invalid(format_args!("{name}: its format must be KILOGRAM"))
        );
        kilograms(&attribute.value, name)
    }

    fn vehicle(&self) -> Outcome<Option<Name>> {
        let Some(kind) = self.text("Vehicle Type")? else { return Ok(None) };
        require!(!has_a_plate(&kind), Failure::invalid(NO_PLATE).at("Vehicle Type"));
        kind.parse().map(Some).map_err(|why| Failure::invalid(why).at("Vehicle Type"))
    }

    fn manifest(&self) -> Outcome<Option<Reference>> {
        let public = self.attribute("Document Number")?.filter(|it| it.is_public != Some(false));
        public
            .and_then(|it| text_of(&it.value))
            .map(|text| text.parse())
            .transpose()
            .map_err(|why| Failure::invalid(why).at("Document Number"))
    }

    fn weighing(&self) -> Outcome<Step> {
        let stated_net = kilograms(self.value.as_ref().unwrap_or(&Value::Null), "value")?;
        let containers = self
            .text("Container Quantity")?
            .map_or(Some(1), |text| text.trim_end_matches(".0").parse().ok().filter(|count| *count > 0));
        let containers =
            containers.ok_or_else(|| Failure::invalid("Container Quantity: it must be a whole number from 1"))?;
        let step = match (self.weight("Gross Weight")?, self.weight("Tare")?, stated_net) {
            (Some(gross_kg), Some(tare_kg), _) if containers > 1 => {
                Step::ContainerWeighing { gross_kg, tare_kg, containers }
            }
            (Some(gross_kg), Some(tare_kg), _) => Step::Weighing { gross_kg, tare_kg },
            (Some(gross_kg), None, Some(net)) if net < gross_kg => {
                Step::Weighing { gross_kg, tare_kg: gross_kg.beyond(net) }
            }
            (Some(gross_kg), None, Some(_)) => Step::NetWeighing { net_kg: gross_kg },
            (None, _, Some(net_kg)) => Step::NetWeighing { net_kg },
            _ => {
                return Err(Failure::invalid(
                    "a Weighing needs a Gross Weight and a Tare, or its net weight as its value",
                ));
            }
        };
        let net = step.weights().map(|(gross, tare)| gross.beyond(tare)).unwrap_or_default();
        require!(!net.is_zero(), Failure::invalid("the Gross Weight less the Tare leaves nothing"));
        let agrees = stated_net.is_none_or(|stated| stated.0.abs_diff(net.0) <= 1);
        require!(agrees, Failure::invalid(format_args!("value: the Gross Weight less the Tare is {net} kg")));
        Ok(step)
    }
}

impl Participant {
    fn id(&self, key: &ParticipantKey) -> Option<ParticipantId> {
        self.tax_id.iter().chain(&self.name).find_map(|text| key.id(text).ok())
    }
}

type Origin = (Country, Option<Text<6>>);

impl PostalAddress {
    fn origin(&self) -> Outcome<Option<Origin>> {
        let Some(code) = &self.country_code else { return Ok(None) };
        let country: Country =
            code.trim().to_uppercase().parse().map_err(|why| Failure::invalid(why).at("address.countryCode"))?;
        let state = self.country_state.as_deref().unwrap_or_default().trim().to_uppercase();
        let state = state.strip_prefix(&format!("{country}-")).unwrap_or(&state);
        let is_code = (1..=3).contains(&state.len()) && state.bytes().all(|byte| byte.is_ascii_alphanumeric());
        Ok(Some((country, format!("{country}-{state}").parse().ok().filter(|_| is_code))))
    }
}

/// What a document's events have said so far.
#[derive(Default)]
pub struct Draft {
    parties: Vec<Party>,
    steps: Vec<(Timestamp, Step, Option<ParticipantId>)>,
    waste_code: Option<Reference>,
    origin: Option<Origin>,
    transport_manifest: Option<Reference>,
    recycling_manifest: Option<Reference>,
}

impl Draft {
    pub fn of(document: &Document, key: &ParticipantKey) -> Outcome<Self> {
        Self::after(document.events.len(), document, key)
    }

    /// As it stood when the document had only so many events.
    pub fn after(events: usize, document: &Document, key: &ParticipantKey) -> Outcome<Self> {
        let mut draft = Self::default();
        document.events.iter().take(events).try_for_each(|kept| draft.take(&kept.event, key))?;
        let stated = document.head.address.as_ref().map(PostalAddress::origin).transpose()?.flatten();
        draft.origin = draft.origin.or(stated);
        draft.steps.sort_by_key(|(at, ..)| *at);
        Ok(draft)
    }

    pub fn take(&mut self, event: &NewEvent, key: &ParticipantKey) -> Outcome<()> {
        let participant = event.participant.as_ref().and_then(|it| it.id(key));
        if let Some(code) = event.text("Local Waste Classification ID")? {
            self.waste_code = Some(
                daucus_client::waste_code(&code)
                    .map_err(|why| Failure::invalid(why).at("Local Waste Classification ID"))?,
            );
        }
        let step = match Kind::of(&event.name)? {
            Kind::Actor => return self.take_actor(event, participant),
            Kind::TransportManifest => return event.manifest().map(|number| self.transport_manifest = number),
            Kind::RecyclingManifest => return event.manifest().map(|number| self.recycling_manifest = number),
            Kind::Close | Kind::Cancel => return Ok(()),
            Kind::PickUp => {
                self.origin =
                    self.origin.take().or(event.address.as_ref().map(PostalAddress::origin).transpose()?.flatten());
                Step::PickUp { vehicle: event.vehicle()? }
            }
            Kind::Weighing => event.weighing()?,
            Kind::DropOff => Step::DropOff,
            Kind::Sorting => {
                let deducted = event.weight("Deducted Weight")?;
                Step::Sorting {
                    deducted_kg: deducted.ok_or_else(|| Failure::invalid("a Sorting needs a Deducted Weight"))?,
                }
            }
            Kind::Recycled => Step::Recycling,
        };
        let at =
            event.external_created_at.ok_or_else(|| Failure::invalid("externalCreatedAt: say when it happened"))?;
        require!(at <= now().plus_ms(CLOCK_SKEW_MS), Failure::invalid("externalCreatedAt: it is in the future"));
        require!(
            step != Step::Recycling || !self.has(|step| *step == Step::Recycling),
            Failure::conflict("already_recycled", "it has a Recycled event")
        );
        self.steps.push((at, step, participant));
        Ok(())
    }

    fn take_actor(&mut self, event: &NewEvent, participant: Option<ParticipantId>) -> Outcome<()> {
        let role = one_of("label", event.label.as_deref().unwrap_or_default(), &ROLES)?;
        let id = participant.ok_or_else(|| Failure::invalid("participant: an ACTOR needs a taxId or a name"))?;
        if let Some(party) = role.map(|role| Party { id, role }).filter(|party| !self.parties.contains(party)) {
            self.parties.push(party);
        }
        Ok(())
    }

    fn has(&self, is_it: impl Fn(&Step) -> bool) -> bool {
        self.steps.iter().any(|(_, step, _)| is_it(step))
    }

    /// What it lacks before it can be submitted.
    pub fn missing(&self) -> Vec<&'static str> {
        let has_actor = |role| self.parties.iter().any(|party| party.role == role);
        let needs = [
            ("an address with a countryCode", self.origin.is_some()),
            ("an ACTOR who is the Processor", has_actor(PartyRole::Processor)),
            ("an ACTOR who is the Recycler", has_actor(PartyRole::Recycler)),
            ("a Pick-up", self.has(|step| matches!(step, Step::PickUp { .. }))),
            ("a Weighing", self.has(|step| step.weights().is_some())),
            ("a Drop-off", self.has(|step| *step == Step::DropOff)),
        ];
        needs.into_iter().filter(|(_, is_met)| !is_met).map(|(need, _)| need).collect()
    }

    /// What may be meant, but is more often a slip.
    pub fn warnings(&self, is_closed: bool) -> Vec<&'static str> {
        let actors = |role| self.parties.iter().filter(|party| party.role == role).count();
        let sortings = self.steps.iter().filter(|(_, step, _)| matches!(step, Step::Sorting { .. })).count();
        let starts_otherwise = self.steps.first().is_some_and(|(_, step, _)| !matches!(step, Step::PickUp { .. }));
        let doubts = [
            ("no ACTOR is the Waste Generator, so none is paid", actors(PartyRole::Generator) == 0),
            ("no ACTOR is the Hauler, which a truck's audit needs", actors(PartyRole::Hauler) == 0),
            ("several ACTORs have one role, and will share its pay", self.parties.iter().any(|it| actors(it.role) > 1)),
            ("it has several Sortings, and each is deducted", sortings > 1),
            ("its earliest step is not the Pick-up, so it will fail its audit", starts_otherwise),
            ("it was closed before it was Recycled", is_closed && !self.has(|step| *step == Step::Recycling)),
        ];
        doubts.into_iter().filter(|(_, holds)| *holds).map(|(doubt, _)| doubt).collect()
    }

    /// Whoever the event names, if it has a role that can do that step, or else the first that has.
    fn doer(&self, step: &Step, named: Option<ParticipantId>) -> Option<ParticipantId> {
        use PartyRole::{Generator, Hauler, Processor, Recycler};
        let roles: &[PartyRole] = match step {
            Step::PickUp { .. } => &[Generator, Hauler, Processor],
            Step::Sorting { .. } => &[Processor, Recycler],
            Step::DropOff => &[Recycler, Processor],
            Step::Recycling => &[Recycler],
            _ => &[Recycler, Processor, Hauler, Generator],
        };
        let able = || {
            roles
                .iter()
                .flat_map(|role| self.parties.iter().filter(move |party| party.role == *role))
                .map(|party| party.id)
        };
        able().find(|id| Some(*id) == named).or_else(|| able().next())
    }

    /// `None` until it is whole. What the chain would refuse for its form is refused here, while the caller is listening.
    pub fn batch(self, document: &Document, id: MassId) -> Outcome<Option<Batch>> {
        let (true, Some((country, subdivision))) = (self.missing().is_empty(), self.origin.clone()) else {
            return Ok(None);
        };
        let event = |(at, step, named): &(_, Step, _)| {
            Some(CustodyEvent { at: *at, participant: self.doer(step, *named)?, step: step.clone(), place: None })
        };
        let events: Vec<_> = self.steps.iter().filter_map(event).collect();
        let mut evidence = Vec::new();
        for file in &document.attachments {
            if !evidence.contains(&file.cid) {
                evidence.push(file.cid.clone());
            }
        }
        let mut batch = Batch {
            id,
            material: document.head.material.parse()?,
            subtype: document.head.subtype.parse()?,
            waste_code: self.waste_code,
            weight_kg: Grams::ZERO,
            share_kg: None,
            country,
            subdivision,
            participants: self.parties.try_into().map_err(|why| Failure::invalid(why).at("its actors"))?,
            events: events.try_into().map_err(|why| Failure::invalid(why).at("its steps of custody"))?,
            transport_manifest: self.transport_manifest,
            recycling_manifest: self.recycling_manifest,
            evidence: evidence.try_into().map_err(|why| Failure::invalid(why).at("its attachments"))?,
        };
        batch.weight_kg = batch.weighed().map(|(_, net)| net).unwrap_or_default().beyond(batch.deducted());
        require!(!batch.weight_kg.is_zero(), Failure::invalid("the Deducted Weight leaves nothing"));
        batch.check(Timestamp::MAX).map_err(Failure::invalid)?;
        Ok(Some(batch))
    }
}
