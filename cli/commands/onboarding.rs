//! `--file`, of the commands that open accounts and register, link and accredit participants.

use std::collections::BTreeSet;
use std::path::Path;

use daucus_client::plan::{Directory, Onboarding, Roster};
use daucus_keys::KeyFile;
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::state::Table;
use daucus_runtime::value::{Address, PublicKey, listed};
use serde_json::json;

use crate::app::App;
use crate::conventions::TableOptions;
use crate::keystore::address_of;
use crate::printout::{Printout, counted};
use crate::sending::Signing;

#[derive(Clone, Copy)]
pub enum Step {
    Open,
    Register,
    Link,
    Accredit,
}

impl Directory for App {
    fn public_key(&self, text: &str) -> anyhow::Result<PublicKey> {
        self.keystore.public_key(text)
    }

    fn address(&self, text: &str) -> anyhow::Result<Address> {
        self.address(text)
    }

    fn check_alias(&self, alias: &str, address: Address) -> anyhow::Result<()> {
        let folder = &self.keystore.folder;
        if folder.get(alias)?.as_ref().and_then(address_of) == Some(address) {
            Ok(())
        } else {
            folder.check_unused(alias)
        }
    }
}

pub async fn run(
    app: &App,
    signing: Signing,
    step: Step,
    file: &Path,
    table: &TableOptions,
) -> anyhow::Result<Printout> {
    let is_dry_run = signing.dry_run;
    let session = signing.open(app).await?;
    let conventions = table.conventions();
    let plan = async || -> anyhow::Result<Onboarding> {
        let roster = Roster::new(&app.client, file, &conventions, app).await?;
        match step {
            Step::Open => roster.open_accounts(),
            Step::Register => roster.register(&app.participant_key().await?),
            Step::Link => roster.link(&app.participant_key().await?, session.address()),
            Step::Accredit => roster.accredit(&app.participant_key().await?, session.address()),
        }
    };
    let Onboarding { actions, rows, aliases, unknown_columns, .. } = plan().await?;
    if !unknown_columns.is_empty() {
        app.notice(format_args!("Passed over the columns {}.", listed(&unknown_columns)));
    }

    let mut bulk = session.send_each("Onboarding", actions.iter().map(|(_, action)| action.clone())).await?;
    if is_dry_run {
        // Each part of a dry run starts from the chain as it is, without the accounts that an earlier part would open.
        bulk.excuse(|why| matches!(why, Refusal::NotFound { table: Table::Account, .. }));
    } else if !bulk.refused.is_empty() {
        // Another run may have got there first.
        let left: BTreeSet<_> = plan().await?.actions.into_iter().map(|(line, _)| line).collect();
        bulk.refused.retain(|(place, _)| left.contains(&actions[*place].0));
    }
    for (alias, address) in aliases.into_iter().filter(|_| !is_dry_run) {
        if app.keystore.folder.get(&alias)?.is_none() {
            app.keystore.folder.add(&alias, &KeyFile::naming(None, Some(address)))?;
        }
    }

    let count = |is: fn(&Event) -> bool| bulk.outcome.events.iter().filter(|event| is(event)).count();
    let opened = count(|event| matches!(event, Event::AccountOpened { .. }));
    let registered = count(|event| matches!(event, Event::ParticipantRegistered { .. }));
    let accredited = count(|event| matches!(event, Event::Accredited { .. }));
    let present = rows - actions.chunk_by(|one, other| one.0 == other.0).count();
    let done = match step {
        Step::Open => format!("{opened} opened"),
        Step::Register => format!("{registered} registered, with {}", counted(opened, "new account")),
        Step::Link => format!("{registered} linked"),
        Step::Accredit => format!("{accredited} accredited"),
    };
    let fields =
        json!({ "opened": opened, "registered": registered, "accredited": accredited, "already_present": present });
    let report = bulk
        .outcome
        .report_with(fields, format_args!("Read {}: {done}; {present} already present.", counted(rows, "row")));
    Ok(bulk.conclude(report, |place| format!("line {}", actions[place].0)))
}
