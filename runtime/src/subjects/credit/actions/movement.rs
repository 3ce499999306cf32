//! The one way that a balance changes. Freezes, revocation, country rules and vote locks are applied here and
//! nowhere else, so no action can forget them.

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::names::{Asset, Escrow, Holder, Place};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::bundle::records::Bundle;
use crate::subjects::certificate::records::Certificate;
use crate::subjects::credit::records::{Balance, CreditSymbol, Line, Shelf, Supply};
use crate::subjects::offer::records::Offer;
use crate::subjects::proposal::records::Voter;
use crate::subjects::usdc::records::{Treasury, Withdrawal};
use crate::subjects::vesting::records::Vesting;
use crate::value::{Address, Amount, Symbol};

impl Escrow {
    /// Absent for a purchase's rewards, which belong to many.
    pub(crate) fn owner(self, ledger: &Ledger) -> Outcome<Option<Address>> {
        Ok(match self {
            Self::Rewards(_) => None,
            Self::Withdrawal(id) => Some(ledger.load::<Withdrawal>(&id)?.account),
            Self::Offer(id) => ledger.load::<Offer>(&id)?.seller.account(),
            Self::Vesting(id) => Some(ledger.load::<Vesting>(&id)?.funder),
            Self::Bundle(id) => Some(ledger.load::<Bundle>(&id)?.owner),
        })
    }
}

/// An asset, with the record that the rules for it need. Each rule matches on this with no default, so a new asset does
/// not compile until every rule has said what it makes of it.
pub(super) enum Moving {
    Usdc,
    Gov,
    Credits(Box<Certificate>),
}

impl Moving {
    fn load(ledger: &Ledger, asset: Asset) -> Outcome<Self> {
        Ok(match asset {
            Asset::Usdc => Self::Usdc,
            Asset::Gov => Self::Gov,
            Asset::Credits(id) => Self::Credits(Box::new(ledger.load(&id)?)),
        })
    }

    fn symbol(&self) -> Symbol {
        match self {
            Self::Usdc => Symbol::usdc(),
            Self::Gov => Symbol::gov(),
            Self::Credits(certificate) => certificate.symbol.clone(),
        }
    }

    fn shelf(&self, holder: Holder) -> Option<Shelf> {
        match self {
            Self::Usdc | Self::Gov => None,
            Self::Credits(certificate) => Some(Shelf::of(certificate, holder)),
        }
    }
}

#[must_use]
pub(crate) struct Movement {
    from: Place,
    to: Place,
    asset: Asset,
    amount: Amount,
    is_exempt: bool,
}

impl Movement {
    pub fn new(from: impl Into<Place>, to: impl Into<Place>, asset: Asset, amount: Amount) -> Self {
        Self { from: from.into(), to: to.into(), asset, amount, is_exempt: false }
    }

    /// Returns what an escrow holds to the account that put it there. No rule stands in the way of that.
    pub fn refund(escrow: Escrow, funder: Address, asset: Asset, amount: Amount) -> Self {
        Self { is_exempt: true, ..Self::new(escrow, funder, asset, amount) }
    }

    /// Puts a mistake right, so no freeze or country rule stands in its way. It must not move revoked credits to a holder.
    pub fn by_ruling(self, is_ruling: bool) -> Self {
        Self { is_exempt: is_ruling, ..self }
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
        match moving {
            Moving::Usdc => self.count_usdc(ledger)?,
            // Genesis fixes how much there is.
            Moving::Gov => {}
            Moving::Credits(certificate) => self.count_credits(ledger, *certificate)?,
        }
        ledger.emit(Event::Moved { from, to, asset, amount })
    }

    /// Refuses a movement that a rule forbids.
    pub(super) fn check(&self, ledger: &Ledger) -> Outcome<Moving> {
        let moving = Moving::load(ledger, self.asset)?;
        if self.is_exempt {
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

        match &moving {
            // Money is never revoked, and may be held in any country.
            Moving::Usdc | Moving::Gov => {}
            Moving::Credits(certificate) => self.check_credits(ledger, certificate, receiver)?,
        }
        Ok(moving)
    }

    fn check_credits(&self, ledger: &Ledger, certificate: &Certificate, receiver: Option<Account>) -> Outcome {
        let may_move = certificate.revocation.is_none() || self.to == Place::Cancelled;
        require!(may_move, Refusal::CertificateRevoked { certificate: certificate.id });
        if let Some(Account { country, .. }) = receiver {
            let CreditSymbol { symbol, countries, .. } = ledger.load(&certificate.symbol)?;
            require!(countries.admits(country), Refusal::CountryBarred { symbol, country });
        }
        Ok(())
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

    fn count_credits(&self, ledger: &mut Ledger, mut certificate: Certificate) -> Outcome {
        let is_held = |place| matches!(place, Place::Held(Holder::Account(_) | Holder::Escrow(_)));
        if is_held(self.from) && is_held(self.to) {
            return Ok(());
        }
        Supply::update(ledger, &certificate, |totals| {
            let from = totals.at(self.from);
            *from = if self.from == Place::Issued { from.plus(self.amount)? } else { from.minus(self.amount)? };
            let to = totals.at(self.to);
            *to = to.plus(self.amount)?;
            Ok(())
        })?;
        let gone = match self.to {
            Place::Retired => &mut certificate.retired,
            Place::Cancelled => &mut certificate.cancelled,
            Place::Withdrawn => &mut certificate.withdrawn,
            Place::Held(_) | Place::Issued => return Ok(()),
        };
        *gone = gone.plus(self.amount)?;
        ledger.put(&certificate)
    }

    fn count_usdc(&self, ledger: &mut Ledger) -> Outcome {
        if self.from.holder().is_some() && self.to.holder().is_some() {
            return Ok(());
        }
        let mut treasury: Treasury = ledger.only()?;
        match (self.from, self.to) {
            (Place::Issued, _) => treasury.deposited = treasury.deposited.plus(self.amount)?,
            (_, Place::Issued) => treasury.deposited = treasury.deposited.minus(self.amount)?,
            _ => treasury.paid_out = treasury.paid_out.plus(self.amount)?,
        }
        ledger.put(&treasury)
    }
}

fn unfrozen(ledger: &Ledger, address: Address) -> Outcome<Account> {
    let account: Account = ledger.load(&address)?;
    require!(!account.frozen, Refusal::Frozen { account: address });
    Ok(account)
}
