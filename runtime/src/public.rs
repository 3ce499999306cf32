//! The paths under which clients know the subjects. They are promised, so they stay when code moves.

/// Accounts: who may send transactions, with which keys, in which roles.
pub mod account {
    pub use crate::names::Role;
    pub use crate::subjects::account::actions::{
        FreezeAccount, LiftFreeze, OpenAccount, RotateKeys, SetCountry, UnfreezeAccount,
    };
    pub use crate::subjects::account::records::{Account, Authority};
}

/// The bridge: credits of Verra and Gold Standard, which a bridge account holds locked at their source.
pub mod bridge {
    pub use crate::names::{Numbering, OutboundId, SerialRange};
    pub use crate::subjects::bridge::actions::{
        BridgeIn, BridgeOut, ConfirmDelivered, ConfirmRetired, Reissue, Replacement, ReportSpent, ReturnOutbound,
        SetLabels,
    };
    pub use crate::subjects::bridge::records::{
        Blocklist, Bridged, Delivery, DeliveryOutcome, Outbound, Serial, SourceFacts, Spent,
    };
}

/// Certificates: where every credit comes from.
pub mod certificate {
    pub use crate::names::{CertificateId, CertificateKind};
    pub use crate::subjects::certificate::actions::IssueCertificate;
    pub use crate::subjects::certificate::records::{Certificate, Denomination, Origin};
}

/// Named sets of certificates.
pub mod collection {
    pub use crate::subjects::collection::actions::{CreateCollection, SetCollectionMember};
    pub use crate::subjects::collection::records::Collection;
}

/// Who holds what, and the symbols that credits are held under.
pub mod credit {
    pub use crate::names::{Asset, Escrow, Holder, Place};
    pub use crate::subjects::credit::actions::{CancelCredits, Transfer};
    pub use crate::subjects::credit::records::{
        Balance, Benefit, Certificates, CountryRule, CreditSymbol, Line, Portion, Shelf, Supply, Totals,
    };
}

/// Vesting, mandates, bundles and proof of reserves.
pub mod custody {
    pub use crate::names::{BundleId, MandateId, ReservesId, VestingId};
    pub use crate::subjects::bundle::actions::{CreateBundle, RetireBundle, TransferBundle, UnpackBundle};
    pub use crate::subjects::bundle::records::{Bundle, BundleStatus};
    pub use crate::subjects::mandate::actions::{EndMandate, GrantMandate, RetireUnderMandate};
    pub use crate::subjects::mandate::records::{Mandate, MandateUse};
    pub use crate::subjects::reserves::actions::CommitReserves;
    pub use crate::subjects::reserves::records::{ClientBalance, CurrentReserves, Reserves, Sibling, SumNode, SumTree};
    pub use crate::subjects::vesting::actions::{CreateVesting, ReleaseVesting, ReturnVesting};
    pub use crate::subjects::vesting::records::{Condition, Tranche, Vesting, VestingTerms};
}

/// Proposals, and the parameters, pause and protocol that they set.
pub mod governance {
    pub use crate::names::{Parameter, ProposalId};
    pub use crate::subjects::proposal::actions::{CancelProposal, CastVote, ExecuteProposal, Propose, WithdrawVote};
    pub use crate::subjects::proposal::records::{Ballot, Change, Proposal, ProposalStatus, Voter};
    pub use crate::subjects::settings::actions::PauseRegistry;
    pub use crate::subjects::settings::records::{Parameters, Pause, PausedTime, Protocol, Upgrade};
}

/// Links to other networks, and the packets that carry credits over them.
pub mod link {
    pub use crate::names::LinkName;
    pub use crate::subjects::link::actions::{ReportFork, UpdateLink};
    pub use crate::subjects::link::records::{
        Anchor, FarHeader, FarValidators, Link, LinkLimits, LinkTerms, Mirror, Passport, Source,
    };
    pub use crate::subjects::packet::actions::{
        AcknowledgePacket, ReceivePacket, SendOverLink, ShowPassport, TimeOutPacket,
    };
    pub use crate::subjects::packet::records::{
        Acknowledgement, Arrival, Bounce, HomeLines, LinkedReceipt, Packet, PacketBody, PacketStatus,
    };
}

/// Loans of USDC against credits.
pub mod loan {
    pub use crate::names::{LoanId, LoanStatus};
    pub use crate::subjects::loan::actions::{
        CancelLoan, CollectRepayment, ExtendLoan, FundLoan, RepayLoan, RequestLoan, SeizeCollateral,
    };
    pub use crate::subjects::loan::records::{Deadline, Loan, LoanTerms};
}

/// Swapping a pool's shares for USDC, and the liquidity that allows it.
pub mod market {
    pub use crate::subjects::market::actions::{AddLiquidity, BuyShares, RemoveLiquidity, SellShares};
    pub use crate::subjects::market::records::{Liquidity, Market, Side, Stake};
}

/// MassIDs: one weighed batch of waste each.
pub mod mass_id {
    pub use crate::names::{MassId, PartyRole};
    pub use crate::subjects::batch::records::{Batch, CustodyEvent, Party, Step};
    pub use crate::subjects::mass_id::actions::{
        AmendMassId, AuditMassId, AuditRevision, ExtendMassId, NoteTicket, RecordMassId, ReplaceMassId, SubmitMassId,
        SubmitTicket, VoidMassId, likely_duplicate,
    };
    pub use crate::subjects::mass_id::records::{
        Audit, Chapter, Decision, Load, LoadBook, LoadClaim, LoadKey, MassIdRecord, Recording, RuleResult, Stage,
        Story, Turn, Verdict,
    };
}

/// Which batches qualify, for how much, and who is paid.
pub mod methodology {
    pub use crate::names::MethodologyId;
    pub use crate::subjects::methodology::records::{
        CarbonLine, CarbonModel, EmissionFactor, Finding, Formula, Methodology, MethodologyRecord, Payload,
        RewardTable, Rows, Rule, Split, SubtypeCodes, SubtypeSplit, VehiclePayload,
    };
}

/// What is for sale.
pub mod offer {
    pub use crate::names::OfferId;
    pub use crate::subjects::offer::actions::{CloseOffer, OpenOffer, Resell};
    pub use crate::subjects::offer::records::Offer;
}

/// The businesses that handle waste, and their accreditations.
pub mod participant {
    pub use crate::names::ParticipantId;
    pub use crate::subjects::participant::actions::{
        Accredit, DeclareAlias, MoveLink, RecordAnalysis, RegisterParticipant, SetCeiling, WithdrawAccreditation,
    };
    pub use crate::subjects::participant::records::{
        Accreditation, Alias, Analysis, Baseline, BusinessSize, Ceiling, FreshLink, Measure, Participant,
        RecyclerTerms, Tally,
    };
}

/// Pools of like credits, and their shares.
pub mod pool {
    pub use crate::names::PoolName;
    pub use crate::subjects::pool::actions::{DepositToPool, RedeemShares, TopUpPool};
    pub use crate::subjects::pool::records::{Pool, PoolLimits, PoolStock, PoolTerms, Provenance};
}

/// Removal projects and their reports.
pub mod project {
    pub use crate::names::{ProjectId, ReportId};
    pub use crate::subjects::project::actions::{
        AdoptProject, ApproveReport, EndorseProject, IssueRemoval, WithdrawEndorsement, WithdrawReport,
    };
    pub use crate::subjects::project::records::{Project, ProjectTerms, Report, WithdrawnReport};
}

/// Buying credits, and the receipts of purchases.
pub mod purchase {
    pub use crate::names::PurchaseId;
    pub use crate::subjects::purchase::actions::{Buy, Order, RetireOnPurchase};
    pub use crate::subjects::purchase::records::{Fill, Purchase};
}

/// Retiring credits, and the receipts of retirements.
pub mod retirement {
    pub use crate::names::RetirementId;
    pub use crate::subjects::retirement::actions::Retire;
    pub use crate::subjects::retirement::records::{Dedication, Purpose, RetiredLine, Retirement};
}

/// Revocation, and making good what it leaves short.
pub mod revocation {
    pub use crate::names::Revocation;
    pub use crate::subjects::hold::actions::{LiftHold, PlaceHold};
    pub use crate::subjects::hold::records::{Held, Hold};
    pub use crate::subjects::revocation::actions::{DonateToBuffer, RevokeCertificate, RevokeMassId, SweepRevoked};
    pub use crate::subjects::revocation::records::Cover;
}

/// The price of a credit, split among those who did the work.
pub mod reward {
    pub use crate::subjects::methodology::records::{Payee, RewardRole, Share};
    pub use crate::subjects::reward::actions::{ClaimReward, RewardTree};
    pub use crate::subjects::reward::records::{Allocation, Claim, Entitlement, Forfeit, Rewards};
}

/// USDC in and out.
pub mod usdc {
    pub use crate::names::WithdrawalId;
    pub use crate::subjects::usdc::actions::{
        AcceptWithdrawal, DepositUsdc, FollowStandingOrder, RequestWithdrawal, ReturnWithdrawal, ReverseDeposit,
        SetStandingOrder, SettleWithdrawal,
    };
    pub use crate::subjects::usdc::records::{
        Acceptance, Deposit, Payout, StandingOrder, Treasury, Withdrawal, WithdrawalStatus,
    };
}
