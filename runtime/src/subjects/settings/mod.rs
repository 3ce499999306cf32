//! What governance sets for the whole chain: its parameters, a pause, and the protocol in force.

pub(crate) mod actions;
pub(crate) mod records;
