//! `vesting`.

use anyhow::ensure;
use daucus_client::sending::Refused;
use daucus_node::clock;
use daucus_rpc::api::{GetVesting, ListVestings};
use daucus_runtime::action::Action;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::custody::{
    Condition, CreateVesting, ReleaseVesting, ReturnVesting, Tranche, Vesting, VestingId, VestingTerms,
};
use daucus_runtime::value::{Amount, BadValue, Name, Symbol, Timestamp};

use super::dedication::DedicationOptions;
use crate::app::App;
use crate::arguments;
use crate::printout::{Facts, Printout, cells, counted};
use crate::sending::Signing;

#[derive(clap::Args)]
pub struct Create {
    /// A key's name, or an address
    recipient: String,
    symbol: Symbol,
    /// Tonnes that anyone may release from a date on, as 2.5@2027-06-30; may be repeated
    #[arg(
        long = "tranche",
        value_name = "TONNES@DATE",
        value_parser = tonnes_at::<Timestamp>,
        required_unless_present = "milestones"
    )]
    tranches: Vec<(Amount, Timestamp)>,
    /// Tonnes that the approver releases, as "2.5@Plant opens"; may be repeated
    #[arg(long = "milestone", value_name = "TONNES@NAME", value_parser = tonnes_at::<Name>, requires = "approver")]
    milestones: Vec<(Amount, Name)>,
    /// The account that approves the milestones
    #[arg(long, requires = "milestones")]
    approver: Option<String>,
    /// From this date on you may take back what is unreleased
    #[arg(long, value_name = "DATE")]
    reclaim_from: Timestamp,
    /// Retire each tranche for this beneficiary, instead of delivering it
    #[arg(long, value_name = "NAME")]
    beneficiary: Option<Name>,
    /// Take from these certificates, in this order [default: the oldest]
    #[arg(long, value_delimiter = ',')]
    certificates: Vec<CertificateId>,
    #[command(flatten)]
    dedication: DedicationOptions,
}

fn tonnes_at<When: std::str::FromStr<Err = BadValue>>(text: &str) -> Result<(Amount, When), BadValue> {
    let (tonnes, when) = text.split_once('@').ok_or_else(|| BadValue::expected(text, "tonnes, an @, and when"))?;
    Ok((arguments::amount(tonnes)?, when.parse()?))
}

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Put some of your credits in escrow for someone
    Create(Box<Create>),
    /// Release every tranche whose date has come (anyone), or a milestone (its approver)
    Release {
        vesting: VestingId,
        #[arg(long, value_name = "NAME")]
        milestone: Option<Name>,
    },
    /// Give what is unreleased back to the funder (the funder, from the reclaim date; the recipient, at any time)
    #[command(alias = "return")]
    Reclaim { vesting: VestingId },
    /// Show a vesting, tranche by tranche
    Show { vesting: VestingId },
    /// List the vestings
    List,
}

impl Verb {
    pub async fn run(self, app: &App, signing: Signing) -> anyhow::Result<Printout> {
        match self {
            Self::Create(create) => signing.send_once(app, create.action(app)?).await,
            Self::Release { vesting, milestone } => {
                let mut due = due(&app.fetch(GetVesting { id: vesting }).await?, milestone.as_ref());
                ensure!(!due.is_empty(), "no such tranche is due; `daucus vesting show {vesting}` lists them");
                let session = signing.open(app).await?.moving_value()?;
                let actions: Vec<Action> = due.iter().cloned().map(Into::into).collect();
                // Revocations may have left nothing good for the later tranches, which must not hold up the earlier.
                if let Err(error) = session.library.rehearse(&actions).await
                    && let Some(refused) = error.downcast_ref::<Refused>()
                    && let Some(good) = refused.failure.action.filter(|good| *good > 0)
                {
                    let left = counted(due.split_off(good as usize).len(), "tranche");
                    app.warn(format_args!("left {left} unreleased: {}", refused.failure.refusal));
                }
                Ok(session.send(due).await?.report())
            }
            Self::Reclaim { vesting } => signing.send_once(app, ReturnVesting { vesting }).await,
            Self::Show { vesting } => {
                let vesting = app.fetch(GetVesting { id: vesting }).await?;
                Ok(Printout::new(&vesting, app.with_names(describe(&vesting))))
            }
            Self::List => {
                let vestings = app.client.list(ListVestings::default()).await?;
                Ok(Printout::list(&vestings, ["id", "funder", "recipient", "unreleased", "symbol"], |it| {
                    cells![
                        it.id,
                        app.with_names(it.funder),
                        app.with_names(it.terms.recipient),
                        it.left(),
                        it.terms.symbol
                    ]
                }))
            }
        }
    }
}

impl Create {
    fn action(self, app: &App) -> anyhow::Result<CreateVesting> {
        let approver = app.optional_address(self.approver)?;
        let dated = self.tranches.into_iter().map(|(amount, at)| Tranche { amount, condition: Condition::Date { at } });
        let approved = self.milestones.into_iter().zip(approver.iter().cycle());
        let approved = approved
            .map(|((amount, name), &approver)| Tranche { amount, condition: Condition::Milestone { name, approver } });
        let terms = VestingTerms {
            recipient: app.address(&self.recipient)?,
            symbol: self.symbol,
            tranches: dated.chain(approved).collect::<Vec<_>>().try_into()?,
            retire: self.beneficiary.map(|name| self.dedication.to(name)),
            reclaimable_at: self.reclaim_from,
        };
        Ok(CreateVesting { terms, certificates: self.certificates.try_into()? })
    }
}

fn due(vesting: &Vesting, milestone: Option<&Name>) -> Vec<ReleaseVesting> {
    let is_due = |tranche: &Tranche| match &tranche.condition {
        Condition::Date { at } => milestone.is_none() && *at <= clock::now(),
        Condition::Milestone { name, .. } => milestone == Some(name),
        _ => false,
    };
    let tranches = vesting.terms.tranches.iter().zip(&vesting.unreleased).zip(1..);
    let due = tranches.filter(|((tranche, unreleased), _)| !unreleased.is_zero() && is_due(tranche));
    due.map(|(_, tranche)| ReleaseVesting { vesting: vesting.id, tranche }).collect()
}

fn describe(it: &Vesting) -> Facts {
    let tranches = it.terms.tranches.iter().zip(&it.unreleased);
    Facts::default()
        .with(
            "Vesting",
            format_args!("{}, of {} from {} for {}", it.id, it.terms.symbol, it.funder, it.terms.recipient),
        )
        .with_each("Retired for", it.terms.retire.as_ref().map(|dedication| &dedication.beneficiary))
        .with_each("Tranches", tranches.map(|(it, left)| format!("{} {}; {left} unreleased", it.amount, it.condition)))
        .with("Reclaimable", format_args!("from {}", it.terms.reclaimable_at))
        .with_each("Returned", (!it.returned.is_zero()).then_some(it.returned))
}
