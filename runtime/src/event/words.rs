//! Events in plain words. The wording is for people, and is no part of consensus.

use std::fmt;

use super::Event;
use crate::names::{Asset, LoanStatus};
use crate::subjects::loan::records::Loan;
use crate::subjects::market::records::{Side, Stake};
use crate::subjects::packet::records::Acknowledgement;
use crate::subjects::participant::records::{Analysis, Ceiling};
use crate::value::listed;

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved { from, to, asset: Asset::Credits(id), amount } => {
                write!(f, "Moved {amount} credits of certificate {id} from {from} to {to}")
            }
            Self::Moved { from, to, asset: Asset::Shares(pool), amount } => {
                write!(f, "Moved {amount} shares of {pool} from {from} to {to}")
            }
            Self::Moved { from, to, asset, amount } => write!(f, "Moved {amount} {asset} from {from} to {to}"),

            Self::AccountOpened { account, country, authority } => {
                write!(f, "Opened account {account} in {country}, signed for by {authority}")
            }
            Self::KeysChanged { account, authority } => write!(f, "{account} is now signed for by {authority}"),
            Self::AccountFrozen { account, reason } => write!(f, "Froze {account}: {reason}"),
            Self::TicketNoted { mass_id, ticket, .. } => write!(f, "MassID {mass_id} is ticket {ticket}"),
            Self::MassIdReplaced { mass_id, by, reason } => write!(f, "MassID {by} replaces {mass_id}: {reason}"),
            Self::HoldSet { hold } if hold.lifted => write!(f, "Lifted the hold on {}", hold.on),
            Self::HoldSet { hold } => write!(f, "Put {} on hold: {}", hold.on, hold.reason),
            Self::RewardForfeited { purchase, certificate, allocation: it, .. } => {
                write!(
                    f,
                    "{} forfeits {} USDC of purchase {purchase}, for certificate {certificate}",
                    it.payee, it.amount
                )
            }
            Self::AliasDeclared { alias, participant: Some(id) } => {
                write!(f, "{alias} is an alias of participant {id}")
            }
            Self::AliasDeclared { alias, participant: None } => write!(f, "{alias} is no longer an alias"),
            Self::StandingOrderSet { account, destination: Some(to) } => {
                write!(f, "{account} is to be paid out to {to}")
            }
            Self::StandingOrderSet { account, destination: None } => {
                write!(f, "{account} has ended its standing order")
            }
            Self::AccountUnfrozen { account } => write!(f, "Unfroze {account}"),
            Self::CountrySet { account, country } => write!(f, "{account} is now in {country}"),
            Self::RoleGranted { account, role } => write!(f, "Granted the {role} role to {account}"),
            Self::RoleRevoked { account, role } => write!(f, "Took the {role} role from {account}"),
            Self::ParticipantRegistered { participant } => {
                write!(f, "Registered participant {} as a {} business", participant.id, participant.size)?;
                participant.account.iter().try_for_each(|account| write!(f, ", paid through {account}"))
            }
            Self::Accredited { accreditation: it } => {
                write!(f, "Accredited {} as a {}, {}", it.participant, it.role, it.period)
            }
            Self::AccreditationWithdrawn { participant, role } => {
                write!(f, "Withdrew the accreditation of {participant} as a {role}")
            }

            Self::CeilingSet { ceiling: Ceiling { participant, role, monthly_kg, .. } } => match monthly_kg {
                Some(most) => write!(f, "Set the ceiling of {role} {participant} to {most} kg a month"),
                None => write!(f, "Lifted the ceiling of {role} {participant}"),
            },
            Self::AnalysisRecorded { analysis: Analysis { generator, waste_code, carbon_fraction, .. } } => {
                write!(f, "Waste {waste_code} of generator {generator} is {} carbon", carbon_fraction.as_percent())
            }
            Self::DepositReversed { account, amount, reference, reason } => {
                write!(f, "Took {amount} USDC of deposit {reference} back from {account}: {reason}")
            }
            Self::WithdrawalAccepted { withdrawal, treasurer } => {
                write!(f, "{treasurer} is paying withdrawal {withdrawal}")
            }
            Self::UsdcDeposited { account, amount, reference } => {
                write!(f, "Credited {amount} USDC to {account}, for deposit {reference}")
            }
            Self::WithdrawalRequested { withdrawal, account, amount } => {
                write!(f, "Opened withdrawal {withdrawal}, of {amount} USDC by {account}")
            }
            Self::WithdrawalSettled { withdrawal, reference } => {
                write!(f, "Settled withdrawal {withdrawal}, by payment {reference}")
            }
            Self::WithdrawalReturned { withdrawal, reason } => write!(f, "Returned withdrawal {withdrawal}: {reason}"),

            Self::MassIdSubmitted { mass_id, subtype, weight_kg, .. } => {
                write!(f, "Submitted MassID {mass_id}: {weight_kg} kg of {subtype}")
            }
            Self::MassIdExtended { mass_id } => write!(f, "Extended MassID {mass_id}"),
            Self::MassIdAmended { mass_id, reason, .. } => write!(f, "Amended MassID {mass_id}: {reason}"),
            Self::MassIdAudited { mass_id, methodology, failed_rules } if failed_rules.is_empty() => {
                write!(f, "MassID {mass_id} passed {methodology}")
            }
            Self::MassIdAudited { mass_id, methodology, failed_rules } => {
                write!(f, "MassID {mass_id} failed {methodology} on {}", listed(failed_rules))
            }
            Self::MassIdRecorded { mass_id, number, .. } => write!(f, "Recorded MassID {mass_id} as number {number}"),
            Self::MassIdRevoked { mass_id, reason } => write!(f, "Revoked MassID {mass_id}: {reason}"),

            Self::CertificateIssued { certificate, kind, symbol, vintage, amount, .. } => {
                write!(
                    f,
                    "Issued {} certificate {certificate}, for {amount} {symbol} of vintage {vintage}",
                    kind.title()
                )
            }
            Self::CertificateRevoked { certificate, reason, shortfall } => {
                write!(f, "Revoked certificate {certificate}, leaving a shortfall of {shortfall}: {reason}")
            }
            Self::ShortfallCovered { certificate, amount, .. } => {
                write!(f, "Covered {amount} of the shortfall of certificate {certificate}")
            }
            Self::CreditsCancelled { account, symbol, amount, reason } => {
                write!(f, "Cancelled {amount} {symbol} of {account}: {reason}")
            }
            Self::HoldingSwept { account, certificate } => {
                write!(f, "Set aside what {account} holds of revoked certificate {certificate}")
            }

            Self::CollectionCreated { collection } => write!(f, "Created the collection {collection}"),
            Self::CollectionChanged { collection, certificate, member: true } => {
                write!(f, "Put certificate {certificate} in {collection}")
            }
            Self::CollectionChanged { collection, certificate, member: false } => {
                write!(f, "Took certificate {certificate} out of {collection}")
            }
            Self::OfferOpened { offer } => {
                write!(f, "Opened offer {}: {} at {} USDC a tonne", offer.id, offer.symbol, offer.price)
            }
            Self::OfferClosed { offer } => write!(f, "Closed offer {offer}"),
            Self::Purchased { purchase, buyer, symbol, amount, cost, .. } => {
                write!(f, "Purchase {purchase}: {buyer} bought {amount} {symbol} for {cost} USDC")
            }
            Self::RewardsFixed { purchase, allocations } => {
                write!(f, "Split the cost of purchase {purchase} into {} rewards", allocations.len())
            }
            Self::RewardClaimed { purchase, allocation, account, .. } => {
                write!(f, "Paid {account} its {} USDC as {} in purchase {purchase}", allocation.amount, allocation.role)
            }
            Self::Retired { retirement, beneficiary, symbol, amount, .. } => {
                write!(f, "Retirement {retirement}: {amount} {symbol} retired for {beneficiary}")
            }

            Self::ProjectEndorsed { project, symbol, cap, .. } => {
                write!(f, "Endorsed project {project}, for up to {cap} {symbol}")
            }
            Self::ProjectRevoked { project, reason } => write!(f, "Revoked project {project}: {reason}"),
            Self::ReportApproved { report, project, amount } => {
                write!(f, "Approved report {report}: project {project} removed {amount} tonnes CO2e")
            }

            Self::ReportWithdrawn { report, reason } => write!(f, "Withdrew report {report}: {reason}"),
            Self::EndorserChanged { project, endorser } => write!(f, "{endorser} now endorses project {project}"),
            Self::Proposed { proposal, title } => write!(f, "Opened proposal {proposal}: {title}"),
            Self::Voted { proposal, account, weight } if weight.is_zero() => {
                write!(f, "{account} withdrew its vote on proposal {proposal}")
            }
            Self::Voted { proposal, account, weight } => {
                write!(f, "{account} voted for proposal {proposal} with {weight} GOV")
            }
            Self::ProposalExecuted { proposal } => write!(f, "Executed proposal {proposal}"),
            Self::ProposalCancelled { proposal } => write!(f, "Cancelled proposal {proposal}"),
            Self::SymbolSet { symbol } => write!(f, "Set the terms of {}", symbol.symbol),
            Self::MethodologyAdded { methodology } => write!(f, "Added the methodology {methodology}"),
            Self::MethodologyRetired { methodology } => write!(f, "Retired the methodology {methodology}"),
            Self::ParameterSet { parameter, value } => write!(f, "Set {}", parameter.set_to(*value)),
            Self::Paused { until: Some(until), reason } => write!(f, "Paused the registry until {until}: {reason}"),
            Self::Paused { until: None, reason } => {
                write!(f, "Paused the registry until governance resumes it: {reason}")
            }
            Self::Resumed => write!(f, "Resumed the registry"),
            Self::UpgradeScheduled { upgrade } => {
                write!(f, "Scheduled protocol {} for height {}", upgrade.version, upgrade.height)
            }
            Self::UpgradeCancelled => write!(f, "Cancelled the scheduled upgrade"),
            Self::ValidatorAdded { member, power } => write!(f, "Made {} a validator, with power {power}", member.name),
            Self::ValidatorRemoved { validator } => write!(f, "Removed validator {validator}"),
            Self::EquivocationProven { validator, height } => {
                write!(f, "Validator {validator} was shown to have voted twice at height {height}")
            }

            Self::VestingCreated { vesting, recipient, symbol, amount, .. } => {
                write!(f, "Opened vesting {vesting}: {amount} {symbol} for {recipient}")
            }
            Self::VestingReleased { vesting, tranche, amount } => {
                write!(f, "Released {amount} of tranche {tranche} of vesting {vesting}")
            }
            Self::VestingReturned { vesting, amount } => {
                write!(f, "Returned the last {amount} of vesting {vesting} to its funder")
            }
            Self::MandateGranted { mandate: it } => {
                write!(f, "Mandate {}: {} may retire {} {} of {}", it.id, it.agent, it.limit, it.symbol, it.holder)
            }
            Self::MandateEnded { mandate } => write!(f, "Ended mandate {mandate}"),
            Self::MandateUsed { mandate, reference, retirement } => {
                write!(f, "Retirement {retirement} was made under mandate {mandate}, for {reference}")
            }
            Self::BundleCreated { bundle, name, .. } => write!(f, "Packed bundle {bundle}: {name}"),
            Self::BundleTransferred { bundle, from, to } => write!(f, "Handed bundle {bundle} from {from} to {to}"),
            Self::BundleClosed { bundle, status } => write!(f, "Bundle {bundle} is {status}"),
            Self::ReservesCommitted { reserves: it } => {
                write!(f, "Reserves {}: {} holds the {} {} of its clients", it.id, it.custodian, it.root.sum, it.symbol)
            }

            Self::PoolSet { terms, limits } => write!(f, "Pool {} takes {terms}, {limits}", terms.name),
            Self::Pooled { pool, account, amount } => {
                write!(f, "{account} put {amount} t in pool {pool}, for as many shares")
            }
            Self::Redeemed { pool, account, shares, amount, .. } => {
                write!(f, "{account} redeemed {shares} shares of {pool} for {amount} t")
            }
            Self::PoolToppedUp { pool, account, amount } => {
                write!(f, "{account} topped pool {pool} up with {amount} t")
            }
            Self::PoolWrittenDown { pool, certificate, amount } => {
                write!(f, "Pool {pool} lost {amount} t of its backing, with certificate {certificate}")
            }
            Self::PoolCovered { pool, certificate, amount } => {
                write!(f, "Replaced {amount} t of revoked certificate {certificate} in pool {pool}")
            }
            Self::Swapped { account, side, shares, usdc, market } => {
                let verb = if *side == Side::Buy { "bought" } else { "sold" };
                write!(f, "{account} {verb} {shares} shares of {} for {usdc} USDC", market.pool)
            }
            Self::LiquidityAdded { account, stake: Stake { shares, usdc, .. }, market } => {
                write!(f, "{account} put {shares} shares and {usdc} USDC in the market of {}", market.pool)?;
                write!(f, ", at {} USDC a share", market.price())
            }
            Self::LiquidityRemoved { account, stake: Stake { shares, usdc, .. }, market } => {
                write!(f, "{account} took {shares} shares and {usdc} USDC out of the market of {}", market.pool)
            }

            Self::LoanRequested { loan: Loan { id, borrower, symbol, amount, terms, .. } } => {
                write!(f, "Loan {id}: {borrower} asks, against {amount} {symbol}, for {terms}")
            }
            Self::LoanFunded { loan, lender, principal, due_at, .. } => {
                write!(f, "{lender} funded loan {loan} with {principal} USDC; it falls due at {due_at}")
            }
            Self::LoanExtended { loan, due_at, .. } => write!(f, "Loan {loan} now falls due at {due_at}"),
            Self::LoanClosed { loan: Loan { id, status, symbol, amount, .. } } => {
                let fate = if *status == LoanStatus::Seized { "go to the lender" } else { "go back to the borrower" };
                write!(f, "Loan {id} is {status}, and its {amount} {symbol} {fate}")
            }
            Self::RepaymentCollected { loan, lender, amount } => {
                write!(f, "{lender} got the {amount} USDC that repay loan {loan}")
            }

            Self::LinkSet { terms, limits } => write!(f, "The {terms} carries {limits}"),
            Self::LinkUpdated { link, height, time } => {
                write!(f, "Link {link} has seen the far block {height}, of {time}")
            }
            Self::LinkFrozen { link, reason } => write!(f, "Froze link {link}: {reason}"),
            Self::LinkThawed { link, height } => write!(f, "Thawed link {link}, as of the far block {height}"),
            Self::PacketSent { link, packet } => {
                write!(f, "Packet {} over link {link}: {}", packet.sequence, packet.payload)
            }
            Self::PacketArrived { link, payload, arrival } => {
                write!(f, "Packet {} came over link {link}: {payload}", arrival.sequence)?;
                match arrival.acknowledgement {
                    Acknowledgement::Bounced { why } => write!(f, "; it bounced, since {}", why.in_words()),
                    _ => Ok(()),
                }
            }
            Self::PacketSettled { link, sequence, status, .. } => {
                write!(f, "Packet {sequence} over link {link}: {status}")
            }
            Self::PassportShown { link, passport } => {
                let standing = if passport.revocation.is_some() { "is revoked" } else { "is known" };
                write!(f, "Certificate {} of the network across link {link} {standing}", passport.certificate)
            }
            Self::MirrorGrew { certificate, amount } => {
                write!(f, "Mirrored {amount} more, as certificate {certificate}")
            }

            Self::BridgedIn { certificate, to, .. } => write!(f, "Bridged certificate {certificate} in, for {to}"),
            Self::SerialsSpent { serials } => write!(f, "Noted that {serials} are spent"),
            Self::BridgedOut { outbound: it } => write!(f, "Sent {} back, to {}", it.serials, it.destination),
            Self::RetirementConfirmed { certificate, total, .. } => {
                write!(f, "The source has retired {total} of certificate {certificate}")
            }
            Self::OutboundClosed { delivery } => {
                write!(f, "Withdrawal {} to the source was {}", delivery.outbound, delivery.outcome)
            }
            Self::Reissued { certificate, successor, amount } => {
                write!(f, "Issued {amount} of revoked certificate {certificate} again, as certificate {successor}")
            }
            Self::SerialsCancelled { certificate, serials } => {
                write!(f, "Set {serials} aside, for what was cancelled of certificate {certificate}")
            }
            Self::LabelsSet { certificate, labels } => {
                write!(f, "The labels of certificate {certificate} are now [{}]", listed(labels))
            }
            Self::BlocklistChanged { methodology, blocked: true } => write!(f, "Blocked {methodology} at the bridge"),
            Self::BlocklistChanged { methodology, blocked: false } => {
                write!(f, "Unblocked {methodology} at the bridge")
            }
        }
    }
}
