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

serial_id!(WithdrawalId);
serial_id!(CertificateId);
serial_id!(ProjectId);
serial_id!(ReportId);
serial_id!(RetirementId);
serial_id!(OfferId);
serial_id!(PurchaseId);
serial_id!(VestingId);
serial_id!(MandateId);
serial_id!(BundleId);
serial_id!(ReservesId);

/// Things that the chain numbers from 1.
#[apply(word)]
pub enum Series {
    Submission = 1,
    RecordedMassId = 2,
    Certificate = 3,
    Offer = 4,
    Purchase = 5,
    Retirement = 6,
    Withdrawal = 7,
    Project = 8,
    Report = 9,
    Proposal = 10,
    Vesting = 11,
    Mandate = 12,
    Bundle = 13,
    Reserves = 14,
    Outbound = 15,
}

serial_id!(ProposalId);

#[apply(input)]
pub struct MethodologyId {
    pub name: Name,
    pub version: u32,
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

serial_id!(OutboundId);
