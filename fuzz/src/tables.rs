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

pub fn tables() -> Parser {
    let site = Arc::new(Site::start());
    let integrator = site.runtime.block_on(lookup::holders_of(&site.client, Role::Integrator)).unwrap()[0];
    let methodology = site.runtime.block_on(lookup::methodology(&site.client, "bold-recycling")).unwrap();
    let mut plain = Conventions::default();
    plain.timezone = "America/Sao_Paulo".parse().ok();
    // So that no cell can name a file to read.
    plain.stands_alone = true;
    let mapped =
        plain.clone().mapped(&std::fs::read_to_string(in_repository("examples/balanca.toml")).unwrap()).unwrap();

    macro_rules! reader {
        ($name:literal, $samples:expr, $conventions:ident, |$client:pat_param, $path:ident| $read:expr) => {{
            let (site, $conventions) = (site.clone(), $conventions.clone());
            Parser::of_file($name, $samples, move |$path: &Path| {
                let $client = &site.client;
                site.runtime.block_on(async { $read.is_ok() })
            })
        }};
    }
    let import = async |client: &_, integrator, path: &Path, conventions: &Conventions| {
        BatchImport::plan(client, integrator, Ok(KEY), path, conventions, &Corrections::default(), &NameList::default())
            .await
    };
    let roster = async |client: &_, endorser, path: &Path, conventions: &Conventions| {
        let roster = Roster::new(client, path, conventions, &Anyone).await?;
        let plans = [
            roster.open_accounts(),
            roster.register(&KEY),
            roster.link(&KEY, endorser),
            roster.accredit(&KEY, endorser),
        ];
        plans.into_iter().reduce(Result::or).unwrap()
    };
    let logs = files("examples/weighbridge.csv tests/e2e/files/unit-in-cell.csv tests/e2e/files/tonnes.csv");
    let exports = files("examples/verra.csv tests/e2e/files/gs-cdm-spellings.csv tests/e2e/files/gs-old-serial.csv");
    let businesses = [
        "name,country,key\nExample Market,BR,market\n",
        "name,size\nExample Market,small\n",
        "name,role,period\nExample Sorting,processor,2026\n",
    ];
    let retirements = ["symbol,amount,beneficiary,country,period\nC-BIOW,1.5,Town,BR,2026-Q2\n"];
    let symbol = || "C-BIOW".parse().unwrap();
    Parser::one_of([
        reader!("log.csv", logs, plain, |client, path| import(client, integrator, path, &plain).await),
        reader!("log.csv", files("examples/balanca.csv"), mapped, |client, path| import(
            client, integrator, path, &mapped
        )
        .await),
        reader!("log.xlsx", files("tests/e2e/files/merged-tare.xlsx"), plain, |_, path| MapDraft::of(path, &plain)),
        reader!("log.json", files("examples/glass-batch.json"), plain, |client, path| import(
            client, integrator, path, &plain
        )
        .await),
        reader!("log.csv", files("examples/balanca.csv"), plain, |_, path| MapDraft::of(path, &plain)),
        reader!("export.csv", exports, plain, |_, path| Export::read(path, &plain)),
        reader!("retire.csv", retirements, plain, |_, path| RetirementDefaults::default().read(path, &plain)),
        reader!("names.csv", ["name\nExample Market\n"], plain, |_, path| NameList::read(path, &KEY, &plain)),
        reader!("roster.csv", businesses, plain, |client, path| roster(client, integrator, path, &plain).await),
        reader!("paid.csv", ["withdrawal,amount,reference\n1,10.00,wire-2\n"], plain, |client, path| {
            Settlements::read(client, path, &plain, None).await
        }),
        reader!("clients.csv", [read(golden("reserves/clients.csv"))], plain, |client, path| {
            ClientTree::of_sheet(client, &Silence, symbol(), path, &plain).await
        }),
        reader!("decisions.csv", ["mass_id,rule,verdict,reason\nT-4,driver,fail,Unknown\n"], plain, |client, path| {
            DecisionSheet::read(client, path, &plain, &methodology).await
        }),
    ])
}
