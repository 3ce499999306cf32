//! What an account, or a participant, is trusted to do.

use macro_rules_attribute::apply;

/// What governance has trusted an account to do.
#[apply(word)]
pub enum Role {
    /// Opens, freezes and unfreezes accounts, and registers participants.
    Registrar = 1,
    /// Submits batches, and extends and amends its own.
    Integrator = 2,
    /// Audits batches and approves projects' reports. It cannot also be an operator.
    Verifier = 3,
    /// Accredits facilities and endorses projects.
    Endorser = 4,
    /// Records MassIDs, issues their certificates, revokes, and manages the vault's offers and collections.
    Operator = 5,
    /// Credits deposits of USDC, and settles or returns withdrawals.
    Treasurer = 6,
    /// Brings in other registries' credits, reports spent serials, confirms retirements and sets labels.
    Bridge = 7,
    /// Can pause the registry until governance has had time to act.
    Pauser = 8,
}

/// The part that a participant plays in a batch's chain of custody.
#[apply(word)]
pub enum PartyRole {
    /// Produced the waste.
    Generator = 1,
    /// Looks after the bin that the waste was collected in.
    BinCustodian = 2,
    /// Carried the waste.
    Hauler = 3,
    /// Received and sorted the waste.
    Processor = 4,
    /// Recycled or composted the waste.
    Recycler = 5,
}
