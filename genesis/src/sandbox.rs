//! A ready-made registry to try things on: every role filled, buyers funded, facilities accredited, credits on offer.

use daucus_runtime::account::{Authority, Role};
use daucus_runtime::chain::{Candidate, Member};
use daucus_runtime::founding::{Founding, FoundingAccount, FoundingAccreditation};
use daucus_runtime::governance::Parameters;
use daucus_runtime::mass_id::{Batch, CustodyEvent, MassId, Party, PartyRole, Step};
use daucus_runtime::offer::OpenOffer;
use daucus_runtime::participant::{Accredit, Baseline, BusinessSize, Participant, ParticipantId, RecyclerTerms};
use daucus_runtime::value::{Amount, Grams, Hash, List, Period, PublicKey, SecretKey, Timestamp};

use crate::{Genesis, GenesisError, ParticipantKey, bold};

const OFFICERS: [(&str, Role); 8] = [
    ("operator", Role::Operator),
    ("integrator", Role::Integrator),
    ("verifier", Role::Verifier),
    ("registrar", Role::Registrar),
    ("treasurer", Role::Treasurer),
    ("endorser", Role::Endorser),
    ("pauser", Role::Pauser),
    ("bridge", Role::Bridge),
];
const COUNCIL: [&str; 3] = ["council1", "council2", "council3"];
const BUYERS: [&str; 2] = ["buyer", "buyer2"];
const PARTICIPANTS: [&str; 8] =
    ["generator", "hauler", "processor", "recycler", "author", "developer", "network", "pool"];

/// The name of every account.
pub fn accounts() -> impl Iterator<Item = &'static str> {
    OFFICERS.into_iter().map(|(name, _)| name).chain(COUNCIL).chain(BUYERS).chain(PARTICIPANTS)
}

fn literal<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> T {
    text.parse().expect("the sandbox's own values are well formed")
}

fn participant(key: &ParticipantKey, name: &str) -> ParticipantId {
    key.id(name).expect("the sandbox's own names are well formed")
}

/// The sandbox's genesis, with `key_of` giving the key of each of [`accounts`].
pub fn founding(
    time: Timestamp,
    validators: Vec<Candidate>,
    participant_key: &ParticipantKey,
    key_of: impl Fn(&str) -> PublicKey,
) -> Founding {
    let id = |name| participant(participant_key, name);
    let address = |name| Authority::single(key_of(name)).address();
    let stewards =
        bold::Stewards { author: id("author"), developer: id("developer"), network: id("network"), pool: id("pool") };
    let (symbols, methodologies) = bold::presets(stewards).into_iter().unzip();

    let account = |name| FoundingAccount {
        authority: Authority::single(key_of(name)),
        country: literal("BR"),
        roles: OFFICERS.iter().filter(|(officer, _)| *officer == name).map(|(_, role)| *role).collect(),
        gov: Amount::whole(if COUNCIL.contains(&name) { 1_000 } else { 0 }),
        usdc: Amount::whole(if BUYERS.contains(&name) { 1_000_000 } else { 0 }),
    };
    let accredited = |name, role, terms| {
        let period = Period { from: Timestamp::default(), until: Timestamp::MAX };
        FoundingAccreditation {
            endorser: address("endorser"),
            accreditation: Accredit { participant: id(name), role, period, terms },
        }
    };
    let terms =
        RecyclerTerms { baseline: Baseline::LandfillWithoutFlaring, emissions: literal("0.029"), sorting_factor: None };
    let offer = |symbol, price| OpenOffer {
        symbol: literal(symbol),
        price: literal(price),
        collection: None,
        buyer: None,
        limit: None,
        expires_at: None,
    };

    Founding {
        name: literal("Daucus sandbox"),
        time,
        participant_key: participant_key.fingerprint(),
        // Everything is on one machine, and people are watching.
        parameters: Parameters {
            propose_timeout_ms: 1_000,
            vote_timeout_ms: 200,
            timelock_ms: 2_000,
            ..Parameters::default()
        },
        validators,
        accounts: accounts().map(account).collect(),
        symbols,
        methodologies,
        participants: PARTICIPANTS
            .map(|name| Participant { id: id(name), size: BusinessSize::Large, account: Some(address(name)) })
            .into(),
        accreditations: vec![
            accredited("processor", PartyRole::Processor, None),
            accredited("recycler", PartyRole::Recycler, Some(terms)),
        ],
        offers: vec![offer("C-BIOW", "50"), offer("C-CARB.CH4", "153.33")],
    }
}

/// The genesis of a sandbox's `founding` under `protocol`, with the later versions of its presets that this reads.
pub fn genesis(protocol: u32, mut founding: Founding) -> Result<Genesis, GenesisError> {
    if protocol >= bold::PROTOCOL_OF_LIMITS {
        let limited = founding.methodologies.iter().map(bold::with_limits).collect::<Result<Vec<_>, _>>()?;
        founding.methodologies.extend(limited.into_iter().flatten());
    }
    Genesis::at(protocol, founding)
}

/// A batch of 3,125.25 kg of food waste that passes both BOLD audits on a sandbox, recycled at `recycled_at`. Each
/// `ticket` below a million is a load of its own, and differs in its gross and tare weights alone.
pub fn batch(participant_key: &ParticipantKey, ticket: u64, recycled_at: Timestamp) -> Batch {
    let id = |name| participant(participant_key, name);
    let dropped_off_at = recycled_at.minus_ms(90 * Timestamp::DAY_MS);
    let event = |step, at, name| CustodyEvent { step, at, participant: id(name), place: None };
    let tare = 3_500_000 + ticket * 1_000;
    Batch {
        id: MassId(Hash::of("daucus/sandbox-ticket", &ticket).shortened()),
        material: literal("Organic"),
        subtype: literal("Food, Food Waste and Beverages"),
        waste_code: Some(literal("20 01 08")),
        weight_kg: Grams(3_125_250),
        share_kg: None,
        country: literal("BR"),
        subdivision: Some(literal("BR-DF")),
        participants: [
            Party { id: id("generator"), role: PartyRole::Generator },
            Party { id: id("hauler"), role: PartyRole::Hauler },
            Party { id: id("processor"), role: PartyRole::Processor },
            Party { id: id("recycler"), role: PartyRole::Recycler },
        ]
        .into(),
        events: [
            event(
                Step::PickUp { vehicle: Some(literal("Truck")) },
                dropped_off_at.minus_ms(Timestamp::HOUR_MS),
                "generator",
            ),
            event(
                Step::Weighing { gross_kg: Grams(tare + 3_250_500), tare_kg: Grams(tare) },
                dropped_off_at,
                "recycler",
            ),
            event(Step::DropOff, dropped_off_at, "recycler"),
            event(Step::Sorting { deducted_kg: Grams(125_250) }, dropped_off_at, "processor"),
            event(Step::Recycling, recycled_at, "recycler"),
        ]
        .into(),
        transport_manifest: None,
        recycling_manifest: None,
        evidence: List::default(),
    }
}

/// The participant key of a [`seeded`] sandbox.
pub const SEEDED_PARTICIPANT_KEY: ParticipantKey = ParticipantKey([7; 32]);

/// A key that anyone can work out from its name. For tests and simulations, never for a network that others can reach.
pub fn seeded_key(name: &str) -> SecretKey {
    SecretKey::from_seed(&Hash::of("daucus/seeded-key", name).0)
}

/// A validator whose keys are the [`seeded_key`]s `consensus{number}` and `node{number}`.
pub fn seeded_validator(number: usize, chain: Option<&Hash>) -> Candidate {
    let consensus = seeded_key(&format!("consensus{number}"));
    let node = seeded_key(&format!("node{number}"));
    let name = literal(&format!("validator{number}"));
    let address = literal("127.0.0.1:1");
    let member = Member { name, consensus_key: consensus.public_key(), node_key: node.public_key(), address };
    Candidate::sign(member, chain, &consensus, &node).expect("a key in memory always signs")
}

/// A sandbox whose every key is a [`seeded_key`].
pub fn seeded(validators: usize, time: Timestamp) -> Founding {
    let validators = (0..validators).map(|number| seeded_validator(number, None)).collect();
    founding(time, validators, &SEEDED_PARTICIPANT_KEY, |name| seeded_key(name).public_key())
}
