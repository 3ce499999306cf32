//! `registry_*` methods for pools, their markets, and loans.

use daucus_runtime::loan::{Loan, LoanId, LoanStatus};
use daucus_runtime::market::{Liquidity, Market, Side};
use daucus_runtime::pool::{Pool, PoolName, PoolStock};
use daucus_runtime::value::{Address, Amount, Symbol, Timestamp};

use super::Found;

listing! {
    /// Pools, by name.
    "registry_listPools" ListPools {
        /// Those that hold this kind of credit.
        symbol: Symbol,
    } -> Pool
}

listing! {
    /// The unrevoked credits that pools hold, added up by vintage and then by origin.
    "registry_listPoolStocks" ListPoolStocks {
        /// Those of this pool.
        pool: PoolName,
    } -> PoolStock
}

listing! {
    /// The markets that have been opened, by pool. `tx_simulate` gives the exact quote of any trade.
    "registry_listMarkets" ListMarkets {} -> Market
}

listing! {
    /// Accounts' parts of markets, less those that are empty.
    "registry_listLiquidity" ListLiquidity {
        /// Those of this pool's market.
        pool: PoolName,
        /// Those of this account.
        account: Address,
    } -> Liquidity
}

listing! {
    /// A market's swaps, oldest first.
    "registry_listSwaps" ListSwaps {
        /// Required.
        pool: PoolName,
    } -> Swap
}

method! {
    /// One loan, as it stands now.
    "registry_getLoan" GetLoan {
        /// The number that it got when it was requested.
        pub id: LoanId,
    } -> Found<LoanStanding>
}

listing! {
    /// Loans as they stand now, by number.
    "registry_listLoans" ListLoans {
        /// Those that this account asked for, funded, or is named to fund.
        party: Address,
        /// Those at this stage.
        status: LoanStatus,
    } -> LoanStanding
}

reply! {
    /// One purchase or sale of a pool's shares.
    pub struct Swap {
        /// Its block.
        pub height: u64,
        /// That block's time.
        pub at: Timestamp,
        /// Who traded.
        pub account: Address,
        /// Whether it bought or sold.
        pub side: Side,
        /// How many.
        pub shares: Amount,
        /// For how much, the fee included.
        pub usdc: Amount,
        /// The USDC for one share that it left the market at.
        pub price: Amount,
    }

    /// A loan, with what time and revocations have made of it.
    pub struct LoanStanding {
        /// Its record.
        #[serde(flatten)]
        pub loan: Loan,
        /// Set while it is funded. It counts every pause so far, and so moves on while one lasts.
        pub due_at: Option<Timestamp>,
        /// Whether that time has come, so that it can be seized and not repaid.
        pub overdue: bool,
        /// The years of the credits that are in its escrow.
        pub vintages: Vec<u16>,
        /// The tonnes of those that are revoked.
        pub revoked: Amount,
    }
}

impl LoanStanding {
    /// Its status in a word, which tells an overdue loan from one that is running.
    pub fn stage(&self) -> String {
        if self.overdue { "overdue".into() } else { self.loan.status.to_string() }
    }
}
