//! What each block, transaction and event adds to the index.

use daucus_rpc::verify::CheckedBlock;
use daucus_runtime::certificate::Origin;
use daucus_runtime::credit::{Asset, Escrow, Holder, Place};
use daucus_runtime::event::Event;
use daucus_runtime::value::{Address, Amount, Timestamp};
use rusqlite::Connection;
use rusqlite::types::Value as Sql;
use serde_json::{Value, json};

/// Runs a statement, with each value bound as it is written in JSON.
macro_rules! run {
    ($db:expr, $statement:literal, $($value:expr),+ $(,)?) => {
        $db.prepare_cached($statement)?.execute([$(sql(json!($value))?),+])?
    };
}

fn sql(value: Value) -> anyhow::Result<Sql> {
    Ok(match value {
        Value::Null => Sql::Null,
        Value::Bool(flag) => Sql::Integer(flag.into()),
        Value::Number(number) => Sql::Integer(serde_json::from_value(number.into())?),
        Value::String(text) => Sql::Text(text),
        nested => Sql::Text(nested.to_string()),
    })
}

/// Returns how many events the block holds.
pub(super) fn add_block(db: &Connection, block: &CheckedBlock) -> anyhow::Result<usize> {
    let header = &block.header;
    let height = block.header.height;
    let time = block.header.time;
    run!(
        db,
        "INSERT INTO blocks VALUES (?, ?, ?, ?, ?)",
        height,
        time,
        header.hash(),
        header.state_root,
        header.proposer
    );
    for (position, receipt) in block.receipts.iter().enumerate() {
        let id = receipt.transaction;
        let sender = receipt.sender;
        let refusal = receipt.failure.as_ref().map(|it| &it.refusal);
        let reference = block.transactions.get(position).map(|transaction| &transaction.body.reference);
        let code = refusal.map(|refusal| refusal.code());
        run!(
            db,
            "INSERT INTO transactions VALUES (?, ?, ?, ?, ?, ?, ?)",
            height,
            position,
            id,
            sender,
            reference,
            code,
            refusal
        );
        for event in &receipt.events {
            let data = json!(event);
            run!(db, "INSERT INTO events VALUES (NULL, ?, ?, ?, ?)", height, position, data["type"], data);
            EventRows { db, id: db.last_insert_rowid(), time, sender }.add(event)?;
        }
    }
    Ok(block.receipts.iter().map(|receipt| receipt.events.len()).sum())
}

struct EventRows<'a> {
    db: &'a Connection,
    id: i64,
    time: Timestamp,
    sender: Option<Address>,
}

impl EventRows<'_> {
    #[rustfmt::skip]
    fn add(&self, event: &Event) -> anyhow::Result<()> {
        let &Self { db, id, time, sender } = self;
        match event {
            &Event::Moved { from, to, asset, amount } => self.add_movement(from, to, asset, amount)?,
            Event::AccountOpened { account, country, .. } => {
                run!(db, "INSERT INTO accounts (address, country) VALUES (?, ?)", account, country);
            }
            Event::AccountFrozen { account, .. } | Event::AccountUnfrozen { account } => {
                let frozen = matches!(event, Event::AccountFrozen { .. });
                run!(db, "UPDATE accounts SET frozen = ? WHERE address = ?", frozen, account);
            }
            Event::CountrySet { account, country } => {
                run!(db, "UPDATE accounts SET country = ? WHERE address = ?", country, account);
            }
            Event::SymbolSet { symbol: it } => {
                run!(db, "REPLACE INTO symbols VALUES (?, ?, ?)", it.symbol, it.benefit, it.benefit.unit());
            }
            Event::MassIdSubmitted { mass_id, subtype, weight_kg, country } => {
                run!(db, "INSERT INTO mass_ids VALUES (?, ?, ?, ?, ?, ?, NULL, NULL, NULL)",
                    mass_id, sender, time, subtype, weight_kg.0, country);
            }
            Event::MassIdAmended { mass_id, subtype, weight_kg, country, .. } => {
                run!(db, "UPDATE mass_ids SET subtype = ?, grams = ?, country = ? WHERE id = ?",
                    subtype, weight_kg.0, country, mass_id);
            }
            Event::MassIdAudited { mass_id, methodology, failed_rules } => {
                run!(db, "INSERT INTO audits VALUES (?, ?, ?, ?, ?, ?, ?)",
                    id, time, mass_id, methodology.to_string(), sender, failed_rules.is_empty(), failed_rules);
            }
            Event::MassIdRecorded { mass_id, number, document } => {
                run!(db, "UPDATE mass_ids SET number = ?, document = ? WHERE id = ?", number, document, mass_id);
            }
            Event::MassIdRevoked { mass_id, reason } => {
                run!(db, "UPDATE mass_ids SET revocation = ? WHERE id = ?", reason, mass_id);
            }
            Event::CertificateIssued { certificate, kind, symbol, vintage, country, amount, origin, document } => {
                let mass_id = if let Origin::MassId { mass_id, .. } = origin { Some(mass_id) } else { None };
                run!(db, "INSERT INTO certificates VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                    certificate, time, kind, symbol, vintage, country, amount.0, origin.standard(), mass_id, origin, document);
            }
            Event::MirrorGrew { certificate, amount } => {
                run!(db, "UPDATE certificates SET amount = amount + ? WHERE id = ?", amount.0, certificate);
            }
            Event::CertificateRevoked { certificate, reason, .. } => {
                run!(db, "UPDATE certificates SET revocation = ? WHERE id = ?", reason, certificate);
            }
            Event::Purchased { purchase, buyer, symbol, amount, cost, retirement, document } => {
                run!(db, "INSERT INTO purchases VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    purchase, time, buyer, symbol, amount.0, cost.0, retirement, document);
            }
            Event::RewardsFixed { purchase, allocations } => {
                for (position, it) in allocations.iter().enumerate() {
                    run!(db, "INSERT INTO rewards VALUES (?, ?, ?, ?, ?, NULL)",
                        purchase, position, it.role, it.payee, it.amount.0);
                }
            }
            Event::RewardForfeited { purchase, index, allocation, .. } => {
                run!(db, "UPDATE rewards SET amount = amount - ? WHERE purchase = ? AND position = ?", allocation.amount.0, purchase, index);
            }
            Event::RewardClaimed { purchase, index, account, .. } => {
                run!(db, "UPDATE rewards SET paid_to = ? WHERE purchase = ? AND position = ?", account, purchase, index);
            }
            Event::Retired { retirement, account, beneficiary, purpose, symbol, amount, lines, document } => {
                run!(db, "INSERT INTO retirements VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    retirement, time, account, beneficiary, purpose, symbol, amount.0, document);
                for it in lines {
                    run!(db, "INSERT INTO retirement_lines VALUES (?, ?, ?, ?, ?)",
                        retirement, it.certificate, it.amount.0, it.first_serial, it.last_serial);
                }
            }
            Event::OfferOpened { offer } if offer.seller != Holder::Vault => self.set_owner(offer.stock(), offer.seller)?,
            &Event::VestingCreated { vesting, funder, .. } => self.set_owner(Escrow::Vesting(vesting), funder)?,
            &Event::BundleCreated { bundle, owner, .. } | &Event::BundleTransferred { bundle, to: owner, .. } => {
                self.set_owner(Escrow::Bundle(bundle), owner)?;
            }
            Event::LoanRequested { loan } => self.set_owner(Escrow::Loan(loan.id), loan.borrower)?,
            _ => {}
        }
        Ok(())
    }

    fn set_owner(&self, escrow: impl Into<Holder>, owner: impl Into<Holder>) -> anyhow::Result<()> {
        run!(self.db, "REPLACE INTO escrows VALUES (?, ?)", escrow.into(), owner.into());
        Ok(())
    }

#[rustfmt::skip]
    fn add_movement(&self, from: Place, to: Place, asset: Asset, Amount(units): Amount) -> anyhow::Result<()> {
        let &Self { db, id, time, .. } = self;
        let certificate = asset.certificate();
        run!(db, "INSERT INTO movements VALUES (?, ?, ?, ?, ?, ?, ?)", id, time, from, to, asset, certificate, units);
        if let Some(holder) = from.holder() {
            run!(db, "UPDATE balances SET amount = amount - ? WHERE holder = ? AND asset = ?", units, holder, asset);
        }
        if let Some(holder) = to.holder() {
            run!(db, "INSERT INTO balances VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
                holder, asset, certificate, units);
        }
        Ok(())
    }
}
