//! The credits that an account or an escrow holds.

use std::collections::BTreeMap;

use daucus_rpc::server::Trail;
use daucus_runtime::certificate::{Certificate, CertificateId};
use daucus_runtime::credit::{Balance, Escrow, Holder, Place};
use daucus_runtime::event::Event;
use daucus_runtime::state::{Index, Table};
use daucus_runtime::value::{Amount, Symbol};
use maud::{Markup, html};

use crate::finder::{Finder, WORK};
use crate::layout::{card, figure, row, table};
use crate::links::{Link, link};
use crate::lists::{FEW_ROWS, certificates, or_none, paged, part_of};
use crate::text::{amount, number, sum, time, unit};
use crate::{Rendered, Request, standing};

/// The tonnes of one symbol, by where they are.
#[derive(Default)]
struct Places {
    free: Amount,
    offered: Amount,
    vesting: Amount,
    bundled: Amount,
    pledged: Amount,
    revoked: Amount,
}

impl Places {
    fn usable(&self) -> Amount {
        sum([self.free, self.offered, self.vesting, self.bundled, self.pledged])
    }
}

/// All of a holder's credits, with those in an account's escrows, as `daucus report holdings` counts them.
pub struct Holdings {
    symbols: BTreeMap<Symbol, Places>,
    is_whole: bool,
}

impl Holdings {
    pub fn of(request: &Request, owner: Holder) -> Rendered<Self> {
        let is_spent = request.allow(3 * WORK);
        let escrows = owner.account().into_iter().flat_map(|it| request.state().scan(&Index::EscrowsByOwner.span(&it)));
        let escrows = escrows.map(|entry| Escrow::of_record(request.state(), &entry?.1).map(Holder::from));
        let mut holdings = Self { symbols: BTreeMap::new(), is_whole: true };
        for holder in [Ok(owner)].into_iter().chain(escrows) {
            for found in request.state().records::<Balance>(&Table::Balance.span(&holder?)) {
                if is_spent() {
                    return Ok(Self { is_whole: false, ..holdings });
                }
                holdings.add(request, found?.1)?;
            }
        }
        Ok(holdings)
    }

    fn add(&mut self, request: &Request, Balance { holder, asset, amount, shelf }: Balance) -> Rendered<()> {
        let Some(id) = asset.certificate().filter(|_| !amount.is_zero()) else { return Ok(()) };
        let symbol = match shelf {
            Some(shelf) => shelf.symbol,
            None => request.expect::<Certificate>(&id)?.symbol,
        };
        let places = self.symbols.entry(symbol).or_default();
        let place = match holder {
            _ if request.is_revoked(id)? => &mut places.revoked,
            Holder::Escrow(Escrow::Offer(_)) => &mut places.offered,
            Holder::Escrow(Escrow::Vesting(_)) => &mut places.vesting,
            Holder::Escrow(Escrow::Bundle(_)) => &mut places.bundled,
            Holder::Escrow(Escrow::Loan(_)) => &mut places.pledged,
            _ => &mut places.free,
        };
        *place = sum([*place, amount]);
        Ok(())
    }

    /// Headline figures, which follow `first`.
    pub fn figures(&self, request: &Request, first: &Markup) -> Rendered<Markup> {
        Ok(html! {
            .figures {
                (first)
                @for (symbol, it) in &self.symbols {
                    @if !it.usable().is_zero() { (figure(symbol.as_str(), it.usable(), unit(request, symbol)?)) }
                    @if !it.revoked.is_zero() { (figure(symbol.as_str(), it.revoked, "revoked, and cannot be used")) }
                }
            }
            @if !self.is_whole {
                p.alert { "There are too many holdings to add up here, so these totals are short. " code { "daucus report holdings" } " adds up all." }
            }
        })
    }

    /// Where the totals are, if any part of them is in an escrow.
    pub fn breakdown(&self) -> Option<Markup> {
        let rows = self.symbols.iter().map(|(symbol, it)| {
            row![
                symbol,
                number(it.free),
                number(it.offered),
                number(it.vesting),
                number(it.bundled),
                number(it.pledged),
                number(it.usable())
            ]
        });
        let header = ["Credit", "#Tonnes free", "#In offers", "#In vestings", "#In bundles", "#In loans", "#In all"];
        self.symbols.values().any(|it| it.free != it.usable()).then(|| table(header, rows))
    }
}

/// A holder's own credits, certificate by certificate.
pub fn list(request: &Request, holder: Holder) -> Rendered<Markup> {
    let finder = Finder::<Balance>::new(request, Index::HoldingsByAge.span(&holder));
    let rows =
        |held: &[Balance]| draw(request, held.iter().filter_map(|it| Some((it.asset.certificate()?, it.amount))));
    Ok(or_none(paged(request, ("holdings", FEW_ROWS), &finder, rows)?))
}

pub fn draw(request: &Request, lines: impl Iterator<Item = (CertificateId, Amount)>) -> Rendered<Markup> {
    let rows = lines.map(|(id, amount)| {
        let it: Certificate = request.expect(&id)?;
        let origin = certificates::origin(request, &it)?;
        Ok(row![link(id), it.symbol, it.vintage, origin, number(amount), standing::of_certificate(&it)])
    });
    Ok(table(["Certificate", "Credit", "Vintage", "Origin", "#Tonnes", "Status"], rows.collect::<Rendered<Vec<_>>>()?))
}

/// A card of what left an escrow in the transaction that closed it. There is none while it is open.
pub fn at_closing(request: &Request, title: &str, escrow: Escrow) -> Rendered<Option<Markup>> {
    let Some((at, receipt)) = request.latest(Trail::Closing(escrow))? else { return Ok(None) };
    let left = receipt.events.iter().filter_map(|event| match *event {
        Event::Moved { from, asset, amount, .. } if from == Place::Held(escrow.into()) => {
            Some((asset.certificate()?, amount))
        }
        _ => None,
    });
    let left: Vec<_> = left.collect();
    let (shown, rest) = part_of(request, "holdings", &left, FEW_ROWS)?;
    let body = html! {
        p.muted { (amount(sum(left.iter().map(|(_, amount)| *amount)), "t")) ", on " (time(at)) ", in " (Link::transaction(receipt.transaction)) }
        (draw(request, shown.iter().copied())?) (rest)
    };
    Ok(Some(card(title, body)))
}
