//! `hold`.

use daucus_client::lookup::{self, Tickets};
use daucus_rpc::api::ListHolds;
use daucus_runtime::action::Action;
use daucus_runtime::refusal::{Flaw, Refusal};
use daucus_runtime::revocation::{Held, LiftHold, PlaceHold};
use daucus_runtime::value::Note;

use super::massid::Batches;
use crate::app::App;
use crate::exit::Usage;
use crate::names::NameOptions;
use crate::printout::{Printout, cells};
use crate::sending::Signing;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Stop the vault from selling these credits, and any that are issued later (operator)
    Place {
        #[command(flatten)]
        on: On,
        /// Everyone can read this
        #[arg(long)]
        reason: Note,
    },
    /// Put them on sale again (operator)
    Lift(On),
    /// List the holds in force
    List(NameOptions),
}

#[derive(clap::Args)]
pub struct On {
    #[command(flatten)]
    batches: Batches,
    /// Every batch that pays this participant, or one of its aliases
    #[arg(long)]
    participant: Option<String>,
}

impl On {
    async fn resolve(&self, app: &App) -> anyhow::Result<Vec<Held>> {
        let mut held: Vec<_> =
            self.batches.resolve(app).await?.into_iter().map(|mass_id| Held::MassId { mass_id }).collect();
        if let Some(participant) = &self.participant {
            let spellings = lookup::spellings_of(&app.client, app.participant(participant).await?).await?;
            held.extend(spellings.into_iter().map(|participant| Held::Participant { participant }));
        }
        if held.is_empty() {
            Err(Usage("name some batches, or give --file or --participant".into()).into())
        } else {
            Ok(held)
        }
    }

    async fn send(&self, app: &App, signing: Signing, action: impl Fn(Held) -> Action) -> anyhow::Result<Printout> {
        let held = self.resolve(app).await?;
        let mut bulk = signing.open(app).await?.send_each("Sending", held.iter().copied().map(action)).await?;
        for (place, _) in bulk.refused.extract_if(.., |(_, why)| *why == Refusal::from(Flaw::NoChange)) {
            app.notice(format_args!("Nothing changes for {}.", held[place]));
        }
        Ok(bulk.conclude(bulk.outcome.report(), |place| held[place]))
    }
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Place { on, reason } => {
                on.send(app, signing, |on| PlaceHold { on, reason: reason.clone() }.into()).await
            }
            Self::Lift(on) => {
                let seen = app.in_force().await?.height();
                on.send(app, signing, |on| LiftHold { on, seen }.into()).await
            }
            Self::List(names) => {
                let names = names.read(app).await?;
                let mut holds = app.in_force().await?.list(&app.client, ListHolds::default()).await?;
                holds.retain(|hold| !hold.lifted);
                let batches = holds
                    .iter()
                    .filter_map(|hold| if let Held::MassId { mass_id } = hold.on { Some(mass_id) } else { None });
                let tickets = Tickets::of(&app.client, &batches.collect::<Vec<_>>()).await?;
                Ok(Printout::list(&holds, ["on", "since", "reason"], |hold| {
                    let on = match &hold.on {
                        Held::MassId { mass_id } => format!("batch {}", tickets.label(mass_id)),
                        Held::Participant { participant } => format!("participant {}", names.called(participant)),
                        other => other.to_string(),
                    };
                    cells![on, hold.at.date(), hold.reason]
                }))
            }
        }
    }
}
