//! Putting credits in a pool, for shares or for none.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Abort, Ledger, Outcome, require};
use crate::names::{Asset, ForeignMethodology, Holder, Place, PoolName};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::Bridged;
use crate::subjects::certificate::records::{Certificate, Origin};
use crate::subjects::credit::actions::{Movement, Selection};
use crate::subjects::credit::records::{Certificates, Line};
use crate::subjects::hold::actions::Holds;
use crate::subjects::link::records::Source;
use crate::subjects::pool::records::Pool;
use crate::value::Amount;

impl Pool {
    /// Whether a certificate of the pool's symbol has a vintage and a methodology that it takes.
    fn admits(&self, ledger: &Ledger, certificate: &Certificate) -> Outcome<bool> {
        let vintages = &self.terms.vintages;
        let listed = &self.terms.methodologies;
        if !vintages.is_empty() && !vintages.contains(&certificate.vintage) {
            return Ok(false);
        }
        Ok(match &certificate.origin {
            _ if listed.is_empty() => true,
            Origin::MassId { methodology, .. } => listed.iter().any(|name| methodology.goes_by(name)),
            Origin::Mirror { source, .. } => {
                matches!(&**source, Source::Batch { methodology, .. } if listed.iter().any(|name| methodology.goes_by(name)))
            }
            Origin::Project { .. } => false,
            Origin::Bridged { .. } => {
                let stated = ledger.load::<Bridged>(&certificate.id)?.facts.methodologies;
                let listed: Vec<_> = listed.iter().map(|name| ForeignMethodology::new(name)).collect();
                let stated: Vec<_> = stated.iter().flat_map(|stated| ForeignMethodology::distinct_in(stated)).collect();
                !stated.is_empty() && stated.iter().all(|stated| listed.iter().any(|listed| stated.is(listed)))
            }
        })
    }

    /// Chooses some of a holder's credits that the pool takes. None may be on hold, or a holder who saw an inquiry
    /// coming could leave its loss to everyone else.
    pub(crate) fn choose(
        &self,
        ledger: &mut Ledger,
        holder: Holder,
        amount: Amount,
        named: &Certificates,
    ) -> Outcome<Vec<Line>> {
        let pool = self.terms.name;
        let holds = Holds::in_force(ledger)?;
        let selection = Selection { holder, symbol: &self.terms.symbol, amount };
        if named.is_empty() {
            let is_wanted = |ledger: &Ledger, it: &Certificate| Ok(!holds.touch(it) && self.admits(ledger, it)?);
            let is_choosy =
                !(holds.is_empty() && self.terms.vintages.is_empty() && self.terms.methodologies.is_empty());
            return selection.take_oldest(ledger, &self.terms.vintages, is_wanted).map_err(|abort| {
                match abort.refusal() {
                    Some(&Refusal::Insufficient { available, needed, .. }) if is_choosy => {
                        Abort::from(Refusal::TooFewPoolable { pool, available, needed })
                    }
                    _ => abort,
                }
            });
        }
        let lines = selection.take(ledger, named)?;
        for &Line { certificate, .. } in &lines {
            let record = ledger.load_shared::<Certificate>(&certificate)?;
            require!(self.admits(ledger, &record)?, Refusal::NotPoolable { pool, certificate });
            require!(!holds.touch(&record), Flaw::OnHold);
        }
        Ok(lines)
    }
}

/// Puts the sender's credits in a pool, for one share a tonne. It is refused while the pool is short.
#[apply(input)]
pub struct DepositToPool {
    /// The pool's name.
    pub pool: PoolName,
    /// In tonnes.
    pub amount: Amount,
    /// The certificates to take from, in order. With none, the oldest that the pool takes go first.
    #[serde(default)]
    pub certificates: Certificates,
}

impl DepositToPool {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { pool: name, amount, .. } = self;
        let account = sender.address;
        let pool: Pool = ledger.load(&name)?;
        pool.check_whole()?;
        let least = pool.limits.smallest_deposit.unwrap_or_default();
        require!(amount.in_range()? >= least, Refusal::DepositTooSmall { pool: name, least });
        let room = pool.limits.cap.map_or(amount, |cap| cap.beyond(pool.shares));
        require!(amount <= room, Refusal::PoolFull { pool: name, room });
        let lines = pool.choose(ledger, account.into(), amount, &self.certificates)?;

        // The shares come first, since a pool never holds more tonnes than it has shares.
        Movement::new(Place::Issued, account, Asset::Shares(name), amount).make(ledger)?;
        Movement::make_all(ledger, account, pool.holder(), &lines)?;
        ledger.emit(Event::Pooled { pool: name, account, amount })
    }
}

/// Gives the sender's credits to a pool that is short, for no shares. They cannot be taken back.
#[apply(input)]
pub struct TopUpPool {
    /// The pool's name.
    pub pool: PoolName,
    /// In tonnes, and no more than the pool is short of.
    pub amount: Amount,
    /// The certificates to take from, in order. With none, the oldest that the pool takes go first.
    #[serde(default)]
    pub certificates: Certificates,
}

impl TopUpPool {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        let &Self { pool: name, amount, .. } = self;
        let account = sender.address;
        let pool: Pool = ledger.load(&name)?;
        require!(amount <= pool.missing(), Refusal::PoolFull { pool: name, room: pool.missing() });
        let lines = pool.choose(ledger, account.into(), amount, &self.certificates)?;

        Movement::make_all(ledger, account, pool.holder(), &lines)?;
        ledger.emit(Event::PoolToppedUp { pool: name, account, amount })
    }
}
