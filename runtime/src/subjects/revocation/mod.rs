//! Revocation, and making good what it leaves short.
//!
//! Revoking takes constant time: it marks the certificate, and its credits freeze wherever they are, because every
//! movement looks at that mark. It also lowers the backing of the symbol's few pools. Receipts and rewards already fixed
//! stand.

pub(crate) mod actions;
pub(crate) mod records;
