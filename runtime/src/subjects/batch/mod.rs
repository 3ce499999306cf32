//! What an integrator states about a batch of waste. Methodologies judge it, and MassIDs keep it.

pub(crate) mod records;
