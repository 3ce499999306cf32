//! Making the changes of a proposal.

use crate::ledger::{Ledger, Outcome, require};
use crate::names::Holder;
use crate::refusal::Flaw;
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::Blocklist;
use crate::subjects::credit::records::CreditSymbol;
use crate::subjects::link::records::Link;
use crate::subjects::methodology::records::MethodologyRecord;
use crate::subjects::participant::records::{Accreditation, Participant};
use crate::subjects::pool::records::Pool;
use crate::subjects::project::records::{Project, Report};
use crate::subjects::proposal::records::Change;
use crate::subjects::revocation::actions::{Source, cover, forfeit, overrule, revoke_mass_id};
use crate::subjects::settings::records::{Parameters, Pause, Protocol};
use crate::subjects::usdc::records::StandingOrder;
use crate::subjects::validator::records::ValidatorSet;

impl Change {
    pub(crate) fn apply(&self, ledger: &mut Ledger) -> Outcome {
        match self {
            Self::GrantRole { account, role } => Account::grant(ledger, *account, *role),
            Self::RevokeRole { account, role } => Account::revoke(ledger, *account, *role),
            Self::RecoverAccount { account, authority } => {
                Account::set_authority(ledger, *account, authority)?;
                StandingOrder::end(ledger, *account)
            }
            Self::MoveLink { participant, account } => Participant::relink(ledger, participant, *account),
            Self::AddSymbol { symbol, benefit, floor_price } => {
                CreditSymbol::add(ledger, symbol, *benefit, *floor_price)
            }
            Self::RetireSymbol { symbol } => CreditSymbol::change(ledger, symbol, |it| it.retired = true),
            Self::SetFloorPrice { symbol, floor_price } => {
                CreditSymbol::change(ledger, symbol, |it| it.floor_price = *floor_price)
            }
            Self::SetCountryRule { symbol, rule } => {
                CreditSymbol::change(ledger, symbol, |it| it.countries = rule.clone())
            }
            Self::AddMethodology { methodology } => MethodologyRecord::add(ledger, methodology),
            Self::RetireMethodology { methodology } => MethodologyRecord::retire(ledger, methodology),
            Self::RevokeProject { project, reason } => Project::revoke(ledger, *project, reason),
            Self::Cover { certificate, amount, holder } => {
                cover(ledger, *certificate, *amount, holder.map(Holder::from), Source::Buffer)
            }
            Self::CoverEscrow { certificate, amount, escrow } => {
                require!(matches!(escrow, Holder::Escrow(_)), Flaw::NotAHolder);
                cover(ledger, *certificate, *amount, Some(*escrow), Source::Buffer)
            }
            Self::CoverFromVault { certificate, amount, holder, price } => {
                require!(!matches!(holder, Some(Holder::Vault | Holder::Buffer)), Flaw::NotAHolder);
                cover(ledger, *certificate, *amount, *holder, Source::Vault { price: *price })
            }
            Self::ForfeitRewards { certificate, entitlements } => forfeit(ledger, *certificate, entitlements),
            Self::RevokeCertificate { certificate, reason } => overrule(ledger, *certificate, reason),
            Self::RevokeMassId { mass_id, reason } => revoke_mass_id(ledger, *mass_id, reason),
            Self::WithdrawReport { report, reason } => ledger.load::<Report>(report)?.withdraw(ledger, reason),
            Self::MoveProject { project, endorser } => Project::hand_over(ledger, *project, &ledger.load(endorser)?),
            Self::WithdrawAccreditation { participant, role } => {
                Accreditation::unwithdrawn(ledger, *participant, *role)?.withdraw(ledger)
            }
            Self::AddPool { terms, limits } => Pool::add(ledger, terms, *limits),
            Self::SetPoolLimits { pool, limits } => Pool::set_limits(ledger, *pool, *limits),
            Self::OpenLink { terms, limits, anchor } => Link::add(ledger, terms, limits, anchor),
            Self::SetLinkLimits { link, limits } => Link::set_limits(ledger, *link, limits),
            Self::FreezeLink { link, reason } => Link::freeze(ledger, *link, reason),
            Self::ThawLink { link, era, anchor } => Link::thaw(ledger, *link, *era, anchor),
            Self::AddValidator { candidate, power } => ValidatorSet::admit(ledger, candidate, *power),
            Self::RemoveValidator { validator } => ValidatorSet::dismiss(ledger, validator),
            Self::SetParameter { parameter, value } => Parameters::set(ledger, *parameter, *value),
            Self::Pause { reason } => Pause::impose(ledger, reason),
            Self::Resume => Pause::lift(ledger),
            Self::ScheduleUpgrade { upgrade } => Protocol::schedule(ledger, upgrade),
            Self::CancelUpgrade => Protocol::cancel(ledger),
            Self::UnfreezeAccount { account } => Account::unfreeze(ledger, *account),
            Self::BlockMethodology { methodology, blocked } => Blocklist::set(ledger, methodology, *blocked),
        }
    }
}
