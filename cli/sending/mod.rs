//! From actions to a committed transaction: who signs, under what reference, and whether it is sent at all.

mod told;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use daucus_client::plan::Divisible;
use daucus_client::sending::{self, Dispatch};
use daucus_keys::random_seed;
use daucus_runtime::account::Account;
use daucus_runtime::action::Action;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::{Address, Bytes, Reference, Signer, Timestamp};
pub use told::{Told, ToldBulk, in_words};

use crate::app::App;
use crate::printout::{Printout, counted};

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
    pub async fn send(self, app: &App, action: impl Into<Action>) -> anyhow::Result<Printout> {
        Ok(self.open(app).await?.send([action]).await?.report())
    }

    /// As [`Signing::send`], for an action that moves value: it always has a reference.
    pub async fn send_once(self, app: &App, action: impl Into<Action>) -> anyhow::Result<Printout> {
        Ok(self.open(app).await?.moving_value()?.send([action]).await?.report())
    }

    /// Sends a revocation for each of a list, and passes over what is revoked already. A list of one fails as its action would.
    pub async fn revoke_each<T: Display, A: Into<Action>>(
        self,
        app: &App,
        list: &[T],
        action: impl Fn(&T) -> A,
    ) -> anyhow::Result<Printout> {
        if let [only] = list {
            return self.send(app, action(only)).await;
        }
        let mut bulk = self.open(app).await?.send_each("Revoking", list.iter().map(action)).await?;
        bulk.excuse(|why| matches!(why, Refusal::MassIdRevoked { .. } | Refusal::CertificateRevoked { .. }));
        Ok(bulk.conclude(bulk.outcome.report(), |place| &list[place]))
    }

    pub fn sender(&self) -> anyhow::Result<&str> {
        Ok(self.from.as_deref().ok_or_else(|| crate::exit::Usage("say who signs, with --from NAME".into()))?)
    }

    pub async fn open(self, app: &App) -> anyhow::Result<Signatory<'_>> {
        let from = self.sender()?;
        let account = app.account(from).await?;
        let dispatch = if self.dry_run {
            Dispatch::DryRun
        } else if self.unsigned.is_some() {
            Dispatch::Unsigned { lane: self.lane, lifetime_ms: u64::from(self.valid_days) * Timestamp::DAY_MS }
        } else {
            Dispatch::Signed(signers(app, from, &account)?)
        };
        let mut library = sending::Session::new(&app.client, &app.console, account, dispatch);
        library.reference = self.reference.clone();
        Ok(Signatory { app, signing: self, library })
    }
}

/// As many of the account's keys as it needs, from the key folder.
fn signers(app: &App, from: &str, account: &Account) -> anyhow::Result<Vec<Arc<dyn Signer>>> {
    let held = app.keystore.keys().iter().filter(|(_, key)| key.secret.is_some());
    let mut names: Vec<_> = held
        .filter_map(|(name, key)| Some((key.public_key.filter(|it| account.authority.keys.contains(it))?, name)))
        .collect();
    names.sort();
    names.dedup_by_key(|(key, _)| *key);
    let needed = usize::from(account.authority.threshold);
    ensure!(
        names.len() >= needed,
        "{from} needs {}, and the key folder holds {} of its keys; use --unsigned FILE, then `daucus tx sign` where \
         the others are",
        counted(needed, "signature"),
        names.len(),
    );
    names[..needed].iter().map(|(_, name)| app.keystore.signer(name)).collect()
}

/// The library's session, with the options that say how to tell what it did.
pub struct Signatory<'a> {
    app: &'a App,
    signing: Signing,
    pub library: sending::Session<'a>,
}

impl<'a> Signatory<'a> {
    pub fn address(&self) -> Address {
        self.library.address()
    }

    pub fn is_live(&self) -> bool {
        self.library.is_live()
    }

    /// Makes up a reference if none was given, and prints it first, even with `--quiet`, so that a retry after any failure
    /// can be safe.
    pub fn moving_value(mut self) -> anyhow::Result<Self> {
        if self.signing.reference.is_none() && !self.signing.dry_run {
            let reference = Bytes(random_seed()?[..8].into()).to_string();
            self.app.insist(format_args!(
                "Reference {reference}. If this is cut short, run it again with --reference {reference}"
            ));
            self.signing.reference = Some(reference.parse()?);
            self.library.reference = self.signing.reference.clone();
        }
        Ok(self)
    }

    /// Sends one transaction, or does what `--dry-run` or `--unsigned` asks instead.
    pub async fn send(&self, actions: impl IntoIterator<Item: Into<Action>>) -> anyhow::Result<Told<'a>> {
        self.finish(self.library.send(actions.into_iter().map(Into::into).collect()).await?)
    }

    pub async fn send_in_parts(&self, order: &impl Divisible) -> anyhow::Result<Told<'a>> {
        self.finish(self.library.send_in_parts(order).await?)
    }

    pub async fn send_each(
        &self,
        what: &'static str,
        actions: impl ExactSizeIterator<Item: Into<Action>>,
    ) -> anyhow::Result<ToldBulk<'a>> {
        self.finish_bulk(self.library.send_each(what, actions).await?)
    }

    pub fn finish_bulk(&self, bulk: sending::Bulk) -> anyhow::Result<ToldBulk<'a>> {
        Ok(ToldBulk { outcome: self.finish(bulk.outcome)?, refused: bulk.refused })
    }

    /// Writes the file that `--unsigned` asks for.
    fn finish(&self, outcome: sending::Effects) -> anyhow::Result<Told<'a>> {
        if let Some((path, file)) = self.signing.unsigned.as_ref().zip(outcome.unsigned.as_ref()) {
            ensure!(!path.exists(), "{} already exists, and may hold signatures; name another file", path.display());
            file.write(path)?;
        }
        Ok(Told::new(self.app, self.signing.clone(), outcome))
    }
}
