//! What an account, or a participant, is trusted to do.

use macro_rules_attribute::apply;

/// What governance has trusted an account to do.
#[apply(word)]
pub enum Role {
    Registrar = 1,
    Integrator = 2,
    Verifier = 3,
    Endorser = 4,
    Operator = 5,
    Treasurer = 6,
    Bridge = 7,
    Pauser = 8,
}

#[apply(word)]
pub enum PartyRole {
    Generator = 1,
    BinCustodian = 2,
    Hauler = 3,
    Processor = 4,
    Recycler = 5,
}
