//! The businesses that handle waste, and their accreditations. The chain knows each by a hash, never by name.

pub(crate) mod actions;
pub(crate) mod records;
