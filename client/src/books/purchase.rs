//! The statement of one purchase, for its buyer.

use anyhow::Context;
use daucus_rpc::Client;
use daucus_rpc::api::{GetTrace, Subject, Trace};
use daucus_runtime::credit::Holder;
use daucus_runtime::purchase::{Purchase, PurchaseId};
use daucus_runtime::value::Amount;
use serde::Serialize;

use super::sales::buyer_name;
use crate::NameList;
use crate::reports::{Listing, Paper};
use crate::words::{cells, or_blank};

/// What was bought, from whom and at what price.
#[derive(Serialize)]
#[non_exhaustive]
pub struct PurchaseStatement {
    /// Its receipt.
    pub purchase: Purchase,
    #[serde(skip)]
    trace: Trace,
}

impl PurchaseStatement {
    /// On the node's word.
    pub async fn fetch(client: &Client, id: PurchaseId) -> anyhow::Result<Self> {
        let mut trace = client.call(&GetTrace { subject: Subject::Purchase(id) }).await?;
        Ok(Self { purchase: trace.purchase.take().context("the node's trace holds no purchase")?, trace })
    }

    /// Laid out for people.
    pub fn paper(&self, names: &NameList) -> Paper {
        let it = &self.purchase;
        let seller = |seller: Holder| seller.account().map_or("the registry".into(), |account| names.account(&account));
        let fills = it.fills.iter().map(|fill| {
            let tonnes = Amount(fill.lines.iter().map(|line| line.amount.0).sum());
            cells![fill.offer, seller(fill.seller), tonnes, fill.price, fill.cost]
        });
        let lines = it.fills.iter().flat_map(|fill| fill.lines.iter().map(move |line| (fill, line))).filter_map(
            |(fill, line)| {
                let certificate = self.trace.certificate(line.certificate)?;
                let status = if certificate.revocation.is_some() { "REVOKED" } else { "valid" };
                let ticket = or_blank(self.trace.ticket_of(certificate));
                Some(cells![
                    certificate.id,
                    certificate.vintage,
                    line.amount,
                    fill.price,
                    certificate.origin.standard(),
                    ticket,
                    status
                ])
            },
        );
        Paper {
            title: "Purchase statement".into(),
            subtitle: format!("No. {}", it.id),
            facts: vec![
                ("Buyer", buyer_name(&it.buyer, names)),
                ("Bought at", it.at.to_string()),
                ("Credits", format!("{} tonnes of {}", it.amount, it.symbol)),
                ("Paid", format!("{} USDC", it.cost)),
                ("Retired at once, on receipt", or_blank(it.retirement)),
                ("Document", it.document.to_string()),
                ("As of", format!("block {}", self.trace.height)),
            ],
            summary: vec![Listing::of("Offers", ["offer", "seller", "tonnes", "price", "usdc"], fills)],
            annex: vec![Listing::of(
                "Annex: each certificate",
                ["certificate", "vintage", "tonnes", "price", "standard", "ticket", "status"],
                lines,
            )],
        }
    }
}
