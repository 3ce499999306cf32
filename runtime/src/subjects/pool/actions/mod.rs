//! Making a pool, putting credits in, and taking them out.

mod deposit;
mod governing;
mod redemption;

pub use deposit::{DepositToPool, TopUpPool};
pub use redemption::RedeemShares;
