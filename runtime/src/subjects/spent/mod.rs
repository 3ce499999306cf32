//! The source serials that can never be used again, which both a revocation and the bridge add to.

pub(crate) mod actions;
