//! Who makes blocks. A change to the set takes effect at the next height.

pub(crate) mod actions;
pub(crate) mod records;
