//! How many credits a batch is good for.

use macro_rules_attribute::apply;

use super::Rows;
use super::rows::is_among;
use crate::refusal::Refusal;
use crate::subjects::batch::records::Batch;
use crate::subjects::participant::records::{Analysis, Baseline, RecyclerTerms};
use crate::value::{Amount, Name, Ratio, Reference, Timestamp};

/// How a methodology works out the credits of a batch that has passed.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Formula {
    /// One credit for a tonne of final weight.
    Weight = 1,
    /// The final weight, times the baseline's emissions less the recycler's own.
    AvoidedEmissions { factors: Rows<EmissionFactor> } = 2,
    /// As `avoided_emissions`. Waste that has no factor may take one from an analysis of its carbon.
    AvoidedEmissionsOrAnalysis { factors: Rows<EmissionFactor>, analysed: CarbonModel } = 3,
}

/// How an emission factor follows from the carbon that an analysis found in a generator's waste.
#[apply(input)]
pub struct CarbonModel {
    /// The subtypes that it holds for, whatever the case of their ASCII letters.
    pub subtypes: Rows<Name>,
    /// An analysis holds for a batch that begins up to this many days after it.
    pub valid_days: u32,
    /// In a landfill that burns off its methane.
    pub landfill_with_flaring: CarbonLine,
    /// In a landfill that lets its methane escape.
    pub landfill_without_flaring: CarbonLine,
    /// Left in an open dump.
    pub open_dump: CarbonLine,
}

/// Tonnes CO2e for a tonne of waste: its carbon fraction times `slope`, less `offset`.
#[apply(input)]
#[derive(Copy)]
pub struct CarbonLine {
    /// Tonnes CO2e for a tonne of degradable carbon.
    pub slope: Ratio,
    /// What composting a tonne emits itself.
    pub offset: Ratio,
}

impl CarbonModel {
    fn applies_to(&self, batch: &Batch, analysis: &Analysis) -> bool {
        let lapses_at = analysis.at.plus_ms(u64::from(self.valid_days) * Timestamp::DAY_MS);
        is_among(&batch.subtype, &self.subtypes) && batch.events.first().is_some_and(|first| first.at <= lapses_at)
    }

    fn factor(&self, batch: &Batch, analysis: &Analysis) -> EmissionFactor {
        // A fraction is at most the whole, so the product fits.
        let on =
            |line: CarbonLine| Ratio(analysis.carbon_fraction.of(line.slope.0).unwrap_or_default()).beyond(line.offset);
        EmissionFactor {
            subtype: batch.subtype.clone(),
            waste_code: batch.waste_code.clone(),
            landfill_with_flaring: on(self.landfill_with_flaring),
            landfill_without_flaring: on(self.landfill_without_flaring),
            open_dump: on(self.open_dump),
        }
    }
}

/// Tonnes CO2e that a tonne of one kind of waste would have emitted, under each baseline.
#[apply(input)]
pub struct EmissionFactor {
    /// The subtype that it holds for, whatever the case of its ASCII letters.
    pub subtype: Name,
    /// Absent if the factor holds for every code of the subtype.
    pub waste_code: Option<Reference>,
    /// In a landfill that burns off its methane.
    pub landfill_with_flaring: Ratio,
    /// In a landfill that lets its methane escape.
    pub landfill_without_flaring: Ratio,
    /// Left in an open dump.
    pub open_dump: Ratio,
}

impl EmissionFactor {
    fn applies_to(&self, batch: &Batch) -> bool {
        self.subtype.eq_ignore_ascii_case(&batch.subtype)
            && (self.waste_code.is_none() || self.waste_code == batch.waste_code)
    }

    fn under(&self, baseline: Baseline) -> Ratio {
        match baseline {
            Baseline::LandfillWithFlaring => self.landfill_with_flaring,
            Baseline::LandfillWithoutFlaring => self.landfill_without_flaring,
            Baseline::OpenDump => self.open_dump,
        }
    }
}

impl Formula {
    /// The factor of the batch's subtype and waste code or, failing that, the one that its generator's analysis gives.
    fn factor(&self, batch: &Batch, analysis: Option<&Analysis>) -> Option<EmissionFactor> {
        let listed = |factors: &[EmissionFactor]| factors.iter().find(|factor| factor.applies_to(batch)).cloned();
        match self {
            Self::Weight => None,
            Self::AvoidedEmissions { factors } => listed(factors),
            Self::AvoidedEmissionsOrAnalysis { factors, analysed } => listed(factors).or_else(|| {
                analysis.filter(|found| analysed.applies_to(batch, found)).map(|found| analysed.factor(batch, found))
            }),
        }
    }

    /// Whether the formula has the figures that `batch` needs.
    pub(super) fn covers(&self, batch: &Batch, analysis: Option<&Analysis>) -> bool {
        *self == Self::Weight || self.factor(batch, analysis).is_some()
    }

    /// Rounds down. A millionth of a credit is a gram.
    pub(super) fn quantity(
        &self,
        batch: &Batch,
        recycler: Option<RecyclerTerms>,
        analysis: Option<&Analysis>,
    ) -> Result<Amount, Refusal> {
        let per_gram = match (self.factor(batch, analysis), recycler) {
            _ if *self == Self::Weight => Ratio::ONE,
            (Some(factor), Some(terms)) => factor.under(terms.baseline).beyond(terms.emissions),
            _ => Ratio::ZERO,
        };
        // The weights rule has a tolerance, which many small shares of one load could otherwise each collect.
        per_gram.of(batch.weight_kg.min(batch.unsorted_weight().unwrap_or_default()).0).map(Amount)
    }
}
