//! Markets: each pool's shares against USDC, at the price that keeps the product of the two reserves from falling.
//!
//! All rounding is against the caller, and nothing can be given to the reserves, so no sequence of trades gains.

pub(crate) mod actions;
pub(crate) mod promises;
pub(crate) mod records;
