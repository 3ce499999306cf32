//! `collection`.

use daucus_rpc::api::ListCollections;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::collection::{CreateCollection, SetCollectionMember};
use daucus_runtime::value::{Name, Note};

use crate::app::App;
use crate::printout::{Printout, cells, or_blank};
use crate::sending::Signing;

#[derive(clap::Args)]
pub struct Members {
    collection: Name,
    #[arg(required = true)]
    certificates: Vec<CertificateId>,
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Make an empty collection (operator)
    Create {
        name: Name,
        #[arg(long)]
        description: Option<Note>,
    },
    /// Put certificates in a collection (operator)
    Add(Members),
    /// Take certificates out of a collection (operator)
    Remove(Members),
    /// List the collections
    List,
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        let (Members { collection, certificates }, member) = match self {
            Self::Add(members) => (members, true),
            Self::Remove(members) => (members, false),
            Self::Create { name, description } => {
                return signing.send(app, CreateCollection { name, description }).await;
            }
            Self::List => {
                let collections = app.client.list(ListCollections::default()).await?;
                return Ok(Printout::list(&collections, ["name", "description"], |it| {
                    cells![it.name, or_blank(it.description.as_ref())]
                }));
            }
        };
        let actions = certificates.iter().map(|&certificate| SetCollectionMember {
            collection: collection.clone(),
            certificate,
            member,
        });
        let bulk = signing.open(app).await?.send_each("Changing", actions).await?;
        Ok(bulk.conclude(bulk.outcome.report(), |place| format!("certificate {}", certificates[place])))
    }
}
