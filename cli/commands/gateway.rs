//! `gateway`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use daucus_gateway::{GatewayConfig, GatewayFolder};
use daucus_rpc::api::{GetAccount, GetNetwork};
use daucus_runtime::account::Role;
use daucus_runtime::value::Name;
use serde_json::json;

use super::node::start_logging;
use crate::app::{App, default_folder};
use crate::printout::{Facts, Printout, cells};
use crate::signals::{stdin_closed, stop_requested};

#[derive(clap::Args)]
pub struct Gateway {
    /// The gateway's folder [default: ~/.daucus/gateway]
    #[arg(long, env = "DAUCUS_GATEWAY", value_name = "DIR", global = true)]
    dir: Option<PathBuf>,
    /// [default: run]
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Make a gateway's folder, for the nodes that --rpc names, with the key folder's participant key
    Init {
        /// Where to serve plain HTTP
        #[arg(long, value_name = "IP:PORT", default_value_t = GatewayConfig::default().listen)]
        listen: SocketAddr,
        /// The address that people will open, such as https://store.example.org [default: localhost, at that port]
        #[arg(long, value_name = "URL", verbatim_doc_comment)]
        origin: Option<String>,
    },
    /// Run the gateway
    Run(Run),
    /// Let an integrator's program use the API
    #[command(subcommand)]
    Client(ClientVerb),
    /// Copy the folder to a new one, which a gateway can run from; this one may be running
    Backup { to: PathBuf },
}

#[derive(Default, clap::Args)]
struct Run {
    /// Log one JSON object a line
    #[arg(long, env = "DAUCUS_LOG_JSON")]
    log_json: bool,
    /// Stop when standard input closes, so as never to outlive the parent process
    #[arg(long, hide = true)]
    until_stdin_closes: bool,
}

#[derive(clap::Subcommand)]
enum ClientVerb {
    /// Enrol a program, and print its id and its secret
    Add {
        /// What to call it
        name: Name,
        /// The integrator's key that signs its batches. The gateway keeps a copy
        #[arg(long, value_name = "KEY")]
        from: String,
    },
    /// List the programs
    List,
    /// End a program's secret and its tokens
    Revoke { id: String },
}

impl Gateway {
    pub async fn run(self, app: &App) -> anyhow::Result<Printout> {
        let folder = GatewayFolder::new(self.dir.unwrap_or_else(|| default_folder("gateway")));
        match self.verb.unwrap_or(Verb::Run(Run::default())) {
            Verb::Init { listen, origin } => init(app, &folder, listen, origin).await,
            Verb::Run(run) => {
                start_logging(run.log_json);
                let stop = stop_requested()?;
                tokio::select! {
                    served = folder.serve() => served?,
                    () = stop => {}
                    () = stdin_closed(), if run.until_stdin_closes => {}
                }
                Ok(Printout::new(&json!({ "stopped": true }), ""))
            }
            Verb::Client(ClientVerb::Add { name, from }) => add_client(app, &folder, &name, &from).await,
            Verb::Client(ClientVerb::List) => {
                Ok(Printout::list(&folder.clients()?, ["id", "name", "integrator", "added", "status"], |it| {
                    cells![
                        it.id,
                        it.name,
                        app.with_names(it.integrator),
                        it.added_at.date(),
                        if it.revoked { "revoked" } else { "active" }
                    ]
                }))
            }
            Verb::Client(ClientVerb::Revoke { id }) => {
                folder.revoke_client(&id)?;
                Ok(Printout::new(&json!({ "revoked": id }), format_args!("Revoked client {id}, with its tokens.")))
            }
            Verb::Backup { to } => {
                folder.back_up(&to)?;
                let to = to.display().to_string();
                Ok(Printout::new(
                    &json!({ "backup": to }),
                    format_args!("Copied it to {to}. That holds personal data, and the key to it."),
                ))
            }
        }
    }
}

async fn init(
    app: &App,
    folder: &GatewayFolder,
    listen: SocketAddr,
    origin: Option<String>,
) -> anyhow::Result<Printout> {
    let network = app.client.call(&GetNetwork {}).await?;
    let key = app.keystore.folder.participant_key(&|| app.keystore.passphrase())?;
    ensure!(
        key.fingerprint() == network.charter.participant_key,
        "the key folder's participant key is not this network's"
    );
    let mut config = GatewayConfig::default();
    config.listen = listen;
    config.origin = origin
        .map_or(format!("http://localhost:{}", listen.port()), |origin| origin.trim_end_matches('/').to_lowercase());
    config.nodes = app.client.urls().map(Into::into).collect();
    folder.create(&config, network.chain, &key)?;
    let settings = folder.config().display().to_string();
    let facts = Facts::default()
        .with("Settings", &settings)
        .with("Address", &config.origin)
        .with("Start it with", format!("daucus gateway run --dir {}", folder.path().display()));
    Ok(Printout::new(&json!({ "config": settings, "gateway": config.origin }), facts))
}

async fn add_client(app: &App, folder: &GatewayFolder, name: &Name, from: &str) -> anyhow::Result<Printout> {
    let file = app.keystore.named(from)?;
    let account = app.fetch(GetAccount { address: app.address(from)? }).await?;
    ensure!(account.roles.contains(&Role::Integrator), "{from} does not have the role integrator");
    let signs_alone =
        account.authority.threshold == 1 && file.public_key.is_some_and(|key| account.authority.keys.contains(&key));
    ensure!(signs_alone, "{from} does not sign alone for its account");
    let seed =
        file.secret.with_context(|| format!("{from} has no secret here"))?.open(&|| app.keystore.passphrase())?;
    let credentials = folder.add_client(name, account.address, &seed)?;
    let facts = Facts::default().with("Client id", &credentials.id).with("Secret", &credentials.secret);
    Ok(Printout::new(&credentials, format_args!("{facts}\nThe secret cannot be shown again.")))
}
