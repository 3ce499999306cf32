//! The one way that a balance changes. Freezes, revocation, country rules and vote locks are applied here and
//! nowhere else, so no action can forget them.

use std::rc::Rc;

use super::totals::Flow;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Escrow, Holder, Place};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::bundle::records::Bundle;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::records::{Balance, CreditSymbol, Line, Shelf};
use crate::subjects::loan::records::Loan;
use crate::subjects::offer::records::Offer;
use crate::subjects::pool::records::Pool;
use crate::subjects::proposal::records::Voter;
use crate::subjects::usdc::records::Withdrawal;
use crate::subjects::vesting::records::Vesting;
use crate::value::{Address, Amount, Symbol};

impl Escrow {
    /// Absent for one that belongs to many.
    pub(crate) fn owner(self, ledger: &Ledger) -> Outcome<Option<Address>> {
        Ok(match self {
            Self::Rewards(_) | Self::Pool(_) | Self::Market(_) | Self::Link(_) => None,
            Self::Withdrawal(id) => Some(ledger.load::<Withdrawal>(&id)?.account),
            Self::Offer(id) => ledger.load::<Offer>(&id)?.seller.account(),
            Self::Vesting(id) => Some(ledger.load::<Vesting>(&id)?.funder),
            Self::Bundle(id) => Some(ledger.load::<Bundle>(&id)?.owner),
            Self::Loan(id) => Some(ledger.load::<Loan>(&id)?.borrower),
            Self::Repayment(id) => ledger.load::<Loan>(&id)?.lender,
        })
    }
}

/// An asset, with the record that the rules for it need. Each rule matches on this with no default, so a new asset does
/// not compile until every rule has said what it makes of it.
pub(super) enum Moving {
    Usdc,
    Gov,
    Credits(Box<Certificate>),
    Shares(Rc<Pool>),
}

impl Moving {
    fn load(ledger: &Ledger, asset: Asset) -> Outcome<Self> {
        Ok(match asset {
            Asset::Usdc => Self::Usdc,
            Asset::Gov => Self::Gov,
            Asset::Credits(id) => Self::Credits(Box::new(ledger.load(&id)?)),
            Asset::Shares(name) => Self::Shares(ledger.load_shared(&name)?),
        })
    }

    fn symbol(&self) -> Symbol {
        match self {
            Self::Usdc => Symbol::usdc(),
            Self::Gov => Symbol::gov(),
            Self::Credits(certificate) => certificate.symbol.clone(),
            Self::Shares(pool) => pool.terms.name.symbol(),
        }
    }

    fn shelf(&self, holder: Holder) -> Option<Shelf> {
        match self {
            Self::Usdc | Self::Gov | Self::Shares(_) => None,
            Self::Credits(certificate) => Some(Shelf::of(certificate, holder)),
        }
    }
}

/// The rules that a movement heeds.
#[derive(Clone, Copy, PartialEq)]
enum Heeds {
    Every,
    Freezes,
    None,
}

#[must_use]
pub(crate) struct Movement {
    from: Place,
    to: Place,
    asset: Asset,
    amount: Amount,
    heeds: Heeds,
}

impl Movement {
    pub fn new(from: impl Into<Place>, to: impl Into<Place>, asset: Asset, amount: Amount) -> Self {
        Self { from: from.into(), to: to.into(), asset, amount, heeds: Heeds::Every }
    }

    /// Returns what an escrow holds to the account that put it there. No rule stands in the way of that.
    pub fn refund(escrow: Escrow, funder: Address, asset: Asset, amount: Amount) -> Self {
        Self { heeds: Heeds::None, ..Self::new(escrow, funder, asset, amount) }
    }

    /// Puts a mistake right, so no freeze or country rule stands in its way. It must not move revoked credits to a holder.
    pub fn by_ruling(self, is_ruling: bool) -> Self {
        if is_ruling { Self { heeds: Heeds::None, ..self } } else { self }
    }

    /// If these are revoked credits, hands them and the claim to their cover to whoever bears that loss, unless a freeze
    /// stops it. Any others heed every rule.
    pub fn even_if_revoked(self, ledger: &Ledger) -> Outcome<Self> {
        let is_revoked = matches!(Moving::load(ledger, self.asset)?, Moving::Credits(it) if it.revocation.is_some());
        Ok(if is_revoked { Self { heeds: Heeds::Freezes, ..self } } else { self })
    }

    pub fn make_all(ledger: &mut Ledger, from: impl Into<Place>, to: impl Into<Place>, lines: &[Line]) -> Outcome {
        let from = from.into();
        let to = to.into();
        lines
            .iter()
            .try_for_each(|line| Self::new(from, to, Asset::Credits(line.certificate), line.amount).make(ledger))
    }

    pub fn make(self, ledger: &mut Ledger) -> Outcome {
        let Self { from, to, asset, amount, .. } = self;
        if amount.is_zero() {
            return Ok(());
        }
        require!(from != to, Refusal::SentToSelf);
        let moving = self.check(ledger)?;

        if let Some(holder) = from.holder() {
            self.debit(ledger, holder, &moving)?;
        }
        if let Some(holder) = to.holder() {
            let held = Balance::of(ledger, holder, asset)?;
            ledger.put(&Balance { amount: held.amount.plus(amount)?, shelf: moving.shelf(holder), ..held })?;
        }
        let flow = Flow { from, to, amount };
        match moving {
            Moving::Usdc => flow.count_usdc(ledger)?,
            // Genesis fixes how much there is.
            Moving::Gov => {}
            Moving::Credits(certificate) => {
                flow.count_backing(ledger, &certificate)?;
                flow.count_linked(ledger, &certificate)?;
                flow.count_credits(ledger, *certificate)?;
            }
            Moving::Shares(pool) => flow.count_shares(ledger, &pool)?,
        }
        ledger.emit(Event::Moved { from, to, asset, amount })
    }

    /// Refuses a movement that a rule forbids.
    pub(super) fn check(&self, ledger: &Ledger) -> Outcome<Moving> {
        let moving = Moving::load(ledger, self.asset)?;
        if self.heeds == Heeds::None {
            return Ok(moving);
        }
        let owner = match self.from {
            Place::Held(Holder::Escrow(escrow)) => escrow.owner(ledger)?,
            other => other.account(),
        };
        if let Some(owner) = owner {
            unfrozen(ledger, owner)?;
        }
        let receiver = self.to.account().map(|address| unfrozen(ledger, address)).transpose()?;

        if self.heeds == Heeds::Freezes {
            return Ok(moving);
        }
        match &moving {
            // Money is never revoked, and may be held in any country.
            Moving::Usdc | Moving::Gov => {}
            Moving::Credits(certificate) => {
                let may_move = certificate.revocation.is_none() || self.to == Place::Cancelled;
                require!(may_move, Refusal::CertificateRevoked { certificate: certificate.id });
                receiver.iter().try_for_each(|receiver| receiver.must_be_admitted(ledger, &certificate.symbol))?;
            }
            // A revocation lowers what each share is worth, and leaves them all free to move.
            Moving::Shares(pool) => {
                receiver.iter().try_for_each(|receiver| receiver.must_be_admitted(ledger, &pool.terms.symbol))?;
            }
        }
        Ok(moving)
    }

    fn debit(&self, ledger: &mut Ledger, holder: Holder, moving: &Moving) -> Outcome {
        let held = Balance::of(ledger, holder, self.asset)?;
        let available = held.amount;
        let needed = self.amount;
        require!(needed <= available, Refusal::Insufficient { symbol: moving.symbol(), available, needed });
        let left = available.beyond(needed);
        if let (Moving::Gov, Holder::Account(account)) = (moving, holder) {
            let locked = Voter::locked(ledger, account)?;
            require!(left >= locked, Refusal::LockedByVotes { locked });
        }
        ledger.put(&Balance { amount: left, ..held })
    }
}

impl Account {
    /// Refuses an account whose country may not receive a kind of credit, or shares in a pool of it.
    pub(crate) fn must_be_admitted(&self, ledger: &Ledger, symbol: &Symbol) -> Outcome {
        let country = self.country;
        let is_admitted = ledger.load_shared::<CreditSymbol>(symbol)?.countries.admits(country);
        require!(is_admitted, Refusal::CountryBarred { symbol: symbol.clone(), country });
        Ok(())
    }
}

fn unfrozen(ledger: &Ledger, address: Address) -> Outcome<Account> {
    let account: Account = ledger.load(&address)?;
    require!(!account.frozen, Refusal::Frozen { account: address });
    Ok(account)
}
