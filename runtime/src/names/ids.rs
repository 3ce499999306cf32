//! The ids of records, and the series that number them.

use std::fmt;

use macro_rules_attribute::apply;

use crate::value::{KeyPart, Name};

hex_bytes!(
    /// A hash that came with the data, or a keyed hash of a name or tax number that the client made.
    ParticipantId,
    32,
    "a participant id of 64 hexadecimal digits"
);

serial_id!(
    /// The number of a request to pay USDC out, counted from 1.
    WithdrawalId
);
serial_id!(
    /// The number of a certificate, counted from 1 across all kinds and symbols.
    CertificateId
);
serial_id!(
    /// The number of a removal project, counted from 1 in order of endorsement.
    ProjectId
);
serial_id!(
    /// The number of an approved report, counted from 1 across all projects.
    ReportId
);
serial_id!(
    /// The number of a retirement's receipt, counted from 1.
    RetirementId
);
serial_id!(
    /// The number of an offer, counted from 1 across the vault's and resellers'.
    OfferId
);
serial_id!(
    /// The number of a purchase's receipt, and of its rewards, counted from 1.
    PurchaseId
);
serial_id!(
    /// The number of a vesting, and of its escrow, counted from 1.
    VestingId
);
serial_id!(
    /// The number of a mandate to retire another's credits, counted from 1.
    MandateId
);
serial_id!(
    /// The number of a bundle, and of its escrow, counted from 1.
    BundleId
);
serial_id!(
    /// The number of a commitment to reserves, counted from 1 across all custodians.
    ReservesId
);
serial_id!(
    /// The number of a loan, and of its escrows, counted from 1.
    LoanId
);

/// Things that the chain numbers from 1.
#[apply(word)]
pub enum Series {
    /// MassIDs, in the order that they were submitted.
    Submission = 1,
    /// MassIDs, in the order that the operator recorded them.
    RecordedMassId = 2,
    /// Certificates of every kind and symbol.
    Certificate = 3,
    /// The vault's offers and resellers' alike.
    Offer = 4,
    /// The receipts of purchases.
    Purchase = 5,
    /// The receipts of retirements.
    Retirement = 6,
    /// Requests to pay USDC out.
    Withdrawal = 7,
    /// Endorsed removal projects.
    Project = 8,
    /// The approved reports of all projects.
    Report = 9,
    /// Proposals put to governance.
    Proposal = 10,
    /// Credits set aside for release in tranches.
    Vesting = 11,
    /// Permissions to retire another account's credits.
    Mandate = 12,
    /// Credits packed to change hands as one.
    Bundle = 13,
    /// Custodians' commitments to their clients' balances.
    Reserves = 14,
    /// Ranges of serials sent back to another registry.
    Outbound = 15,
    /// Requests to borrow against credits.
    Loan = 16,
}

serial_id!(
    /// The number of a proposal to governance, counted from 1.
    ProposalId
);

/// One version of a methodology, shown as `bold-carbon@1`.
#[apply(input)]
pub struct MethodologyId {
    /// What all its versions share, such as `bold-carbon`.
    pub name: Name,
    /// Tells apart the methodologies of one name, each of which never changes.
    pub version: u32,
}

impl MethodologyId {
    /// Whether `text` is its name, alone or with its version.
    pub fn goes_by(&self, text: &str) -> bool {
        *self.name == *text || self.to_string() == text
    }
}

impl fmt::Display for MethodologyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.name, self.version)
    }
}

impl KeyPart for MethodologyId {
    fn write_key(&self, key: &mut Vec<u8>) {
        (&self.name, self.version).write_key(key);
    }
}

serial_id!(
    /// The number of a range sent back to another registry, counted from 1.
    OutboundId
);
