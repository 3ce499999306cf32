//! The bridge: credits of Verra and Gold Standard, which a bridge account holds locked at their source.
//!
//! A source serial is **live** in one certificate, **out** once it has been sent back, or **spent** once the source has
//! retired or cancelled it. Only unknown and out serials can come in, and until out serials have been delivered, only to
//! the account that sent them. Ranges are compared as numbers, never as text, so no respelling of a serial gets it in twice.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
