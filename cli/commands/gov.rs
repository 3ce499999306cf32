//! `gov`.

use std::time::Duration;

use anyhow::ensure;
use daucus_node::clock;
use daucus_rpc::api::{GetNetwork, GetProposal, GetStatus, ListMethodologies, ListProposals, ListSymbols, ListVoters};
use daucus_runtime::chain::PROTOCOL;
use daucus_runtime::governance::{
    CancelProposal, CastVote, Change, ExecuteProposal, Parameter, PauseRegistry, ProposalId, Propose, WithdrawVote,
};
use daucus_runtime::value::{Name, Note};
use serde_json::json;

use super::proposal::What;
use crate::app::App;
use crate::printout::{Facts, Printout, cells, table};
use crate::sending::Signing;

const TITLE_BYTES: usize = 160;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Open a proposal (a holder of GOV)
    Propose {
        #[command(subcommand)]
        what: What,
        /// [default: the first change, in words]
        #[arg(long, global = true)]
        title: Option<Name>,
        #[arg(long, global = true)]
        description: Option<Note>,
    },
    /// Vote for a proposal with all your GOV, which is locked until it closes
    Vote { proposal: ProposalId },
    /// Take your vote back
    Unvote { proposal: ProposalId },
    /// Carry out a proposal that has passed and waited out its timelock (anyone)
    Execute {
        proposal: ProposalId,
        /// Wait for the timelock to end
        #[arg(long)]
        wait: bool,
    },
    /// Close a proposal of your own
    Cancel { proposal: ProposalId },
    /// Show a proposal in plain words
    Show { proposal: ProposalId },
    /// List the proposals
    List,
    /// Stop the registry for as long as governance needs to act (pauser)
    Pause {
        #[arg(long)]
        reason: Note,
    },
    /// Report the conflicting votes that the node has seen, which removes their validator (anyone)
    Report,
    /// Show the parameters, with their bounds
    Parameters,
    /// List the validators
    Validators,
    /// List the credit symbols
    Symbols,
    /// List the methodologies, or print one as JSON to base a new one on
    Methodologies { name: Option<String> },
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Propose { what, title, description } => {
                let changes = what.changes(app).await?;
                ensure!(!changes.is_empty(), "there are no changes in that file");
                // A title that told of one change would hide the others from a voter.
                let count = if changes.len() > 1 { format!("{} changes: ", changes.len()) } else { String::new() };
                let words = count + &changes.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
                let (start, rest) = words.split_at(words.floor_char_boundary(TITLE_BYTES));
                let in_words = start.replace(char::is_control, " ") + if rest.is_empty() { "" } else { "..." };
                warn_of_unknown_protocol(app, &changes);
                let title = title.map_or_else(|| in_words.parse(), Ok)?;
                signing.send(app, Propose { title, description, changes: changes.try_into()? }).await
            }
            Self::Vote { proposal } => {
                if let Some(found) = app.client.get(GetProposal { id: proposal }).await? {
                    warn_of_unknown_protocol(app, &found.changes);
                }
                signing.send(app, CastVote { proposal }).await
            }
            Self::Unvote { proposal } => signing.send(app, WithdrawVote { proposal }).await,
            Self::Execute { proposal, wait } => {
                let found = app.fetch(GetProposal { id: proposal }).await?;
                warn_of_unknown_protocol(app, &found.changes);
                if let Some(due) = found.executable_at.filter(|due| wait && *due > clock::now()) {
                    app.notice(format_args!("Waiting until {due}."));
                    tokio::time::sleep(Duration::from_millis(due.ms_since(clock::now()) + 1)).await;
                }
                signing.send(app, ExecuteProposal { proposal }).await
            }
            Self::Cancel { proposal } => signing.send(app, CancelProposal { proposal }).await,
            Self::Pause { reason } => signing.send(app, PauseRegistry { reason }).await,
            Self::Report => {
                let evidence = app.client.call(&GetStatus {}).await?.node.equivocations;
                ensure!(!evidence.is_empty(), "this node has seen no conflicting votes since it started");
                Ok(signing.open(app).await?.send(evidence).await?.report())
            }
            Self::Show { proposal } => show(app, proposal).await,
            Self::List => Ok(Printout::list(
                &app.client.list(ListProposals::default()).await?,
                ["id", "status", "support", "title"],
                |it| cells![it.id, it.status(clock::now()), it.support, app.with_names(&it.title)],
            )),
            Self::Parameters => {
                let parameters = app.client.call(&GetNetwork {}).await?.parameters;
                let rows = Parameter::ALL
                    .iter()
                    .map(|it| cells![it, parameters.value(*it), it.bounds().start(), it.bounds().end()]);
                Ok(Printout::new(&parameters, table(["parameter", "value", "least", "most"], rows)))
            }
            Self::Validators => {
                let set = app.client.call(&GetNetwork {}).await?.validators;
                Ok(Printout::list(&set.validators, ["name", "power", "since", "address", "consensus key"], |it| {
                    cells![it.member.name, it.power, it.since, it.member.address, it.member.consensus_key]
                }))
            }
            Self::Symbols => Ok(Printout::list(
                &app.client.list(ListSymbols::default()).await?,
                ["symbol", "benefit", "unit", "floor", "received", "status"],
                |it| cells![it.symbol, it.benefit, it.benefit.unit(), it.floor_price, it.countries, status(it.retired)],
            )),
            Self::Methodologies { name: Some(name) } => {
                let methodology = app.methodology(&name).await?;
                Ok(Printout::new(&methodology, serde_json::to_string_pretty(&methodology)?))
            }
            Self::Methodologies { name: None } => Ok(Printout::list(
                &app.client.list(ListMethodologies::default()).await?,
                ["methodology", "symbol", "certificate", "status"],
                |it| cells![it.methodology.id, it.methodology.symbol, it.methodology.kind.title(), status(it.retired)],
            )),
        }
    }
}

/// A mistyped protocol stops the chain for good, since no release will ever execute it.
fn warn_of_unknown_protocol(app: &App, changes: &[Change]) {
    for change in changes {
        if let Change::ScheduleUpgrade { upgrade } = change
            && upgrade.version > PROTOCOL
        {
            app.warn(format_args!(
                "this release knows protocols 1 to {PROTOCOL}, not {}. The chain will stop before block {} unless the \
                 validators have a release that does, and then nothing can be cancelled",
                upgrade.version, upgrade.height
            ));
        }
    }
}

fn status(retired: bool) -> &'static str {
    if retired { "retired" } else { "active" }
}

async fn show(app: &App, id: ProposalId) -> anyhow::Result<Printout> {
    let proposal = app.fetch(GetProposal { id }).await?;
    let voters = app.client.list(ListVoters::default()).await?;
    let votes = voters.iter().flat_map(|voter| {
        voter.ballots.iter().filter(|it| it.proposal == id).map(|it| format!("{} with {}", voter.account, it.weight))
    });
    let status = proposal.status(clock::now());
    let facts = Facts::default()
        .with("Proposal", format_args!("{id}, by {}", proposal.proposer))
        .with("Title", &proposal.title)
        .with_each("Description", proposal.description.as_ref())
        .with_each("It would", &proposal.changes)
        .with_each("In full", proposal.changes.iter().flat_map(Change::terms))
        .with("Status", status)
        .with("Support", format_args!("{} GOV; it needs more than {}", proposal.support, proposal.needed))
        .with_each("Votes", votes)
        .with("Voting ends", proposal.voting_ends_at)
        .with_each("Timelock ends", proposal.executable_at);
    let mut fields = json!(proposal);
    fields["status"] = json!(status);
    Ok(Printout::new(&fields, app.with_names(facts)))
}
