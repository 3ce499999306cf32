//! Trading with a market, and giving it something to trade.

mod liquidity;
mod swap;

pub use liquidity::{AddLiquidity, RemoveLiquidity};
pub use swap::{BuyShares, SellShares};
