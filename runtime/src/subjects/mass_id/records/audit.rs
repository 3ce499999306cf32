//! What an audit found, rule by rule.

use macro_rules_attribute::apply;

use crate::names::{CertificateId, MethodologyId};
use crate::subjects::methodology::records::Finding;
use crate::value::{Address, Amount, Name, Note, Timestamp};

#[apply(data)]
pub struct Audit {
    pub methodology: MethodologyId,
    pub verifier: Address,
    pub at: Timestamp,
    /// The revision of the MassID that was audited.
    pub revision: u64,
    pub results: Vec<RuleResult>,
    /// The credits that it is good for. Set only if every rule passed.
    pub quantity: Option<Amount>,
    /// The latest certificate issued on it.
    pub certificate: Option<CertificateId>,
}

impl Audit {
    pub fn passed(&self) -> bool {
        self.quantity.is_some()
    }

    pub fn failures(&self) -> impl Iterator<Item = &RuleResult> {
        self.results.iter().filter(|result| !result.verdict.is_pass())
    }
}

#[apply(data)]
pub struct RuleResult {
    pub rule: Name,
    pub verdict: Verdict,
}

#[apply(tagged)]
pub enum Verdict {
    /// Computed by every validator.
    Passed = 1,
    Failed {
        finding: Finding,
    } = 2,
    /// Decided by the verifier, from data that the chain does not have.
    Attested {
        reason: Option<Note>,
    } = 3,
    Rejected {
        reason: Option<Note>,
    } = 4,
    /// The verifier ruled that a MassID which failed `unique` is another truck.
    Overridden {
        reason: Option<Note>,
    } = 5,
}

impl Verdict {
    pub fn is_pass(&self) -> bool {
        !matches!(self, Self::Failed { .. } | Self::Rejected { .. })
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (verb, reason) = match self {
            Self::Passed => return f.write_str("passed"),
            Self::Failed { finding } => return finding.fmt(f),
            Self::Attested { reason } => ("attested", reason),
            Self::Rejected { reason } => ("rejected", reason),
            Self::Overridden { reason } => ("overridden", reason),
        };
        write!(f, "{verb} by the verifier")?;
        reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
    }
}

/// The verifier's word on one rule.
#[apply(input)]
pub struct Decision {
    pub rule: Name,
    pub pass: bool,
    /// Needed to reject, to overturn a rejection, and to override `unique`.
    pub reason: Option<Note>,
}
