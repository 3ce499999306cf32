//! `genesis`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use daucus_genesis::{Genesis, Settings};
use daucus_node::{MemberFile, clock, read_small_file, write_atomically};
use daucus_runtime::value::listed;
use serde_json::json;

use super::protocol::FirstProtocol;
use crate::app::App;
use crate::printout::{Facts, Printout};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Make the genesis from the agreed settings and the founders' member files; it is the same on every machine
    Assemble {
        settings: PathBuf,
        #[arg(required = true)]
        members: Vec<PathBuf>,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        protocol: FirstProtocol,
    },
    /// Check a genesis, and print its hash and who starts with what
    Inspect { file: PathBuf },
}

impl Verb {
    pub fn run(self, app: &App) -> anyhow::Result<Printout> {
        let genesis = match self {
            Self::Inspect { file } => Genesis::read(&file)?,
            Self::Assemble { settings, members, out, protocol } => {
                let mut agreed = Settings::from_toml(&read_small_file(&settings)?)
                    .with_context(|| format!("cannot read {}", settings.display()))?;
                if let Some(protocol) = protocol.protocol {
                    agreed = agreed.under_protocol(protocol)?;
                }
                let members =
                    members.iter().map(|path| Ok(MemberFile::read(path)?.candidate)).collect::<anyhow::Result<_>>()?;
                let genesis =
                    agreed.assemble(members, &app.keystore.folder.participant_key(&|| app.keystore.passphrase())?)?;
                ensure!(
                    genesis.founding().time <= clock::now(),
                    "the settings' time is in the future, and no block could be made before it"
                );
                let is_free = !out.exists() || Genesis::read(&out).is_ok_and(|there| there.hash() == genesis.hash());
                ensure!(is_free, "{} already holds something else", out.display());
                write_atomically(&out, genesis.to_json().as_bytes())?;
                for free in genesis.founding().symbols.iter().filter(|symbol| symbol.floor_price.is_zero()) {
                    app.notice(format_args!(
                        "{} has no floor price, so an operator can sell it for next to nothing.",
                        free.symbol
                    ));
                }
                genesis
            }
        };
        let founding = genesis.founding();
        let accounts = founding
            .accounts
            .iter()
            .map(|it| format!("{}  {} GOV  {}", it.authority.address(), it.gov, listed(&it.roles)));
        let facts = Facts::default()
            .with("Hash", genesis.hash())
            .with("Name", &founding.name)
            .with("Protocol", genesis.protocol())
            .with("Time", founding.time)
            .with_each(
                "Validators",
                founding
                    .validators
                    .iter()
                    .map(|it| format!("{}  {} at {}", it.member.consensus_key, it.member.name, it.member.address)),
            )
            .with_each("Accounts", accounts)
            .with("Methodologies", listed(founding.methodologies.iter().map(|it| &it.id)))
            .with("Participant key", founding.participant_key);
        Ok(Printout::new(
            &json!({ "hash": genesis.hash(), "name": founding.name, "validators": founding.validators.len(), "protocol": genesis.protocol() }),
            facts,
        ))
    }
}
