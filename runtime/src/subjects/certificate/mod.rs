//! Certificates: where every credit comes from. Each rests on one origin, which backs no second one of its kind.

pub(crate) mod actions;
pub(crate) mod document;
pub(crate) mod promises;
pub(crate) mod records;
