//! What an audit found, rule by rule.

use macro_rules_attribute::apply;

use crate::names::{CertificateId, MethodologyId};
use crate::subjects::methodology::records::Finding;
use crate::value::{Address, Amount, Name, Note, Timestamp};

/// What a verifier's audit of a MassID found, under one methodology version.
#[apply(data)]
pub struct Audit {
    /// The version whose rules were applied.
    pub methodology: MethodologyId,
    /// The account that sent the audit.
    pub verifier: Address,
    /// The time of the block in which it was judged.
    pub at: Timestamp,
    /// The revision of the MassID that was audited.
    pub revision: u64,
    /// One for each of the methodology's rules, in their order. If all pass and the batch yields nothing, one more, named
    /// `formula`, says so.
    pub results: Vec<RuleResult>,
    /// The credits that it is good for. Set only if every rule passed.
    pub quantity: Option<Amount>,
    /// The latest certificate issued on it.
    pub certificate: Option<CertificateId>,
}

impl Audit {
    /// Whether every rule passed.
    pub fn passed(&self) -> bool {
        self.quantity.is_some()
    }

    /// The results of the rules that failed or were rejected.
    pub fn failures(&self) -> impl Iterator<Item = &RuleResult> {
        self.results.iter().filter(|result| !result.verdict.is_pass())
    }
}

/// How one rule came out in an audit.
#[apply(data)]
pub struct RuleResult {
    /// The rule's name, such as `custody`.
    pub rule: Name,
    /// Whether it passed, and on whose word.
    pub verdict: Verdict,
}

/// How one rule of an audit came out, and who decided it.
#[apply(tagged)]
pub enum Verdict {
    /// Computed by every validator.
    Passed = 1,
    /// Computed by every validator, and not met. `finding` says why.
    Failed { finding: Finding } = 2,
    /// Decided by the verifier, from data that the chain does not have.
    Attested { reason: Option<Note> } = 3,
    /// The verifier ruled that an attested rule is not met.
    Rejected { reason: Option<Note> } = 4,
    /// The verifier ruled that a MassID which failed `unique` is another truck.
    Overridden { reason: Option<Note> } = 5,
}

impl Verdict {
    /// Whether it lets the audit pass: the rule was passed, attested or overridden.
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
    /// The name of an attested rule, or `unique`.
    pub rule: Name,
    /// True to affirm the rule, false to reject it. `unique` cannot be rejected.
    pub pass: bool,
    /// Needed to reject, to overturn a rejection, and to override `unique`.
    pub reason: Option<Note>,
}
