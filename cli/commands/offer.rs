//! `offer`.

use daucus_node::clock;
use daucus_rpc::api::{GetStatus, ListOffers};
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
    /// List the open offers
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
            Self::List { symbol, all } => {
                let now = app.client.call(&GetStatus {}).await?.time.max(clock::now());
                let offers =
                    app.client.list(ListOffers { symbol, open: (!all).then_some(true), ..Default::default() }).await?;
                Ok(Printout::list(
                    &offers,
                    ["id", "symbol", "seller", "price", "left", "collection", "only for", "ends", "status"],
                    |it| {
                        let collection = or_blank(it.collection.as_ref());
                        let buyer = app.with_names(or_blank(it.buyer));
                        cells![
                            it.id,
                            it.symbol,
                            app.with_names(it.seller),
                            it.price,
                            or_blank(it.remaining),
                            collection,
                            buyer,
                            or_blank(it.expires_at),
                            if it.is_open(now) {
                                "open"
                            } else if it.closed {
                                "closed"
                            } else {
                                "over"
                            }
                        ]
                    },
                ))
            }
        }
    }
}
