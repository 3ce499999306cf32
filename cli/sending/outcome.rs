//! What came of sending, and how it is told.

use std::fmt::{self, Display};

use daucus_rpc::api::TxReceipt;
use daucus_runtime::chain::Failure;
use daucus_runtime::event::Event;
use daucus_runtime::refusal::Refusal;
use daucus_runtime::value::Hash;
use serde_json::{Value, json};

use super::Signing;
use crate::app::App;
use crate::report::Report;

const EVENTS_SHOWN: usize = 20;

/// A transaction whose action the ledger refused, or would.
#[derive(Debug, thiserror::Error)]
pub struct Refused {
    pub failure: Box<Failure>,
    /// Absent if it was never sent.
    pub transaction: Option<Hash>,
    of_several: bool,
}

impl Refused {
    /// A refusal that the command saw coming.
    pub fn foreseen(refusal: Refusal) -> Self {
        Self { failure: Box::new(Failure { action: None, refusal }), transaction: None, of_several: false }
    }
}

impl Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { action, refusal } = &*self.failure;
        action.iter().filter(|_| self.of_several).try_for_each(|index| write!(f, "action {index} "))?;
        write!(f, "refused (code {}): {refusal}", refusal.code())
    }
}

/// Turns a refusal in a receipt into an error.
pub fn succeeded(receipt: TxReceipt, actions: usize, was_sent: bool) -> Result<TxReceipt, Refused> {
    let Some(failure) = receipt.receipt.failure else { return Ok(receipt) };
    Err(Refused {
        failure: Box::new(failure),
        transaction: was_sent.then_some(receipt.receipt.transaction),
        of_several: actions > 1,
    })
}

/// What one or more transactions did, or would do.
pub struct Outcome<'a> {
    app: &'a App,
    signing: Signing,
    transactions: Vec<Hash>,
    height: Option<u64>,
    pub events: Vec<Event>,
}

impl<'a> Outcome<'a> {
    pub fn new(app: &'a App, signing: Signing) -> Self {
        Self { app, signing, transactions: Vec::new(), height: None, events: Vec::new() }
    }

    pub fn add(&mut self, TxReceipt { height, receipt, .. }: TxReceipt) {
        self.transactions.extend((!self.signing.dry_run).then_some(receipt.transaction));
        self.height = self.signing.is_live().then_some(height);
        self.events.extend(receipt.events);
    }

    /// Takes in what was sent before this.
    pub fn put_after(&mut self, earlier: Self) {
        self.transactions.splice(..0, earlier.transactions);
        self.events.splice(..0, earlier.events);
        self.height = self.height.or(earlier.height);
    }

    /// The events, as they are and in words, with the id of the first record that they made.
    pub fn report(&self) -> Report {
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
    pub fn report_with(&self, fields: Value, text: impl Display) -> Report {
        Report::new(&self.with_fate(fields), self.framed(text))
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
