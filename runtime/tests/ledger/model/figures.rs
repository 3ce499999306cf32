//! What is compared with the model after each transaction, under the names that `model/Traces/Json.lean` gives.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use daucus_genesis::sandbox;
use daucus_runtime::certificate::Certificate;
use daucus_runtime::credit::{Asset, Balance};
use daucus_runtime::event::Event;
use daucus_runtime::link::{Acknowledgement, Arrival, Bounce, Packet, PacketStatus};
use daucus_runtime::loan::Loan;
use daucus_runtime::market::{Liquidity, Market};
use daucus_runtime::offer::Offer;
use daucus_runtime::pool::Pool;
use daucus_runtime::retirement::Retirement;
use daucus_runtime::reward::Payee;
use daucus_runtime::state::{Record, State};
use daucus_runtime::usdc::{Treasury, Withdrawal};
use daucus_runtime::value::Timestamp;

use crate::registry::*;

/// What is zero is left out.
pub type Figures = BTreeMap<String, u64>;

/// The sandbox's names, by address and by participant id.
static NAMES: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    sandbox::accounts()
        .flat_map(|name| [(address(name).to_string(), name), (participant(name).to_string(), name)])
        .collect()
});

pub fn payee_name(payee: Payee) -> &'static str {
    NAMES[&payee.to_string()]
}

fn named(holder: impl ToString) -> String {
    let text = holder.to_string();
    NAMES.get(&text).map_or(text, |name| format!("@{name}"))
}

fn bounce_name(why: Bounce) -> String {
    let name = format!("{why:?}");
    name[..1].to_lowercase() + &name[1..]
}

fn all<R: Record>(r: &Registry) -> impl Iterator<Item = R> {
    (&r.state as &dyn State).all().map(Result::unwrap)
}

pub fn figures(r: &Registry) -> Figures {
    let mut figures = Figures::new();
    let mut note = |name: String, amount: u64| {
        assert!(amount == 0 || figures.insert(name.clone(), amount).is_none(), "{name} stands twice");
    };
    for Balance { holder, asset, amount, .. } in all(r).filter(|balance: &Balance| balance.asset != Asset::Gov) {
        note(format!("{} holds {asset}", named(holder)), amount.0);
    }
    for Certificate { id, amount, retired, cancelled, withdrawn, shortfall, revocation, .. } in all(r) {
        note(format!("issued {id}"), amount.0);
        note(format!("retired {id}"), retired.0);
        note(format!("cancelled {id}"), cancelled.0);
        note(format!("withdrawn {id}"), withdrawn.0);
        note(format!("shortfall {id}"), shortfall.0);
        note(format!("revoked {id}"), revocation.is_some().into());
    }
    for line in all(r).flat_map(|retirement: Retirement| retirement.lines) {
        note(format!("serials of {} from {}", line.certificate, line.first_serial), line.last_serial);
    }
    for Treasury { deposited, paid_out, .. } in all(r) {
        note("deposited".into(), deposited.0);
        note("paid out".into(), paid_out.0);
    }
    for event in r.history.iter().flat_map(|made| &made.1.events) {
        let Event::RewardsFixed { purchase, allocations } = event else { continue };
        for allocation in allocations {
            note(format!("purchase {purchase} owes {}", named(allocation.payee)), allocation.amount.0);
        }
    }
    for Pool { backing, shares, .. } in all(r) {
        note("backing".into(), backing.0);
        note("shares".into(), shares.0);
    }
    for Market { liquidity, .. } in all(r) {
        note("liquidity".into(), liquidity.0);
    }
    for Liquidity { account, amount, .. } in all(r) {
        note(format!("liquidity of {}", named(account)), amount.0);
    }
    let link = r.link();
    note("escrowed".into(), link.escrowed.0);
    note("mirrored".into(), link.mirrored.0);
    note("packets".into(), link.sent);
    let model_ms = |time: Option<Timestamp>| time.map_or(0, |time| time.ms_since(super::moment(0)));
    for Loan { id, status, deadline, .. } in all(r) {
        note(format!("loan {id} {status}"), 1);
        note(format!("loan {id} due"), model_ms(deadline.map(|deadline| deadline.at)));
    }
    for Offer { id, closed, remaining, .. } in all(r) {
        note(format!("offer {id} open"), (!closed).into());
        note(format!("offer {id} remaining"), remaining.unwrap_or_default().0);
    }
    for Withdrawal { id, status, .. } in all(r) {
        note(format!("withdrawal {id} open"), status.is_open().into());
    }
    for Packet { sequence, status, deadline, payload, .. } in all(r) {
        note(format!("packet {sequence} due"), model_ms(deadline));
        for line in payload.lines() {
            note(format!("packet {sequence} has {}", line.certificate), line.amount.0);
        }
        let fate = match status {
            PacketStatus::Delivered => "delivered".into(),
            PacketStatus::Bounced { why } => bounce_name(why),
            PacketStatus::TimedOut => "timedOut".into(),
            _ => continue,
        };
        note(format!("packet {sequence} {fate}"), 1);
    }
    for Arrival { sequence, acknowledgement, .. } in all(r) {
        let fate =
            if let Acknowledgement::Bounced { why } = acknowledgement { bounce_name(why) } else { "delivered".into() };
        note(format!("arrival {sequence} {fate}"), 1);
    }
    figures
}
