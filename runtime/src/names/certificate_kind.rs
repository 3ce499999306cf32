//! The kinds of certificate.

use macro_rules_attribute::apply;

#[apply(word)]
pub enum CertificateKind {
    RecycledId = 1,
    GasId = 2,
    Removal = 3,
    Bridged = 4,
}

impl CertificateKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::RecycledId => "RecycledID",
            Self::GasId => "GasID",
            Self::Removal => "Removal",
            Self::Bridged => "Bridged",
        }
    }

    /// What to call the account that vouched for such a certificate.
    pub fn voucher(self) -> &'static str {
        if self == Self::Bridged { "Bridged by" } else { "Verifier" }
    }
}
