//! How many credits a batch is good for.

use macro_rules_attribute::apply;

use super::Rows;
use crate::refusal::Refusal;
use crate::subjects::batch::records::Batch;
use crate::subjects::participant::records::{Baseline, RecyclerTerms};
use crate::value::{Amount, Name, Ratio, Reference};

/// How a methodology works out the credits of a batch that has passed.
#[apply(tagged)]
#[serde(deny_unknown_fields)]
pub enum Formula {
    /// One credit for a tonne of final weight.
    Weight = 1,
    /// The final weight, times the baseline's emissions less the recycler's own.
    AvoidedEmissions { factors: Rows<EmissionFactor> } = 2,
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
    /// Whether the formula has the figures that `batch` needs.
    pub(super) fn covers(&self, batch: &Batch) -> bool {
        match self {
            Self::Weight => true,
            Self::AvoidedEmissions { factors } => factors.iter().any(|factor| factor.applies_to(batch)),
        }
    }

    /// Rounds down. A millionth of a credit is a gram.
    pub(super) fn quantity(&self, batch: &Batch, recycler: Option<RecyclerTerms>) -> Result<Amount, Refusal> {
        let per_gram = match self {
            Self::Weight => Ratio::ONE,
            Self::AvoidedEmissions { factors } => {
                (factors.iter().find(|factor| factor.applies_to(batch)).zip(recycler))
                    .map_or(Ratio::ZERO, |(factor, terms)| factor.under(terms.baseline).beyond(terms.emissions))
            }
        };
        // The weights rule has a tolerance, which many small shares of one load could otherwise each collect.
        per_gram.of(batch.weight_kg.min(batch.unsorted_weight().unwrap_or_default()).0).map(Amount)
    }
}
