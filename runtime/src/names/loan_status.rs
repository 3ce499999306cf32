//! The stages of a loan.

use macro_rules_attribute::apply;

/// How far a loan has come.
#[apply(word)]
pub enum LoanStatus {
    /// Its collateral is in escrow, and it waits for a lender.
    Requested = 1,
    /// The borrower has the principal. It stays so after it falls due, until it is seized.
    Funded = 2,
    /// The borrower has paid, and has the collateral back.
    Repaid = 3,
    /// It fell due, and the lender took the collateral.
    Seized = 4,
    /// The borrower took the collateral back before anyone lent.
    Cancelled = 5,
}
