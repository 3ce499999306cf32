//! People's tables, through each command that reads one.

use std::path::Path;
use std::sync::Arc;

use daucus_client::bridge::Export;
use daucus_client::plan::{
    BatchImport, ClientTree, Corrections, DecisionSheet, Directory, RetirementDefaults, Roster, Settlements,
};
use daucus_client::table::Conventions;
use daucus_client::{MapDraft, NameList, Silence, lookup};
use daucus_genesis::sandbox::{SEEDED_PARTICIPANT_KEY as KEY, seeded_key};
use daucus_rpc::Client;
use daucus_runtime::account::Role;
use daucus_runtime::value::{Address, PublicKey};

use crate::site::Site;
use crate::{Parser, golden, in_repository, read};

/// Knows a key by any name, and no address but those that are written out.
struct Anyone;

impl Directory for Anyone {
    fn public_key(&self, text: &str) -> anyhow::Result<PublicKey> {
        Ok(seeded_key(text).public_key())
    }

    fn address(&self, text: &str) -> anyhow::Result<Address> {
        Ok(text.parse()?)
    }

    fn check_alias(&self, _: &str, _: Address) -> anyhow::Result<()> {
        Ok(())
    }
}

fn files(names: &str) -> Vec<Vec<u8>> {
    names.split(' ').map(|name| read(in_repository(name))).collect()
}

fn plain() -> Conventions {
    let mut plain = Conventions::default();
    plain.timezone = "America/Sao_Paulo".parse().ok();
    // So that no cell can name a file to read.
    plain.stands_alone = true;
    plain
}

fn mapped() -> Conventions {
    plain().mapped(&std::fs::read_to_string(in_repository("examples/balanca.toml")).unwrap()).unwrap()
}

/// The readers that need no node. They are many times faster than the others.
pub fn tables() -> Parser {
    let logs = files("examples/balanca.csv examples/weighbridge.csv tests/e2e/files/spreadsheet-numbers.csv");
    let exports = files("examples/verra.csv tests/e2e/files/gs-cdm-spellings.csv tests/e2e/files/gs-old-serial.csv");
    let retirements = ["symbol,amount,beneficiary,country,period\nC-BIOW,1.5,Town,BR,2026-Q2\n"];
    let draft = |path: &Path| MapDraft::of(path, &plain()).is_ok();
    Parser::one_of([
        Parser::of_file("export.csv", exports, |path| Export::read(path, &plain()).is_ok()),
        Parser::of_file("log.csv", logs, draft),
        Parser::of_file("log.xlsx", files("tests/e2e/files/merged-tare.xlsx"), draft),
        Parser::of_file("retire.csv", retirements, |path| RetirementDefaults::default().read(path, &plain()).is_ok()),
        Parser::of_file("names.csv", ["name\nExample Market\n"], |path| NameList::read(path, &KEY, &plain()).is_ok()),
    ])
}

fn with_node<T>(
    site: &Arc<Site>,
    name: &'static str,
    samples: impl IntoIterator<Item = impl Into<Vec<u8>>>,
    read: impl AsyncFn(&Client, &Path) -> anyhow::Result<T> + Send + Sync + 'static,
) -> Parser {
    let site = site.clone();
    Parser::of_file(name, samples, move |path| site.runtime.block_on(read(&site.client, path)).is_ok())
}

/// The readers that compare a table with the chain.
pub fn plans() -> Parser {
    let site = &Arc::new(Site::start());
    let sender = site.runtime.block_on(lookup::holders_of(&site.client, Role::Integrator)).unwrap()[0];
    let methodology = site.runtime.block_on(lookup::methodology(&site.client, "bold-recycling")).unwrap();
    let import = |name, samples, conventions: Conventions| {
        with_node(site, name, files(samples), async move |client, path| {
            let (corrections, names) = (Corrections::default(), NameList::default());
            BatchImport::plan(client, sender, Ok(KEY), path, &conventions, &corrections, &names).await
        })
    };
    let businesses = [
        "name,country,key\nExample Market,BR,market\n",
        "name,size\nExample Market,small\n",
        "name,role,period\nExample Sorting,processor,2026\n",
    ];
    let decisions = ["mass_id,rule,verdict,reason\nT-4,driver,fail,Unknown\n"];
    Parser::one_of([
        import(
            "log.csv",
            "examples/weighbridge.csv tests/e2e/files/unit-in-cell.csv tests/e2e/files/tonnes.csv",
            plain(),
        ),
        import("log.csv", "examples/balanca.csv", mapped()),
        import("log.json", "examples/glass-batch.json", plain()),
        with_node(site, "roster.csv", businesses, async move |client, path| {
            let conventions = plain();
            let roster = Roster::new(client, path, &conventions, &Anyone).await?;
            let others = [roster.register(&KEY), roster.link(&KEY, sender), roster.accredit(&KEY, sender)];
            others.into_iter().fold(roster.open_accounts(), Result::or)
        }),
        with_node(site, "paid.csv", ["withdrawal,amount,reference\n1,10.00,wire-2\n"], async |client, path| {
            Settlements::read(client, path, &plain(), None).await
        }),
        with_node(site, "clients.csv", [read(golden("reserves/clients.csv"))], async |client, path| {
            ClientTree::of_sheet(client, &Silence, "C-BIOW".parse()?, path, &plain()).await
        }),
        with_node(site, "decisions.csv", decisions, async move |client, path| {
            DecisionSheet::read(client, path, &plain(), &methodology).await
        }),
    ])
}
