//! From actions to a committed transaction: who signs, under what reference, and whether it is sent at all.

mod bulk;
mod outcome;
mod parts;
mod transaction_file;

use std::path::PathBuf;

use anyhow::ensure;
use daucus_keys::random_seed;
use daucus_rpc::Sender;
use daucus_rpc::api::{Simulate, TxReceipt};
use daucus_runtime::account::Account;
use daucus_runtime::action::Action;
use daucus_runtime::chain::Transaction;
use daucus_runtime::value::{Address, Bytes, Reference, Timestamp};
pub use outcome::{Outcome, Refused, in_words, succeeded};
pub use parts::{Divisible, Tonnes};
pub use transaction_file::TransactionFile;

use crate::app::App;
use crate::report::{Report, counted};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Signing")]
pub struct Signing {
    /// The account that sends: a key's name, or an address
    #[arg(long, env = "DAUCUS_FROM", value_name = "NAME", global = true)]
    pub from: Option<String>,
    /// Your own name for this. Once it has succeeded it never will again, so running the command twice is safe
    #[arg(long, value_name = "TEXT", global = true)]
    pub reference: Option<Reference>,
    /// Show what would happen, and send nothing
    #[arg(long, conflicts_with = "unsigned", global = true)]
    pub dry_run: bool,
    /// Write the transaction to a file, for `daucus tx sign`, and send nothing
    #[arg(long, value_name = "FILE", global = true)]
    pub unsigned: Option<PathBuf>,
    /// How many days an unsigned transaction may wait for its signatures
    #[arg(long, value_name = "DAYS", default_value_t = 14, hide_short_help = true, global = true)]
    pub valid_days: u16,
    /// The nonce lane of an unsigned transaction [default: one from 128 up, at random]
    #[arg(long, hide_short_help = true, global = true)]
    pub lane: Option<u8>,
}

impl Signing {
    /// Sends one action that needs no more preparing, and reports what it did.
    pub async fn send(self, app: &App, action: impl Into<Action>) -> anyhow::Result<Report> {
        Ok(self.open(app).await?.send([action]).await?.report())
    }

    /// As [`Signing::send`], for an action that moves value: it always has a reference.
    pub async fn send_once(self, app: &App, action: impl Into<Action>) -> anyhow::Result<Report> {
        Ok(self.open(app).await?.moving_value()?.send([action]).await?.report())
    }

    pub fn sender(&self) -> anyhow::Result<&str> {
        Ok(self.from.as_deref().ok_or_else(|| crate::exit::Usage("say who signs, with --from NAME".into()))?)
    }

    pub async fn open(self, app: &App) -> anyhow::Result<Session<'_>> {
        let from = self.sender()?;
        let account = app.account(from).await?;
        let mut keys = Vec::new();
        if self.is_live() {
            let held = app.keystore.keys().iter().filter(|(_, key)| key.secret.is_some());
            let mut names: Vec<_> = held
                .filter_map(|(name, key)| {
                    Some((key.public_key.filter(|it| account.authority.keys.contains(it))?, name))
                })
                .collect();
            names.sort();
            names.dedup_by_key(|(key, _)| *key);
            let needed = usize::from(account.authority.threshold);
            ensure!(
                names.len() >= needed,
                "{from} needs {}, and the key folder holds {} of its keys; use --unsigned FILE, then `daucus tx sign` \
                 where the others are",
                counted(needed, "signature"),
                names.len(),
            );
            keys = names[..needed].iter().map(|(_, name)| app.keystore.signer(name)).collect::<Result<_, _>>()?;
        }
        Ok(Session { app, sender: Sender { address: account.address, keys }, account, signing: self })
    }

    fn is_live(&self) -> bool {
        !self.dry_run && self.unsigned.is_none()
    }
}

/// An account that is ready to send.
#[derive(Clone)]
pub struct Session<'a> {
    app: &'a App,
    signing: Signing,
    sender: Sender,
    account: Account,
}

impl<'a> Session<'a> {
    pub fn address(&self) -> Address {
        self.account.address
    }

    /// Whether anything will really be sent.
    pub fn is_live(&self) -> bool {
        self.signing.is_live()
    }

    /// Makes up a reference if none was given, and prints it first, so that a retry after any failure can be safe.
    pub fn moving_value(mut self) -> anyhow::Result<Self> {
        if self.signing.reference.is_none() && !self.signing.dry_run {
            let reference = Bytes(random_seed()?[..8].into()).to_string();
            self.app.notice(format_args!(
                "Reference {reference}. If this is cut short, run it again with --reference {reference}"
            ));
            self.signing.reference = Some(reference.parse()?);
        }
        Ok(self)
    }

    /// For the first steps of a command, whose last transaction takes the reference.
    pub fn without_reference(self) -> Self {
        Self { signing: Signing { reference: None, ..self.signing }, ..self }
    }

    pub async fn simulate(&self, actions: &[Action], reference: Option<Reference>) -> anyhow::Result<TxReceipt> {
        Ok(self
            .app
            .client
            .call(&Simulate { sender: self.address(), reference, actions: actions.to_vec().try_into()? })
            .await?)
    }

    /// Sends one transaction, or does what `--dry-run` or `--unsigned` asks instead.
    pub async fn send(&self, actions: impl IntoIterator<Item: Into<Action>>) -> anyhow::Result<Outcome<'a>> {
        let (actions, mut outcome): (Vec<_>, _) = (actions.into_iter().map(Into::into).collect(), self.nothing_yet());
        let count = actions.len();
        let receipt = self.carry_out(actions, self.signing.reference.clone()).await?;
        outcome.add(succeeded(receipt, count, self.is_live())?);
        Ok(outcome)
    }

    fn nothing_yet(&self) -> Outcome<'a> {
        Outcome::new(self.app, self.signing.clone())
    }

    async fn carry_out(&self, actions: Vec<Action>, reference: Option<Reference>) -> anyhow::Result<TxReceipt> {
        if self.is_live() {
            return Ok(self.app.client.send(&self.sender, actions, reference).await?);
        }
        let mut receipt = self.simulate(&actions, reference.clone()).await?;
        if let Some(path) = self.signing.unsigned.as_ref().filter(|_| receipt.success) {
            ensure!(!path.exists(), "{} already exists, and may hold signatures; name another file", path.display());
            let lane = self.signing.lane.unwrap_or(Sender::FIRST_OFFLINE_LANE | random_seed()?[0]);
            let lifetime_ms = u64::from(self.signing.valid_days) * Timestamp::DAY_MS;
            let body = self.app.client.prepare(self.address(), lane, lifetime_ms, actions, reference).await?;
            receipt.receipt.transaction = body.id();
            TransactionFile::new(self.account.authority.clone(), Transaction::unsigned(body)).write(path)?;
        }
        Ok(receipt)
    }
}
