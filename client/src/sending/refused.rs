//! A refusal, as an error.

use std::fmt::{self, Display};

use daucus_rpc::api::TxReceipt;
use daucus_runtime::chain::Failure;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::Hash;

/// A transaction whose action the ledger refused, or would.
#[derive(Debug, thiserror::Error)]
pub struct Refused {
    /// Which action, and why.
    pub failure: Box<Failure>,
    /// Absent if it was never sent.
    pub transaction: Option<Hash>,
    of_several: bool,
}

impl Refused {
    /// A refusal that was seen coming.
    pub(crate) fn foreseen(refusal: Refusal) -> Self {
        Self { failure: Box::new(Failure { action: None, refusal }), transaction: None, of_several: false }
    }

    /// For a refusal that would meet any of the actions, so that naming one would mislead.
    pub(super) fn of_all_alike(self) -> Self {
        Self { of_several: false, ..self }
    }
}

impl Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { action, refusal } = &*self.failure;
        action.iter().filter(|_| self.of_several).try_for_each(|index| write!(f, "action {index} "))?;
        write!(f, "refused (code {}): {refusal}", refusal.code())
    }
}

/// Turns a refusal in a receipt into an error.
pub(super) fn succeeded(receipt: TxReceipt, actions: usize, was_sent: bool) -> Result<TxReceipt, Refused> {
    let Some(failure) = receipt.receipt.failure else { return Ok(receipt) };
    Err(Refused {
        failure: Box::new(failure),
        transaction: was_sent.then_some(receipt.receipt.transaction),
        of_several: actions > 1,
    })
}
