//! `mandate`.

use daucus_node::clock;
use daucus_rpc::api::ListMandates;
use daucus_runtime::custody::{EndMandate, GrantMandate, MandateId, RetireUnderMandate};
use daucus_runtime::value::{Amount, Symbol, Timestamp};

use super::dedication::Dedicated;
use crate::app::App;
use crate::arguments;
use crate::exit::Usage;
use crate::printout::{Printout, cells};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Let an agent retire up to this many tonnes of yours
    Grant {
        /// A key's name, or an address
        agent: String,
        symbol: Symbol,
        #[arg(value_parser = arguments::amount)]
        limit: Amount,
        /// Its last day, or the time that it ends
        #[arg(long, value_parser = arguments::period_end)]
        until: Option<Timestamp>,
    },
    /// Retire the holder's credits; --reference names the sale, which counts once (the agent)
    Retire {
        mandate: MandateId,
        #[arg(value_parser = arguments::amount, allow_negative_numbers = true)]
        amount: Amount,
        #[command(flatten)]
        dedicated: Box<Dedicated>,
    },
    /// End a mandate (its holder or its agent)
    #[command(alias = "revoke")]
    End { mandate: MandateId },
    /// List the mandates
    List,
}

impl Verb {
    pub async fn run(self, app: &App, mut signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Grant { agent, symbol, limit, until } => {
                signing
                    .send_once(app, GrantMandate { agent: app.address(&agent)?, symbol, limit, expires_at: until })
                    .await
            }
            Self::Retire { mandate, amount, dedicated } => {
                // It is the mandate's reference, not the transaction's: one agent may serve holders whose sales share
                // names.
                let unnamed = || Usage("name the sale with --reference, so that it counts only once".into());
                let reference = signing.reference.take().ok_or_else(unnamed)?;
                signing
                    .send(app, RetireUnderMandate { mandate, amount, reference, dedication: dedicated.dedication() })
                    .await
            }
            Self::End { mandate } => signing.send(app, EndMandate { mandate }).await,
            Self::List => {
                let mandates = app.client.list(ListMandates::default()).await?;
                Ok(Printout::list(&mandates, ["id", "holder", "agent", "symbol", "used", "limit", "status"], |it| {
                    let status = if it.is_open(clock::now()) { "open" } else { "ended" };
                    cells![
                        it.id,
                        app.with_names(it.holder),
                        app.with_names(it.agent),
                        it.symbol,
                        it.used,
                        it.limit,
                        status
                    ]
                }))
            }
        }
    }
}
