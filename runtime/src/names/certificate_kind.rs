//! The kinds of certificate.

use macro_rules_attribute::apply;

/// What a certificate attests. A MassID backs one of each kind at most.
#[apply(word)]
pub enum CertificateKind {
    /// Waste that was recycled, issued on a MassID.
    RecycledId = 1,
    /// Emissions that recycling avoided, issued on a MassID.
    GasId = 2,
    /// Carbon that an endorsed project removed, issued on an approved report.
    Removal = 3,
    /// Credits of another registry, which the bridge holds locked at their source.
    Bridged = 4,
    /// Credits of a linked network, which holds them in escrow.
    Mirror = 5,
}

impl CertificateKind {
    /// Its name as people write it, such as `RecycledID`.
    pub fn title(self) -> &'static str {
        match self {
            Self::RecycledId => "RecycledID",
            Self::GasId => "GasID",
            Self::Removal => "Removal",
            Self::Bridged => "Bridged",
            Self::Mirror => "Mirror",
        }
    }

    /// What to call the account that vouched for such a certificate.
    pub fn voucher(self) -> &'static str {
        match self {
            Self::Bridged => "Bridged by",
            Self::Mirror => "Vouched for at home by",
            _ => "Verifier",
        }
    }
}
