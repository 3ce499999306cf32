//! Everything that a transaction can ask for.

use macro_rules_attribute::apply;

use crate::ledger::{Ledger, Outcome, require};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::subjects::account::records::Account;
use crate::subjects::settings::records::Pause;
use crate::value::Address;

/// What keeps an action from running, before any rule of its own.
#[derive(Clone, Copy)]
enum StoppedBy {
    /// Governance is how every other stop is lifted, and anyone may take back a permission of its own.
    Nothing,
    /// A freeze of its sender. It runs during a pause, since an emergency may call for it.
    Freeze,
    FreezeOrPause,
}

/// Gives each action its fixed number, says what stops it, and sends it to the `execute` of its own type. After
/// `once` comes what stopped it before stops were made to fit the harm.
macro_rules! actions {
    ($($subject:ident :: $action:ident = $number:literal, $stopped_by:ident $(, once $before:ident)?;)*) => {
        /// One step of a transaction.
        #[apply(tagged)]
        #[allow(clippy::large_enum_variant, reason = "the largest is also the commonest")]
        #[allow(missing_docs, reason = "each variant is described by the struct that it wraps")]
        pub enum Action { $($action(crate::subjects::$subject::actions::$action) = $number,)* }

        $(impl From<crate::subjects::$subject::actions::$action> for Action {
            fn from(action: crate::subjects::$subject::actions::$action) -> Self {
                Self::$action(action)
            }
        })*

        impl Action {
            /// The `type` of each action, in the spelling of Rust.
            pub const NAMES: &[&str] = &[$(stringify!($action)),*];

            /// Its `type` in the spelling of Rust, such as `OpenAccount`.
            pub fn name(&self) -> &'static str {
                match self { $(Self::$action(_) => stringify!($action),)* }
            }

            fn stopped_by(&self, rules: &Rules) -> StoppedBy {
                match self {$(
                    $(Self::$action(_) if !rules.stops_fit_the_harm => StoppedBy::$before,)?
                    Self::$action(_) => StoppedBy::$stopped_by,
                )*}
            }

            fn dispatch(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
                match self { $(Self::$action(action) => action.execute(ledger, sender),)* }
            }
        }
    };
}

actions! {
    account::OpenAccount = 1, FreezeOrPause;
    account::RotateKeys = 2, Freeze;
    account::FreezeAccount = 3, Freeze;
    account::UnfreezeAccount = 4, Freeze;
    participant::RegisterParticipant = 5, FreezeOrPause;
    participant::MoveLink = 6, FreezeOrPause;
    participant::Accredit = 7, FreezeOrPause;
    participant::WithdrawAccreditation = 8, Freeze, once FreezeOrPause;
    usdc::DepositUsdc = 9, FreezeOrPause;
    usdc::RequestWithdrawal = 10, FreezeOrPause;
    usdc::SettleWithdrawal = 11, FreezeOrPause;
    usdc::ReturnWithdrawal = 12, FreezeOrPause;
    mass_id::SubmitMassId = 13, FreezeOrPause;
    mass_id::ExtendMassId = 14, FreezeOrPause;
    mass_id::AmendMassId = 15, FreezeOrPause;
    mass_id::AuditMassId = 16, FreezeOrPause;
    mass_id::RecordMassId = 17, FreezeOrPause;
    certificate::IssueCertificate = 18, FreezeOrPause;
    credit::Transfer = 19, FreezeOrPause;
    credit::CancelCredits = 20, FreezeOrPause;
    collection::CreateCollection = 21, FreezeOrPause;
    collection::SetCollectionMember = 22, FreezeOrPause;
    offer::OpenOffer = 23, FreezeOrPause;
    offer::CloseOffer = 24, Nothing, once FreezeOrPause;
    purchase::Buy = 25, FreezeOrPause;
    reward::ClaimReward = 26, FreezeOrPause;
    retirement::Retire = 27, FreezeOrPause;
    revocation::RevokeCertificate = 28, FreezeOrPause, once Freeze;
    revocation::RevokeMassId = 29, FreezeOrPause, once Freeze;
    revocation::SweepRevoked = 30, FreezeOrPause;
    revocation::DonateToBuffer = 31, FreezeOrPause;
    project::EndorseProject = 32, FreezeOrPause;
    project::WithdrawEndorsement = 33, Freeze, once FreezeOrPause;
    project::ApproveReport = 34, FreezeOrPause;
    project::IssueRemoval = 35, FreezeOrPause;
    proposal::Propose = 36, Nothing;
    proposal::CastVote = 37, Nothing;
    proposal::WithdrawVote = 38, Nothing;
    proposal::ExecuteProposal = 39, Nothing;
    proposal::CancelProposal = 40, Nothing;
    settings::PauseRegistry = 41, FreezeOrPause;
    validator::ReportEquivocation = 42, Nothing;
    offer::Resell = 43, FreezeOrPause;
    vesting::CreateVesting = 44, FreezeOrPause;
    vesting::ReleaseVesting = 45, FreezeOrPause;
    vesting::ReturnVesting = 46, FreezeOrPause;
    mandate::GrantMandate = 47, FreezeOrPause;
    mandate::EndMandate = 48, Nothing, once Freeze;
    mandate::RetireUnderMandate = 49, FreezeOrPause;
    bundle::CreateBundle = 50, FreezeOrPause;
    bundle::TransferBundle = 51, FreezeOrPause;
    bundle::RetireBundle = 52, FreezeOrPause;
    bundle::UnpackBundle = 53, FreezeOrPause;
    reserves::CommitReserves = 54, FreezeOrPause;
    bridge::BridgeIn = 55, FreezeOrPause;
    bridge::ReportSpent = 56, FreezeOrPause, once Freeze;
    bridge::BridgeOut = 57, FreezeOrPause;
    bridge::ConfirmRetired = 58, FreezeOrPause;
    bridge::SetLabels = 59, FreezeOrPause;
    mass_id::AuditRevision = 60, FreezeOrPause;
    account::LiftFreeze = 61, Freeze;
    account::SetCountry = 62, FreezeOrPause;
    participant::SetCeiling = 63, FreezeOrPause;
    participant::RecordAnalysis = 64, FreezeOrPause;
    usdc::ReverseDeposit = 65, FreezeOrPause;
    usdc::AcceptWithdrawal = 66, FreezeOrPause;
    project::AdoptProject = 67, FreezeOrPause;
    project::WithdrawReport = 68, Freeze;
    bridge::ConfirmDelivered = 69, FreezeOrPause;
    bridge::ReturnOutbound = 70, FreezeOrPause;
    bridge::Reissue = 71, FreezeOrPause;
    mass_id::SubmitTicket = 72, FreezeOrPause;
    mass_id::NoteTicket = 73, FreezeOrPause;
    mass_id::VoidMassId = 74, FreezeOrPause;
    mass_id::ReplaceMassId = 75, FreezeOrPause;
    hold::PlaceHold = 76, Freeze;
    hold::LiftHold = 77, FreezeOrPause;
    participant::DeclareAlias = 78, FreezeOrPause;
    usdc::SetStandingOrder = 79, Nothing;
    usdc::FollowStandingOrder = 80, FreezeOrPause;
    pool::DepositToPool = 81, FreezeOrPause;
    pool::RedeemShares = 82, FreezeOrPause;
    pool::TopUpPool = 83, FreezeOrPause;
    market::BuyShares = 84, FreezeOrPause;
    market::SellShares = 85, FreezeOrPause;
    market::AddLiquidity = 86, FreezeOrPause;
    market::RemoveLiquidity = 87, FreezeOrPause;
    loan::RequestLoan = 88, FreezeOrPause;
    loan::CancelLoan = 89, Nothing;
    loan::FundLoan = 90, FreezeOrPause;
    loan::RepayLoan = 91, FreezeOrPause;
    loan::ExtendLoan = 92, FreezeOrPause;
    loan::SeizeCollateral = 93, FreezeOrPause;
    loan::CollectRepayment = 94, FreezeOrPause;
    link::UpdateLink = 95, Freeze;
    link::ReportFork = 96, Nothing;
    packet::SendOverLink = 97, FreezeOrPause;
    packet::ShowPassport = 98, FreezeOrPause;
    packet::ReceivePacket = 99, FreezeOrPause;
    packet::AcknowledgePacket = 100, FreezeOrPause;
    packet::TimeOutPacket = 101, FreezeOrPause;
}

pub(crate) fn execute(ledger: &mut Ledger, sender: &Address, action: &Action) -> Outcome {
    // Read again for each action: the one before may have changed the sender's roles, or frozen it.
    let sender: Account = ledger.load(sender)?;
    let (heeds_freeze, heeds_pause) = match action.stopped_by(ledger.rules) {
        StoppedBy::Nothing => (false, false),
        StoppedBy::Freeze => (true, false),
        StoppedBy::FreezeOrPause => (true, true),
    };
    require!(!(heeds_freeze && sender.frozen), Refusal::Frozen { account: sender.address });
    if heeds_pause {
        ledger.only::<Pause>()?.check(ledger.now)?;
    }
    action.dispatch(ledger, &sender)
}
