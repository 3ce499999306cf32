//! The two BOLD methodologies for composted organic waste, built from `presets/bold.toml`.

use daucus_runtime::certificate::CertificateKind;
use daucus_runtime::credit::Benefit;
use daucus_runtime::founding::FoundingSymbol;
use daucus_runtime::mass_id::PartyRole;
use daucus_runtime::mass_id::PartyRole::{Generator, Processor, Recycler};
use daucus_runtime::methodology::{
    CarbonModel, EmissionFactor, Formula, Methodology, MethodologyId, Payload, RewardTable, Rows, Rule, Split,
    SubtypeCodes, SubtypeSplit, VehiclePayload,
};
use daucus_runtime::participant::ParticipantId;
use daucus_runtime::value::{Amount, BadValue, Grams, Name, Ratio};
use serde::Deserialize;

/// The participants that every BOLD sale pays, besides those who handled the waste.
#[derive(Clone, Copy, Debug)]
pub struct Stewards {
    /// Paid for having written the methodology.
    pub author: ParticipantId,
    /// Paid for having turned the methodology into software.
    pub developer: ParticipantId,
    /// Gets its own share and whatever nobody else does, including what rounding leaves.
    pub network: ParticipantId,
    /// The community pool, which gets half the share of each generator that is not registered as small.
    pub pool: ParticipantId,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figures {
    material: Name,
    haulerless_vehicles: Rows<Name>,
    weight_tolerance_kg: Grams,
    composting_hours: (u32, u32),
    attested: Vec<Name>,
    split: Split,
    by_subtype: Rows<SubtypeSplit>,
    subtypes: Vec<SubtypeCodes>,
    factors: Rows<EmissionFactor>,
    limits: Limits,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Limits {
    annual_tonnes: Amount,
    capacity_margin: Ratio,
    ceiling_margin: Ratio,
    other_vehicle: Payload,
    vehicles: Rows<VehiclePayload>,
    analysed: CarbonModel,
}

/// The first protocol that reads what [`with_limits`] adds.
pub(crate) const PROTOCOL_OF_LIMITS: u32 = 2;

const RECYCLING: &str = "bold-recycling";
const CARBON: &str = "bold-carbon";

/// The first versions of `bold-recycling` and `bold-carbon`, which every protocol reads, each with its symbol.
pub fn presets(stewards: Stewards) -> [(FoundingSymbol, Methodology); 2] {
    build(stewards).expect("the presets are compiled in, and tested")
}

/// The next version of a BOLD methodology, which holds weights to what could be true and needs protocol 2. It keeps the
/// payees and all else. `None` for any other methodology, and for one that has such limits already.
pub fn with_limits(earlier: &Methodology) -> Result<Option<Methodology>, BadValue> {
    let has_limits = earlier.rules.iter().any(|rule| matches!(rule, Rule::Payload { .. }));
    if has_limits || ![RECYCLING, CARBON].contains(&&*earlier.id.name) {
        return Ok(None);
    }
    let limits = Figures::read()?.limits;
    let mut next = earlier.clone();
    next.id.version = earlier.id.version.saturating_add(1);
    let mut added = vec![
        Rule::Payload { vehicles: limits.vehicles, otherwise: limits.other_vehicle },
        Rule::Capacity { margin: limits.capacity_margin },
        Rule::Ceiling { margin: limits.ceiling_margin },
        Rule::AccreditedThen { roles: [PartyRole::Processor, PartyRole::Recycler].into() },
    ];
    if let Formula::AvoidedEmissions { factors } = &earlier.formula {
        added.push(Rule::AnnualLimit { most: limits.annual_tonnes });
        next.formula = Formula::AvoidedEmissionsOrAnalysis { factors: factors.clone(), analysed: limits.analysed };
    }
    let (attested, computed): (Vec<_>, Vec<_>) =
        earlier.rules.iter().cloned().partition(|rule| matches!(rule, Rule::Attested { .. }));
    next.rules = [computed, added, attested].concat().try_into()?;
    Ok(Some(next))
}

/// The words that the BOLD methodologies know for a batch's `material`, its `subtype` and its `vehicle`.
pub fn words() -> Result<[(&'static str, Vec<Name>); 3], BadValue> {
    let Figures { material, subtypes, limits, .. } = Figures::read()?;
    Ok([
        ("material", vec![material]),
        ("subtype", subtypes.into_iter().map(|row| row.subtype).collect()),
        ("vehicle", limits.vehicles.iter().map(|row| row.vehicle.clone()).collect()),
    ])
}

fn build(stewards: Stewards) -> Result<[(FoundingSymbol, Methodology); 2], BadValue> {
    let figures = Figures::read()?;
    let Stewards { author, developer, network, pool } = stewards;
    let preset = |name: &str, symbol: &str, benefit, kind, formula| {
        let methodology = Methodology {
            id: MethodologyId { name: name.parse()?, version: 1 },
            symbol: symbol.parse()?,
            kind,
            collides_with: Rows::default(),
            rules: figures.rules()?.try_into()?,
            formula,
            rewards: RewardTable {
                split: figures.split,
                by_subtype: figures.by_subtype.clone(),
                author,
                developer,
                network,
                pool,
            },
        };
        Ok::<_, BadValue>((FoundingSymbol { symbol: symbol.parse()?, benefit, floor_price: Amount::ZERO }, methodology))
    };
    let avoided = Formula::AvoidedEmissions { factors: figures.factors.clone() };
    Ok([
        preset(RECYCLING, "C-BIOW", Benefit::Recycling, CertificateKind::RecycledId, Formula::Weight)?,
        preset(CARBON, "C-CARB.CH4", Benefit::Reduction, CertificateKind::GasId, avoided)?,
    ])
}

impl Figures {
    fn read() -> Result<Self, BadValue> {
        toml::from_str(include_str!("../presets/bold.toml")).map_err(BadValue::new)
    }

    fn rules(&self) -> Result<Vec<Rule>, BadValue> {
        let names = |rows: &[SubtypeCodes]| rows.iter().map(|row| row.subtype.clone()).collect::<Vec<_>>().try_into();
        let (exempt, coded): (Vec<_>, Vec<_>) = self.subtypes.iter().cloned().partition(|row| row.codes.is_empty());
        let computed = [
            Rule::Material { material: self.material.clone(), subtypes: names(&self.subtypes)? },
            Rule::WasteCode { codes: coded.try_into()?, exempt_subtypes: names(&exempt)? },
            Rule::Participants {
                exactly_one: [Processor, Recycler].into(),
                at_most_one: [Generator].into(),
                haulerless_vehicles: self.haulerless_vehicles.clone(),
            },
            Rule::Custody,
            Rule::Weights { tolerance_kg: self.weight_tolerance_kg },
            Rule::CompostingTime { min_hours: self.composting_hours.0, max_hours: self.composting_hours.1 },
            Rule::ProjectPeriod { years_back: 1 },
            Rule::Accreditation { roles: [Processor, Recycler].into() },
            Rule::Unique,
        ];
        Ok(computed.into_iter().chain(self.attested.iter().cloned().map(|name| Rule::Attested { name })).collect())
    }
}
