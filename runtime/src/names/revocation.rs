//! The mark that a revoked record carries.

use macro_rules_attribute::apply;

use crate::value::{Note, Timestamp};

#[apply(data)]
pub struct Revocation {
    pub at: Timestamp,
    pub reason: Note,
}
