//! What has replaced revoked credits that can no longer be swapped, since they are retired.

use macro_rules_attribute::apply;

use crate::names::{CertificateId, Table};
use crate::state::Record;
use crate::subjects::credit::records::Line;
use crate::subjects::retirement::records::RetiredLine;
use crate::value::Amount;

/// The good credits that were cancelled against a revoked certificate. They stand for its retired grams, from the first.
#[apply(data)]
pub struct Cover {
    /// The revoked certificate.
    pub certificate: CertificateId,
    /// In the order that they were cancelled.
    pub lines: Vec<Line>,
}

impl Record for Cover {
    const TABLE: Table = Table::Cover;
    type Key = CertificateId;

    fn key(&self) -> CertificateId {
        self.certificate
    }
}

impl Cover {
    /// The credits that stand for a receipt's line of this certificate. They may be fewer than it retired.
    pub fn of(&self, retired: &RetiredLine) -> Vec<Line> {
        let mut before = 0_u64;
        let part = |line: &Line| {
            let from = before.max(retired.first_serial.saturating_sub(1));
            before = before.saturating_add(line.amount.0);
            Line { amount: Amount(before.min(retired.last_serial).saturating_sub(from)), ..*line }
        };
        self.lines.iter().map(part).filter(|line| !line.amount.is_zero()).collect()
    }
}
