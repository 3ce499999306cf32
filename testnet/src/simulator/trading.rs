//! A script that pools credits, trades their shares, and takes loans to each of their ends.

use daucus_genesis::sandbox::{SEEDED_PARTICIPANT_KEY, batch};
use daucus_runtime::action::Action;
use daucus_runtime::loan::{
    CancelLoan, ExtendLoan, FundLoan, LoanId, LoanTerms, RepayLoan, RequestLoan, SeizeCollateral,
};
use daucus_runtime::market::{AddLiquidity, BuyShares, RemoveLiquidity, SellShares};
use daucus_runtime::pool::{DepositToPool, RedeemShares};
use daucus_runtime::retirement::Dedication;
use daucus_runtime::value::{Amount, List, Timestamp};

use crate::actions::{buy, certification, credits, name, pool};

/// Who sends what, once there is a pool. It brings its own stock, from the batch of `ticket`.
pub fn trading(ticket: u64, now: Timestamp) -> Vec<(&'static str, Vec<Action>)> {
    let pool = pool();
    let some = Amount(100_000);
    let usdc = Amount::whole(50);
    let any = Amount::ZERO;
    let request = |term_ms| {
        let collateral = credits("C-BIOW", some);
        RequestLoan { collateral, terms: LoanTerms { principal: some, repayment: usdc, term_ms }, lender: None }.into()
    };
    let [repaid, seized, cancelled] = [1, 2, 3].map(LoanId);
    let retire = Some(Dedication::to(name("A beneficiary")));

    let mut steps = Vec::from(certification(batch(&SEEDED_PARTICIPANT_KEY, ticket, now.minus_ms(Timestamp::DAY_MS))));
    steps.extend([
        (
            "buyer",
            vec![
                buy(Amount::whole(2)),
                DepositToPool { pool, amount: Amount::whole(1), certificates: List::default() }.into(),
                AddLiquidity { pool, shares: Amount(500_000), min_cost: usdc, max_cost: usdc }.into(),
                request(Timestamp::DAY_MS),
                request(1),
                request(1),
            ],
        ),
        (
            "buyer2",
            vec![
                BuyShares { pool, shares: some, max_cost: usdc, retire }.into(),
                FundLoan { loan: repaid }.into(),
                FundLoan { loan: seized }.into(),
                ExtendLoan { loan: repaid, due_at: now.plus_ms(2 * Timestamp::DAY_MS) }.into(),
            ],
        ),
        (
            "buyer",
            vec![
                SellShares { pool, shares: some, min_proceeds: any }.into(),
                RemoveLiquidity { pool, liquidity: some, min_shares: any, min_proceeds: any }.into(),
                RedeemShares { pool, shares: some, min_amount: some, retire: None }.into(),
                RepayLoan { loan: repaid }.into(),
                CancelLoan { loan: cancelled }.into(),
            ],
        ),
        ("buyer2", vec![SeizeCollateral { loan: seized, to: None }.into()]),
    ]);
    steps
}
