//! `account`.

use std::path::PathBuf;

use daucus_keys::KeyFile;
use daucus_rpc::api::{ListAccounts, ListHistory};
use daucus_runtime::account::{
    Authority, FreezeAccount, LiftFreeze, OpenAccount, Role, RotateKeys, SetCountry, UnfreezeAccount,
};
use daucus_runtime::value::{Country, Note, listed};

use super::onboarding::{self, Step};
use crate::app::App;
use crate::arguments::given;
use crate::conventions::TableOptions;
use crate::exit::Usage;
use crate::printout::{Facts, Printout, cells};
use crate::sending::{Signing, in_words};

#[derive(clap::Args)]
pub struct Keys {
    /// The keys that sign for it: names, or public keys in hexadecimal
    #[arg(required = true, value_name = "KEY")]
    signers: Vec<String>,
    /// How many of them must sign; needed with more than one
    #[arg(long)]
    threshold: Option<u8>,
}

impl Keys {
    pub fn authority(&self, app: &App) -> anyhow::Result<Authority> {
        let keys = self.signers.iter().map(|key| app.keystore.public_key(key)).collect::<Result<Vec<_>, _>>()?;
        let threshold = self.threshold.or((keys.len() == 1).then_some(1));
        let threshold =
            threshold.ok_or_else(|| Usage("say how many of the keys must sign, with --threshold".into()))?;
        Ok(Authority { threshold, keys: keys.try_into()? })
    }
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Open an account, or one for each row of a table (registrar)
    Open {
        /// The keys that sign for it: names, or public keys in hexadecimal
        #[arg(value_name = "KEY", required_unless_present = "file")]
        signers: Vec<String>,
        /// How many of them must sign; needed with more than one
        #[arg(long)]
        threshold: Option<u8>,
        /// An ISO 3166 code, such as BR
        #[arg(long, required_unless_present = "file")]
        country: Option<Country>,
        /// Save the new address in the key folder under this name
        #[arg(long)]
        name: Option<String>,
        /// A table with the columns keys and country, and perhaps threshold and alias
        #[arg(long, conflicts_with_all = ["signers", "threshold", "country", "name"])]
        file: Option<PathBuf>,
        #[command(flatten)]
        table: TableOptions,
    },
    /// Replace the sender's keys. Its address, and the name that you know it by, stay
    Rotate(Keys),
    /// Stop an account from acting and from receiving (registrar)
    Freeze {
        account: String,
        #[arg(long)]
        reason: Note,
    },
    /// Let a frozen account act again (registrar)
    Unfreeze { account: String },
    /// Correct an account's country (registrar)
    SetCountry {
        account: String,
        /// An ISO 3166 code, such as BR
        country: Country,
    },
    /// Show an account's keys and roles
    Show { account: String },
    /// List accounts
    List {
        #[arg(long)]
        role: Option<Role>,
    },
    /// Show an account's latest transactions
    History {
        account: String,
        #[arg(long, default_value_t = 20)]
        limit: usize,
    },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Open { file: Some(file), table, .. } => {
                onboarding::run(app, signing, Step::Open, &file, &table).await
            }
            Self::Open { signers, threshold, country, name, .. } => {
                let authority = Keys { signers, threshold }.authority(app)?;
                let country = given(country)?;
                let name = name.filter(|_| !signing.dry_run);
                let alias = KeyFile::naming(None, Some(authority.address()));
                if let Some(name) = &name {
                    app.keystore.folder.check_unused(name)?;
                }
                let report = signing.send(app, OpenAccount { authority, country }).await?;
                if let Some(name) = &name {
                    app.keystore.folder.add(name, &alias)?;
                }
                Ok(report)
            }
            Self::Rotate(keys) => signing.send(app, RotateKeys { authority: keys.authority(app)? }).await,
            Self::Freeze { account, reason } => {
                signing.send(app, FreezeAccount { account: app.address(&account)?, reason }).await
            }
            Self::Unfreeze { account } => {
                let account = app.address(&account)?;
                let in_force = app.in_force().await?;
                signing
                    .send(
                        app,
                        in_force.or_older(LiftFreeze { account, seen: in_force.height() }, UnfreezeAccount { account }),
                    )
                    .await
            }
            Self::SetCountry { account, country } => {
                signing.send(app, SetCountry { account: app.address(&account)?, country }).await
            }
            Self::Show { account } => {
                let account = app.account(&account).await?;
                let facts = Facts::default().with("Address", account.address).with("Country", account.country);
                let facts = facts
                    .with("Signed for by", app.with_names(&account.authority))
                    .with("Roles", listed(&account.roles));
                Ok(Printout::new(&account, facts.with_each("Frozen", account.frozen.then_some("yes"))))
            }
            Self::List { role } => {
                let accounts = app.client.list(ListAccounts { role, ..Default::default() }).await?;
                Ok(Printout::list(&accounts, ["account", "country", "roles", "frozen"], |it| {
                    cells![
                        app.with_names(it.address),
                        it.country,
                        listed(&it.roles),
                        if it.frozen { "yes" } else { "" }
                    ]
                }))
            }
            Self::History { account, limit } => {
                let list = ListHistory {
                    account: Some(app.address(&account)?),
                    limit: Some(limit),
                    descending: true,
                    cursor: None,
                };
                Ok(Printout::list(&app.client.call(&list).await?.items, ["block", "what happened"], |it| {
                    cells![
                        it.height,
                        it.message
                            .as_ref()
                            .map_or_else(|| in_words(app, &it.receipt.events), |why| format!("Refused: {why}"))
                    ]
                }))
            }
        }
    }
}
