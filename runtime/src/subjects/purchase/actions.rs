//! Buying credits.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{Asset, Escrow, Holder, OfferId, PurchaseId, Series};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::Line;
use crate::subjects::offer::records::Offer;
use crate::subjects::purchase::document;
use crate::subjects::purchase::records::{Fill, Purchase};
use crate::subjects::retirement::records::{Dedication, Retirement};
use crate::subjects::reward::records::Rewards;
use crate::value::{Address, Amount, DocumentCid, List, Symbol};

impl Purchase {
    /// Has the buffer pay for the vault's credits that cover a shortfall, so that those who did their work are paid too.
    pub(crate) fn for_cover(ledger: &mut Ledger, symbol: Symbol, lines: Vec<Line>, price: Amount) -> Outcome {
        let amount = Amount::total(lines.iter().map(|line| line.amount))?;
        let cost = amount.cost_at(price)?;
        let fill = Fill { offer: OfferId(0), seller: Holder::Vault, price, cost, lines };
        let id = PurchaseId(ledger.next_number(Series::Purchase)?);
        Movement::new(Holder::Buffer, Escrow::Rewards(id), Asset::Usdc, cost).make(ledger)?;
        if !cost.is_zero() {
            Rewards::fix(ledger, id, &[&fill])?;
        }
        let document = DocumentCid::UNRENDERED;
        let buyer = Self::FOR_COVER;
        Self { id, buyer, at: ledger.now, symbol, amount, cost, fills: vec![fill], retirement: None, document }
            .file(ledger)
    }

    /// Gives it its document, and stores it.
    fn file(&mut self, ledger: &mut Ledger) -> Outcome {
        self.document = DocumentCid::of(&document::of_purchase(ledger, self)?);
        ledger.put(self)?;
        let &mut Self { id, buyer, amount, cost, retirement, document, .. } = self;
        ledger.emit(Event::Purchased {
            purchase: id,
            buyer,
            symbol: self.symbol.clone(),
            amount,
            cost,
            retirement,
            document,
        })
    }

    /// The first `amount` of what was bought.
    fn first_lines(&self, amount: Amount) -> Outcome<Vec<Line>> {
        let symbol = self.symbol.clone();
        let available = self.amount;
        require!(amount.in_range()? <= available, Refusal::Insufficient { symbol, available, needed: amount });
        let lines = self.lines().scan(amount, |wanted, line| {
            let amount = line.amount.min(*wanted);
            *wanted = wanted.beyond(amount);
            (!amount.is_zero()).then_some(Line { amount, ..line })
        });
        Ok(lines.collect())
    }
}

/// What to buy from one offer.
#[apply(input)]
#[derive(Copy)]
pub struct Order {
    /// An open offer that is not reserved for another buyer.
    pub offer: OfferId,
    /// In tonnes. It is filled in full, or the purchase is refused.
    pub amount: Amount,
}

/// Asks for credits to be retired as they are bought, in the order that they are bought.
#[apply(input)]
pub struct RetireOnPurchase {
    /// Absent to retire all that is bought.
    pub amount: Option<Amount>,
    /// For whom and for what, as the receipt will say.
    pub dedication: Dedication,
}

/// Buys credits of one symbol from one offer or several. A `retire` with no `amount` retires them all.
#[apply(input)]
pub struct Buy {
    /// At least one, and no offer twice. They are filled in order.
    pub orders: List<Order, { limits::OFFERS_PER_PURCHASE }>,
    /// The most USDC that the sender will pay for them all.
    pub max_cost: Amount,
    /// Absent to keep all that is bought.
    pub retire: Option<RetireOnPurchase>,
}

impl Buy {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let buyer = sender.address;
        let max_cost = self.max_cost.in_range()?;
        let symbol = ledger.load::<Offer>(&self.orders.first().ok_or(Refusal::from(Flaw::EmptyList))?.offer)?.symbol;
        require!(!self.orders.repeats(|order| order.offer), Flaw::Repeats);
        let fills = self.orders.iter().map(|order| order.fill(ledger, buyer, &symbol)).collect::<Outcome<Vec<_>>>()?;
        let amount = Amount::total(self.orders.iter().map(|order| order.amount))?;
        let cost = Amount::total(fills.iter().map(|fill| fill.cost))?;
        require!(cost <= max_cost, Refusal::CostTooHigh { cost, max_cost });

        let id = PurchaseId(ledger.next_number(Series::Purchase)?);
        pay(ledger, id, buyer, &fills)?;

        let retirement = self.retire.as_ref().map(|_| Retirement::next_id(ledger)).transpose()?;
        let at = ledger.now;
        let document = DocumentCid::UNRENDERED;
        let mut purchase = Purchase { id, buyer, at, symbol, amount, cost, fills, retirement, document };
        purchase.file(ledger)?;

        let Some((retire, retirement)) = self.retire.as_ref().zip(retirement) else { return Ok(()) };
        let lines = purchase.first_lines(retire.amount.unwrap_or(amount))?;
        Retirement::make(ledger, retirement, buyer, &purchase.symbol, &lines, &retire.dedication, Some(id))
    }
}

/// Resellers are paid at once. What the vault sold is paid into escrow, and split into rewards.
fn pay(ledger: &mut Ledger, id: PurchaseId, buyer: Address, fills: &[Fill]) -> Outcome {
    let (of_vault, resold): (Vec<_>, Vec<_>) = fills.iter().partition(|fill| fill.seller == Holder::Vault);
    let rewards = Amount::total(of_vault.iter().map(|fill| fill.cost))?;
    Movement::new(buyer, Escrow::Rewards(id), Asset::Usdc, rewards).make(ledger)?;
    for fill in resold.iter() {
        Movement::new(buyer, fill.seller, Asset::Usdc, fill.cost).make(ledger)?;
    }
    if of_vault.is_empty() { Ok(()) } else { Rewards::fix(ledger, id, &of_vault) }
}

impl Order {
    /// Hands the credits over. Each order moves its own before the next one looks at the stock.
    fn fill(&self, ledger: &mut Ledger, buyer: Address, symbol: &Symbol) -> Outcome<Fill> {
        let mut offer: Offer = ledger.load(&self.offer)?;
        require!(offer.symbol == *symbol, Refusal::WrongSymbol { expected: symbol.clone(), found: offer.symbol });
        let lines = offer.fill(ledger, buyer, self.amount.in_range()?)?;

        Ok(Fill {
            offer: offer.id,
            seller: offer.seller,
            price: offer.price,
            cost: self.amount.cost_at(offer.price)?,
            lines,
        })
    }
}
