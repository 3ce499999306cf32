//! `offer`.

use daucus_node::clock;
use daucus_rpc::ClientError;
use daucus_rpc::api::{Availability, GetStatus, ListAvailability, ListOffers};
use daucus_runtime::offer::{CloseOffer, OfferId, OpenOffer, Resell};
use daucus_runtime::value::{Amount, Name, Symbol, Timestamp};

use super::credits::Credits;
use crate::app::App;
use crate::arguments;
use crate::printout::{Printout, cells, or_blank};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Offer the vault's stock of a symbol (operator)
    #[command(alias = "create")]
    Open {
        symbol: Symbol,
        /// USDC for one tonne
        #[arg(long, value_parser = arguments::amount)]
        price: Amount,
        /// Sell from this collection only
        #[arg(long)]
        collection: Option<Name>,
        /// Sell to this account only
        #[arg(long)]
        buyer: Option<String>,
        /// Sell no more tonnes than this
        #[arg(long, value_parser = arguments::amount)]
        limit: Option<Amount>,
        /// Its last day, or the time that it ends
        #[arg(long, value_parser = arguments::period_end)]
        until: Option<Timestamp>,
    },
    /// Offer credits of your own, which wait in escrow until they are sold
    #[command(alias = "resell")]
    Sell {
        #[command(flatten)]
        credits: Credits,
        /// USDC for one tonne
        #[arg(long, value_parser = arguments::amount)]
        price: Amount,
        /// Sell to this account only
        #[arg(long)]
        buyer: Option<String>,
        /// Its last day, or the time that it ends
        #[arg(long, value_parser = arguments::period_end)]
        until: Option<Timestamp>,
    },
    /// Close an offer, and give a reseller what is unsold (its seller; an operator, for the vault;
    /// anyone, once it has expired)
    #[command(alias = "cancel")]
    Close { offer: OfferId },
    /// List the open offers, with what each can really sell, or why it cannot
    List {
        symbol: Option<Symbol>,
        /// The closed, sold out and expired ones too
        #[arg(long)]
        all: bool,
    },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Open { symbol, price, collection, buyer, limit, until } => {
                signing
                    .send(
                        app,
                        OpenOffer {
                            symbol,
                            price,
                            collection,
                            buyer: app.optional_address(buyer)?,
                            limit,
                            expires_at: until,
                        },
                    )
                    .await
            }
            Self::Sell { credits, price, buyer, until } => {
                let buyer = app.optional_address(buyer)?;
                signing.send_once(app, Resell { credits: credits.portion()?, price, buyer, expires_at: until }).await
            }
            Self::Close { offer } => signing.send(app, CloseOffer { offer }).await,
            Self::List { symbol, all } => list(app, symbol, all).await,
        }
    }
}

async fn list(app: &App, symbol: Option<Symbol>, all: bool) -> anyhow::Result<Printout> {
    let now = app.client.call(&GetStatus {}).await?.time.max(clock::now());
    let mut offers = match app
        .client
        .list(ListAvailability { symbol: symbol.clone(), all: Some(all), ..Default::default() })
        .await
    {
        // A node of 0.1.0 has no such method, and knows only the terms.
        Err(ClientError::BadReply(_)) => {
            let terms = app.client.list(ListOffers { symbol: symbol.clone(), ..Default::default() }).await?;
            terms.into_iter().map(|offer| Availability::by_its_terms(offer, now)).collect()
        }
        listed => listed?,
    };
    offers.retain(|it| all || it.offer.is_open(now));
    offers.sort_by_key(|it| ((symbol.is_some() && !all).then_some(it.offer.price), it.offer.id));
    let header = ["id", "symbol", "seller", "price", "left", "on sale", "collection", "only for", "ends", "status"];
    Ok(Printout::list(&offers, header, |Availability { offer: it, status, available, or_more, .. }| {
        cells![
            it.id,
            it.symbol,
            app.with_names(it.seller),
            it.price,
            or_blank(it.remaining),
            format!("{available}{}", if *or_more { " or more" } else { "" }),
            or_blank(it.collection.as_ref()),
            app.with_names(or_blank(it.buyer)),
            or_blank(it.expires_at),
            status
        ]
    }))
}
