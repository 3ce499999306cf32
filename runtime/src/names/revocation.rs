//! The mark that a revoked record carries.

use macro_rules_attribute::apply;

use crate::value::{Note, Timestamp};

/// When and why a MassID, a certificate or a project was revoked. It is never undone.
#[apply(data)]
pub struct Revocation {
    /// The time of the block that revoked it.
    pub at: Timestamp,
    /// As the revoker gave it, or as the chain wrote it for serials spent at their source.
    pub reason: Note,
}
