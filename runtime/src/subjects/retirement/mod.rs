//! Retirements: credits used up for a beneficiary. The receipt can never be moved or changed.

pub(crate) mod actions;
pub(crate) mod document;
pub(crate) mod promises;
pub(crate) mod records;
