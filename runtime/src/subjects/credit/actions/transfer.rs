//! What a holder can do with a balance, short of retiring it.

use macro_rules_attribute::apply;

use super::{Movement, Selection};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Place};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::credit::records::Certificates;
use crate::subjects::pool::records::Pool;
use crate::value::{Address, Amount, Note, Symbol};

/// Sends credits, a pool's shares, USDC or GOV to another account. Here and in every action, empty `certificates` mean
/// the oldest.
#[apply(input)]
pub struct Transfer {
    /// An account other than the sender's. It must exist, and not be frozen.
    pub to: Address,
    /// A credit's symbol, a pool's name, `USDC` or `GOV`.
    pub symbol: Symbol,
    /// In tonnes for credits; otherwise in shares, USDC or GOV.
    pub amount: Amount,
    /// The certificates to take from, in order. It must be empty for all but credits.
    #[serde(default)]
    pub certificates: Certificates,
}

impl Transfer {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        require!(self.to != sender.address, Refusal::SentToSelf);
        let from = sender.address;
        let amount = self.amount.in_range()?;
        let asset = match self.symbol.as_str() {
            "USDC" => Asset::Usdc,
            "GOV" => Asset::Gov,
            _ if Pool::named(ledger, &self.symbol)?.is_some() => Asset::Shares((&self.symbol).into()),
            _ => {
                let lines =
                    Selection { holder: from.into(), symbol: &self.symbol, amount }.take(ledger, &self.certificates)?;
                return Movement::make_all(ledger, from, self.to, &lines);
            }
        };
        require!(self.certificates.is_empty(), Flaw::NotACredit);
        Movement::new(from, self.to, asset, amount).make(ledger)
    }
}

/// Destroys credits without claiming their benefit. Revoked credits can be cancelled by naming their certificate.
#[apply(input)]
pub struct CancelCredits {
    /// The kind of credit to destroy. USDC and GOV cannot be cancelled.
    pub symbol: Symbol,
    /// In tonnes, from the sender's balance.
    pub amount: Amount,
    /// The certificates to take from, in order. With none, the oldest go first.
    #[serde(default)]
    pub certificates: Certificates,
    /// Why they are cancelled. Everyone can read it.
    pub reason: Note,
}

impl CancelCredits {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let account = sender.address;
        let symbol = &self.symbol;
        let amount = self.amount;
        let lines = Selection { holder: account.into(), symbol, amount }.take(ledger, &self.certificates)?;

        Movement::make_all(ledger, account, Place::Cancelled, &lines)?;
        ledger.emit(Event::CreditsCancelled { account, symbol: symbol.clone(), amount, reason: self.reason.clone() })
    }
}
