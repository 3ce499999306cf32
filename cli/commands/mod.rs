//! The commands. Each module holds one subject's arguments, and what they do.

mod account;
mod audit;
mod balance;
mod bench;
mod books;
mod bridge;
mod bundle;
mod buy;
mod certificate;
mod collection;
mod cover;
mod credits;
mod dedication;
mod demo;
mod evidence;
mod gateway;
mod genesis;
mod gov;
mod hold;
mod index;
mod ipfs;
mod keys;
mod link;
mod liquidity;
mod loan;
mod maintenance;
mod mandate;
mod massid;
mod node;
mod offer;
mod onboarding;
mod participant;
mod pay_run;
mod pool;
mod project;
mod proof;
mod proposal;
mod protocol;
mod receipt;
mod report;
mod reserves;
mod retire;
mod rewards;
mod slow_links;
mod status;
mod swap;
mod testnet;
mod trace;
mod tx;
mod usdc;
mod vesting;

use clap::{CommandFactory, Parser, Subcommand};

use crate::app::{App, Options};
use crate::printout::Printout;
use crate::sending::Signing;

/// A permissioned blockchain registry for recycling and carbon credits
#[derive(Parser)]
#[command(name = "daucus", version, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    pub options: Options,
}

/// A subject's verbs, some of which sign.
#[derive(clap::Args)]
struct Verbs<Verb: Subcommand> {
    #[command(subcommand)]
    verb: Verb,
    #[command(flatten)]
    signing: Signing,
}

#[derive(Subcommand)]
enum Command {
    /// Take a batch of waste all the way to a retired credit, on four local validators
    ///
    /// Unless told otherwise, their links have a delay of 40 ms and 20 Mbit/s a node. One loses power in the middle.
    Demo(demo::Demo),
    /// Run a local network of real nodes
    #[command(subcommand)]
    Testnet(testnet::Verb),
    /// Measure a workload on a new local network
    Bench(bench::Bench),
    /// Run one validator in the foreground, with the testnet's accounts
    Dev(node::Dev),
    /// Make a node's folder, with its keys
    Init(node::Init),
    /// Run a node
    Run(node::Run),
    /// Serve a store, payouts, desks and an integrators' API, in front of some nodes
    Gateway(gateway::Gateway),
    /// Show where the chain stands, and how the node is doing
    Status,

    /// Assemble and inspect a genesis
    #[command(subcommand)]
    Genesis(genesis::Verb),
    /// Back up and restore a node's database
    Snapshot(maintenance::InHome<maintenance::SnapshotVerb>),
    /// Check a node's database, and mend it
    Db(maintenance::InHome<maintenance::DbVerb>),
    /// Mend a validator's voting state
    Voting(maintenance::InHome<maintenance::VotingVerb>),

    /// Import, audit and record batches of waste
    Massid(Verbs<massid::Verb>),
    /// Issue, show and revoke certificates
    Certificate(Verbs<certificate::Verb>),
    /// Put the vault's credits, or your own, up for sale
    Offer(Verbs<offer::Verb>),
    /// Keep a batch's or a participant's credits off sale during an inquiry
    Hold(Verbs<hold::Verb>),
    /// Group certificates under a name
    Collection(Verbs<collection::Verb>),
    /// Endorse, verify and certify removal projects
    Project(Verbs<project::Verb>),

    /// Buy credits, and retire them if you wish
    Buy(buy::Buy),
    /// Retire credits for a beneficiary, for good
    Retire(retire::Retire),
    /// Send credits, a pool's shares, USDC or GOV to another account
    Transfer(credits::Transfer),
    /// Destroy credits without claiming their benefit
    Cancel(credits::Cancel),
    /// Give credits to the buffer, for governance to cover shortfalls with
    Donate(credits::Donate),
    /// Set your revoked credits aside, out of the way of the good ones
    Sweep(Signing),
    /// See and claim what sales have earned
    Rewards(Verbs<rewards::Verb>),
    /// Show what an account holds
    Balance(balance::Balance),
    /// Show where a symbol's credits are
    Supply(balance::Supply),
    /// List purchases
    Purchases(books::Purchases),
    /// List retirements
    Retirements(retire::List),
    /// Follow a retirement back to its batches
    Trace(trace::Trace),
    /// Export a proof, and check one offline
    #[command(subcommand)]
    Proof(proof::Verb),
    /// Replay the chain from any node, and check every promise
    Audit(audit::Audit),
    /// Follow checked blocks into a SQLite database
    Index(index::Index),
    /// Write sustainability reports and retirement certificates, and close a period's books
    #[command(subcommand)]
    Report(report::Verb),

    /// Exchange like credits for shares that are all alike, and back
    Pool(Verbs<pool::Verb>),
    /// Buy and sell a pool's shares at its market's price
    Swap(Verbs<swap::Verb>),
    /// Give a pool's market shares and USDC to trade with, for its fees
    Liquidity(Verbs<liquidity::Verb>),
    /// Borrow USDC against credits, or lend it
    Loan(Verbs<loan::Verb>),

    /// Put credits in escrow for someone, to be released by date or by milestone
    Vesting(Verbs<vesting::Verb>),
    /// Let an agent retire from your balance
    Mandate(Verbs<mandate::Verb>),
    /// Hold chosen credits as one asset
    Bundle(Verbs<bundle::Verb>),
    /// Prove to your clients that you hold their credits
    Reserves(Verbs<reserves::Verb>),
    /// Bring in, and send back, credits of Verra and Gold Standard
    Bridge(Verbs<bridge::Verb>),
    /// Send credits to a linked network, relay between the two, and see how the link stands
    Link(Verbs<link::Verb>),

    /// Make and manage keys
    #[command(subcommand)]
    Keys(keys::Verb),
    /// Open, freeze and show accounts, and rotate their keys
    Account(Verbs<account::Verb>),
    /// Register and accredit the businesses that handle waste
    Participant(Verbs<participant::Verb>),
    /// Deposit and withdraw USDC
    Usdc(Verbs<usdc::Verb>),
    /// Propose, vote on and execute changes
    Gov(Verbs<gov::Verb>),
    /// Inspect, sign, combine and send transactions
    Tx(Verbs<tx::Verb>),
    /// Keep the files that support a record, and fetch and check them
    #[command(subcommand)]
    Evidence(evidence::Verb),
    /// Copy provenance documents to IPFS
    #[command(subcommand)]
    Ipfs(ipfs::Verb),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<Printout> {
        let app = App::new(self.options)?;
        let says_so_itself = matches!(self.command, Command::Status);
        let report = self.command.run(&app).await;
        if let Some(stale) = app.client.stale().filter(|_| !says_so_itself) {
            app.warn(format_args!("{stale}; `daucus status` says why"));
        }
        report
    }
}

impl Command {
    async fn run(self, app: &App) -> anyhow::Result<Printout> {
        match self {
            Command::Demo(demo) => Box::pin(demo.run(app)).await,
            Command::Testnet(verb) => verb.run(app).await,
            Command::Bench(bench) => bench.run(app).await,
            Command::Dev(dev) => dev.run(app).await,
            Command::Init(init) => init.run(app),
            Command::Run(run) => run.run(app).await,
            Command::Gateway(gateway) => gateway.run(app).await,
            Command::Genesis(verb) => verb.run(app),
            Command::Snapshot(it) => it.verb.run(&it.home.home()),
            Command::Db(it) => it.verb.run(&it.home.home(), app),
            Command::Voting(it) => it.verb.run(&it.home.home()),
            Command::Status => status::run(app).await,
            Command::Massid(it) => it.verb.run(app, it.signing).await,
            Command::Certificate(it) => it.verb.run(app, it.signing).await,
            Command::Offer(it) => it.verb.run(app, it.signing).await,
            Command::Hold(it) => it.verb.run(app, it.signing).await,
            Command::Purchases(list) => list.run(app).await,
            Command::Collection(it) => it.verb.run(app, it.signing).await,
            Command::Project(it) => it.verb.run(app, it.signing).await,
            Command::Buy(buy) => buy.run(app).await,
            Command::Retire(retire) => retire.run(app).await,
            Command::Transfer(transfer) => transfer.run(app).await,
            Command::Cancel(cancel) => cancel.run(app).await,
            Command::Donate(donate) => donate.run(app).await,
            Command::Sweep(signing) => credits::sweep(app, signing).await,
            Command::Rewards(it) => it.verb.run(app, it.signing).await,
            Command::Balance(balance) => balance.run(app).await,
            Command::Supply(supply) => supply.run(app).await,
            Command::Retirements(list) => list.run(app).await,
            Command::Trace(trace) => trace.run(app).await,
            Command::Proof(verb) => verb.run(app).await,
            Command::Audit(audit) => audit.run(app).await,
            Command::Index(index) => index.run(app).await,
            Command::Report(verb) => verb.run(app).await,
            Command::Pool(it) => it.verb.run(app, it.signing).await,
            Command::Swap(it) => it.verb.run(app, it.signing).await,
            Command::Liquidity(it) => it.verb.run(app, it.signing).await,
            Command::Loan(it) => it.verb.run(app, it.signing).await,
            Command::Vesting(it) => it.verb.run(app, it.signing).await,
            Command::Mandate(it) => it.verb.run(app, it.signing).await,
            Command::Bundle(it) => it.verb.run(app, it.signing).await,
            Command::Reserves(it) => it.verb.run(app, it.signing).await,
            Command::Bridge(it) => it.verb.run(app, it.signing).await,
            Command::Link(it) => it.verb.run(app, it.signing).await,
            Command::Keys(verb) => verb.run(app),
            Command::Account(it) => it.verb.run(app, it.signing).await,
            Command::Participant(it) => it.verb.run(app, it.signing).await,
            Command::Usdc(it) => it.verb.run(app, it.signing).await,
            Command::Gov(it) => it.verb.run(app, it.signing).await,
            Command::Tx(it) => it.verb.run(app, it.signing).await,
            Command::Evidence(verb) => verb.run(app).await,
            Command::Ipfs(verb) => verb.run(app).await,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "daucus", &mut script);
                let script = String::from_utf8(script)?;
                Ok(Printout::new(&script, &script))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_arguments_of_a_command_clash() {
        Cli::command().debug_assert();
    }

    #[test]
    fn the_reference_is_made_from_the_commands() {
        let options = clap_markdown::MarkdownOptions::new()
            .title("Every command".into())
            .show_footer(false)
            .show_table_of_contents(false);
        let made = clap_markdown::help_markdown_custom::<Cli>(&options);
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
        if std::env::var_os("DAUCUS_REWRITE").is_some() {
            std::fs::write(path, &made).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == made,
            "{path} is out of date, and DAUCUS_REWRITE=1 rewrites it"
        );
    }
}
