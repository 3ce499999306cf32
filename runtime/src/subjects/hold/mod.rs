//! Keeping credits off sale during an inquiry.
//!
//! A hold marks no certificate. The vault reads the holds in force when it sells, and passes over what they touch.

pub(crate) mod actions;
pub(crate) mod records;
