//! Everything that a transaction can ask for.

use macro_rules_attribute::apply;

use crate::ledger::{Ledger, Outcome, require};
use crate::refusal::Refusal;
use crate::subjects::account::records::Account;
use crate::subjects::settings::records::Pause;
use crate::value::Address;

/// Gives each action its fixed number, and sends it to the `execute` of its own type.
macro_rules! actions {
    ($($subject:ident :: $action:ident = $number:literal,)*) => {
        #[apply(tagged)]
        #[allow(clippy::large_enum_variant, reason = "the largest is also the commonest")]
        pub enum Action { $($action(crate::subjects::$subject::actions::$action) = $number,)* }

        $(impl From<crate::subjects::$subject::actions::$action> for Action {
            fn from(action: crate::subjects::$subject::actions::$action) -> Self {
                Self::$action(action)
            }
        })*

        impl Action {
            /// The `type` of each action, in the spelling of Rust.
            pub const NAMES: &[&str] = &[$(stringify!($action)),*];

            pub fn name(&self) -> &'static str {
                match self { $(Self::$action(_) => stringify!($action),)* }
            }

            fn dispatch(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
                match self { $(Self::$action(action) => action.execute(ledger, sender),)* }
            }
        }
    };
}

actions! {
    account::OpenAccount = 1,
    account::RotateKeys = 2,
    account::FreezeAccount = 3,
    account::UnfreezeAccount = 4,
    participant::RegisterParticipant = 5,
    participant::MoveLink = 6,
    participant::Accredit = 7,
    participant::WithdrawAccreditation = 8,
    usdc::DepositUsdc = 9,
    usdc::RequestWithdrawal = 10,
    usdc::SettleWithdrawal = 11,
    usdc::ReturnWithdrawal = 12,
    mass_id::SubmitMassId = 13,
    mass_id::ExtendMassId = 14,
    mass_id::AmendMassId = 15,
    mass_id::AuditMassId = 16,
    mass_id::RecordMassId = 17,
    certificate::IssueCertificate = 18,
    credit::Transfer = 19,
    credit::CancelCredits = 20,
    collection::CreateCollection = 21,
    collection::SetCollectionMember = 22,
    offer::OpenOffer = 23,
    offer::CloseOffer = 24,
    purchase::Buy = 25,
    reward::ClaimReward = 26,
    retirement::Retire = 27,
    revocation::RevokeCertificate = 28,
    revocation::RevokeMassId = 29,
    revocation::SweepRevoked = 30,
    revocation::DonateToBuffer = 31,
    project::EndorseProject = 32,
    project::WithdrawEndorsement = 33,
    project::ApproveReport = 34,
    project::IssueRemoval = 35,
    proposal::Propose = 36,
    proposal::CastVote = 37,
    proposal::WithdrawVote = 38,
    proposal::ExecuteProposal = 39,
    proposal::CancelProposal = 40,
    settings::PauseRegistry = 41,
    validator::ReportEquivocation = 42,
    offer::Resell = 43,
    vesting::CreateVesting = 44,
    vesting::ReleaseVesting = 45,
    vesting::ReturnVesting = 46,
    mandate::GrantMandate = 47,
    mandate::EndMandate = 48,
    mandate::RetireUnderMandate = 49,
    bundle::CreateBundle = 50,
    bundle::TransferBundle = 51,
    bundle::RetireBundle = 52,
    bundle::UnpackBundle = 53,
    reserves::CommitReserves = 54,
    bridge::BridgeIn = 55,
    bridge::ReportSpent = 56,
    bridge::BridgeOut = 57,
    bridge::ConfirmRetired = 58,
    bridge::SetLabels = 59,
}

impl Action {
    /// Governance is how every other stop is lifted, so nothing stops it.
    fn is_governance(&self) -> bool {
        matches!(
            self,
            Self::Propose(_)
                | Self::CastVote(_)
                | Self::WithdrawVote(_)
                | Self::ExecuteProposal(_)
                | Self::CancelProposal(_)
                | Self::ReportEquivocation(_)
        )
    }

    /// What an emergency calls for.
    fn runs_while_paused(&self) -> bool {
        matches!(
            self,
            Self::RotateKeys(_)
                | Self::FreezeAccount(_)
                | Self::UnfreezeAccount(_)
                | Self::RevokeCertificate(_)
                | Self::RevokeMassId(_)
                | Self::ReportSpent(_)
                | Self::EndMandate(_)
        )
    }
}

pub(crate) fn execute(ledger: &mut Ledger, sender: &Address, action: &Action) -> Outcome {
    // Read again for each action: the one before may have changed the sender's roles, or frozen it.
    let sender: Account = ledger.load(sender)?;
    if !action.is_governance() {
        require!(!sender.frozen, Refusal::Frozen { account: sender.address });
        if !action.runs_while_paused() {
            ledger.only::<Pause>()?.check(ledger.now)?;
        }
    }
    action.dispatch(ledger, &sender)
}
