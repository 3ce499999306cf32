//! Retiring credits.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome};
use crate::names::{Asset, Escrow, Holder, LinkName, Place, PurchaseId, RetirementId, Series};
use crate::subjects::account::records::Account;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{Certificates, Line};
use crate::subjects::packet::records::{HomeLines, LinkedReceipt, Packet, PacketBody, PacketStatus};
use crate::subjects::retirement::document;
use crate::subjects::retirement::records::{Dedication, RetiredLine, Retirement};
use crate::value::{Address, Amount, DocumentCid, Period, Symbol};

impl Retirement {
    pub(crate) fn next_id(ledger: &mut Ledger) -> Outcome<RetirementId> {
        ledger.next_number(Series::Retirement).map(RetirementId)
    }

    /// Retires `lines` of what `account` holds, apart from any purchase.
    pub(crate) fn of(
        ledger: &mut Ledger,
        account: Address,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
    ) -> Outcome<RetirementId> {
        let id = Self::next_id(ledger)?;
        Self::make(ledger, id, account, symbol, lines, dedication, None).map(|()| id)
    }

    /// Burns `lines` of what `account` holds, and writes the receipt. For mirrors it also asks their home to retire them.
    pub(crate) fn make(
        ledger: &mut Ledger,
        id: RetirementId,
        account: Address,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
        purchase: Option<PurchaseId>,
    ) -> Outcome {
        let receipt = Self { purchase, ..Self::blank(ledger, id, account, symbol, dedication) };
        receipt.write(ledger, account.into(), lines)?.tell_home(ledger)
    }

    /// Retires what a link's escrow holds for mirrors that have been retired.
    pub(crate) fn from_afar(
        ledger: &mut Ledger,
        link: LinkName,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
    ) -> Outcome<Self> {
        let id = Self::next_id(ledger)?;
        Self::blank(ledger, id, Self::FROM_AFAR, symbol, dedication).write(ledger, Escrow::Link(link).into(), lines)
    }

    fn blank(ledger: &Ledger, id: RetirementId, account: Address, symbol: &Symbol, dedication: &Dedication) -> Self {
        Self {
            id,
            account,
            at: ledger.now,
            symbol: symbol.clone(),
            amount: Amount::ZERO,
            lines: Vec::new(),
            dedication: dedication.clone(),
            purchase: None,
            document: DocumentCid::UNRENDERED,
        }
    }

    fn write(mut self, ledger: &mut Ledger, from: Holder, lines: &[Line]) -> Outcome<Self> {
        self.dedication.period.iter().try_for_each(Period::check)?;
        self.amount = Amount::total(lines.iter().map(|line| line.amount))?;
        self.lines = lines.iter().map(|line| burn(ledger, from, *line)).collect::<Outcome<_>>()?;
        self.document = DocumentCid::of(&document::of_retirement(ledger, &self)?);
        ledger.put(&self)?;

        let Self { id: retirement, account, symbol, amount, lines, dedication, document, .. } = self.clone();
        let Dedication { beneficiary, purpose, .. } = dedication;
        ledger.emit(Event::Retired { retirement, account, beneficiary, purpose, symbol, amount, lines, document })?;
        Ok(self)
    }

    /// Does nothing unless it is of mirrors. It waits out a frozen link, since the packet has no deadline.
    fn tell_home(self, ledger: &mut Ledger) -> Outcome {
        let link = LinkName::mirrored_as(&self.symbol).filter(|_| ledger.rules.credits_cross_links);
        let Some((link, symbol)) = link.and_then(|link| Some((link, link.home_of(&self.symbol)?))) else {
            return Ok(());
        };
        // A purchase can take one certificate from two offers, and a packet names each once.
        let mut at_home = BTreeMap::<_, Amount>::new();
        for &RetiredLine { certificate, amount, .. } in &self.lines {
            if let Origin::Mirror { home, .. } = ledger.load_shared::<Certificate>(&certificate)?.origin {
                let sum = at_home.entry(home).or_default();
                *sum = sum.plus(amount)?;
            }
        }
        if at_home.is_empty() {
            return Ok(());
        }
        let mut lines = HomeLines::default();
        at_home.into_iter().try_for_each(|(certificate, amount)| lines.push(Line { certificate, amount }))?;
        let Self { id: retirement, account: sender, dedication, .. } = self;
        Packet::post(ledger, link, PacketBody::Retire { sender, retirement, dedication, symbol, lines }, None)?;
        let status = PacketStatus::Pending;
        ledger.put(&LinkedReceipt { retirement, link, is_home: false, status, counterpart: None, lines: Vec::new() })
    }
}

/// Only a link's escrow is burnt from directly, and nothing stands in the way of that.
fn burn(ledger: &mut Ledger, from: Holder, Line { certificate, amount }: Line) -> Outcome<RetiredLine> {
    let used = ledger.load::<Certificate>(&certificate)?.retired;
    let burning = Movement::new(from, Place::Retired, Asset::Credits(certificate), amount);
    burning.by_ruling(from.account().is_none()).make(ledger)?;
    Ok(RetiredLine { certificate, amount, first_serial: used.0 + 1, last_serial: used.plus(amount)?.0 })
}

/// Uses up some of the sender's credits for a beneficiary, and writes a receipt. It cannot be undone.
#[apply(input)]
pub struct Retire {
    /// The kind of credit to retire.
    pub symbol: Symbol,
    /// In tonnes, from the sender's balance.
    pub amount: Amount,
    /// The certificates to take from, in order. With none, the oldest go first.
    #[serde(default)]
    pub certificates: Certificates,
    /// For whom and for what, as the receipt will say.
    pub dedication: Dedication,
}

impl Retire {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let selection = Selection { holder: sender.address.into(), symbol: &self.symbol, amount: self.amount };
        let lines = selection.take(ledger, &self.certificates)?;
        Retirement::of(ledger, sender.address, &self.symbol, &lines, &self.dedication).map(drop)
    }
}

impl Escrow {
    /// Retires some of what it holds. The receipt is its owner's, since no other account has signed for it.
    pub(crate) fn retire(
        self,
        ledger: &mut Ledger,
        owner: Address,
        symbol: &Symbol,
        lines: &[Line],
        dedication: &Dedication,
    ) -> Outcome<RetirementId> {
        for line in lines.iter() {
            self.give_back_line(ledger, owner, *line)?;
        }
        Retirement::of(ledger, owner, symbol, lines, dedication)
    }
}
