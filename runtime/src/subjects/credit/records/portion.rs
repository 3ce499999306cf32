//! Ways to name some credits.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::CertificateId;
use crate::value::{Amount, List, Symbol};

/// Some of the sender's credits of one symbol.
#[apply(input)]
pub struct Portion {
    /// The kind of credit. It cannot be USDC or GOV.
    pub symbol: Symbol,
    /// In tonnes.
    pub amount: Amount,
    /// The certificates to take from, in order. With none, the oldest go first.
    #[serde(default)]
    pub certificates: Certificates,
}

/// The certificates to take credits from, in order. With none, the oldest vintage goes first, then the lowest number.
pub type Certificates = List<CertificateId, { limits::CERTIFICATES_PER_TRANSACTION }>;

/// Some of one certificate's credits.
#[apply(data)]
#[derive(Copy)]
pub struct Line {
    /// The certificate that they were issued on.
    pub certificate: CertificateId,
    /// In tonnes.
    pub amount: Amount,
}
