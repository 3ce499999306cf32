//! What came of sending, and how it is told.

use std::fmt::Display;

use anyhow::anyhow;
use daucus_client::lookup::Tickets;
use daucus_client::sending::Effects;
use daucus_runtime::event::Event;
use daucus_runtime::mass_id::MassId;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::Hash;
use serde_json::{Value, json};

use super::Signing;
use crate::app::App;
use crate::printout::{Printout, counted};

const EVENTS_SHOWN: usize = 20;
const REFUSALS_SHOWN: usize = 50;

/// What one or more transactions did, or would do, ready to be told.
pub struct Told<'a> {
    app: &'a App,
    signing: Signing,
    transactions: Vec<Hash>,
    height: Option<u64>,
    pub events: Vec<Event>,
}

/// The same for many actions, with the place of each that was refused.
pub struct ToldBulk<'a> {
    pub outcome: Told<'a>,
    pub refused: Vec<(usize, Refusal)>,
}

impl ToldBulk<'_> {
    /// Drops the refusals that only say that the work is done, as when another run got there first.
    pub fn excuse(&mut self, is_done: impl Fn(&Refusal) -> bool) {
        self.refused.retain(|(_, why)| !is_done(why));
    }

    /// As [`ToldBulk::conclude`], for an action on each of `ids`, which it names by their tickets too.
    pub async fn conclude_for_batches(&self, report: Printout, ids: &[MassId]) -> anyhow::Result<Printout> {
        let refused: Vec<_> = self.refused.iter().take(REFUSALS_SHOWN).map(|(place, _)| ids[*place]).collect();
        let tickets = Tickets::of(&self.outcome.app.client, &refused).await?;
        Ok(self.conclude(report, |place| tickets.label(&ids[place])))
    }

    /// Makes `report` a failure if anything was refused, naming each action by `label`.
    pub fn conclude<Label: Display>(&self, report: Printout, label: impl Fn(usize) -> Label) -> Printout {
        let line = |(place, why): &(usize, Refusal)| format!("\n  {} (code {}): {why}", label(*place), why.code());
        let lines: String = self.refused.iter().take(REFUSALS_SHOWN).map(line).collect();
        let failure = anyhow!("the ledger refused {}:{lines}", counted(self.refused.len(), "action"));
        Printout { failure: (!self.refused.is_empty()).then_some(failure), ..report }
    }
}

impl<'a> Told<'a> {
    pub fn new(app: &'a App, signing: Signing, Effects { transactions, height, events, .. }: Effects) -> Self {
        Self { app, signing, transactions, height, events }
    }

    /// The events, as they are and in words, with the id of the first record that they made.
    pub fn report(&self) -> Printout {
        let id = self.events.iter().find_map(|event| match event {
            Event::AccountOpened { account, .. } => Some(json!(account)),
            Event::ParticipantRegistered { participant } => Some(json!(participant.id)),
            Event::WithdrawalRequested { withdrawal, .. } => Some(json!(withdrawal)),
            Event::OfferOpened { offer } => Some(json!(offer.id)),
            Event::CertificateIssued { certificate, .. } => Some(json!(certificate)),
            Event::ProjectEndorsed { project, .. } => Some(json!(project)),
            Event::ReportApproved { report, .. } => Some(json!(report)),
            Event::Proposed { proposal, .. } => Some(json!(proposal)),
            Event::VestingCreated { vesting, .. } => Some(json!(vesting)),
            Event::MandateGranted { mandate } => Some(json!(mandate.id)),
            Event::BundleCreated { bundle, .. } => Some(json!(bundle)),
            Event::Retired { retirement, .. } => Some(json!(retirement)),
            Event::BridgedOut { outbound } => Some(json!(outbound.id)),
            _ => None,
        });
        self.report_with(json!({ "id": id, "events": self.events }), self.in_words())
    }

    pub fn in_words(&self) -> String {
        in_words(self.app, &self.events)
    }

    /// A command's own result, with what became of its transactions.
    pub fn report_with(&self, fields: Value, text: impl Display) -> Printout {
        Printout::new(&self.with_fate(fields), self.framed(text))
    }

    pub fn with_fate(&self, mut fields: Value) -> Value {
        fields["transaction"] = json!(self.transactions.last());
        fields["transactions"] = json!(self.transactions);
        fields["height"] = json!(self.height);
        fields["reference"] = json!(self.signing.reference);
        fields["dry_run"] = json!(self.signing.dry_run);
        fields["unsigned"] = json!(self.signing.unsigned.as_ref().map(|path| path.display().to_string()));
        fields
    }

    pub fn framed(&self, text: impl Display) -> String {
        match (&self.signing.unsigned, self.height, &self.transactions[..]) {
            _ if self.signing.dry_run => format!("Dry run: nothing was sent. This is what it would do:\n{text}"),
            (Some(path), _, [_]) => {
                format!("Wrote {}; sign it with `daucus tx sign`. Sent now, it would do this:\n{text}", path.display())
            }
            (_, Some(height), [only]) => format!("{text}\nFinal in block {height}, as transaction {only}."),
            (_, Some(height), several) => {
                format!("{text}\nFinal by block {height}, in {} transactions.", several.len())
            }
            _ => text.to_string(),
        }
    }
}

/// A line an event. Movements are left out where another event sums them up.
pub fn in_words(app: &App, events: &[Event]) -> String {
    let is_movement = |event: &&Event| matches!(event, Event::Moved { .. });
    let only_moves = events.iter().all(|event| is_movement(&event));
    let told: Vec<_> = events.iter().filter(|event| only_moves || !is_movement(event)).collect();
    let more = (told.len() > EVENTS_SHOWN).then(|| format!("... and {} more", told.len() - EVENTS_SHOWN));
    app.with_names(told.iter().take(EVENTS_SHOWN).map(ToString::to_string).chain(more).collect::<Vec<_>>().join("\n"))
}
