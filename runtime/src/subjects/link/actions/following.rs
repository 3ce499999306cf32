//! Checking the far chain's headers, and proofs under them.

use macro_rules_attribute::apply;

use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{LinkName, Table};
use crate::refusal::{Flaw, Refusal};
use crate::state::{Fault, Record, StateProof};
use crate::subjects::account::records::Account;
use crate::subjects::link::records::{Anchor, FarHeader, FarValidators, Link};
use crate::subjects::validator::records::{Commit, Handover, Header, Lineage, ValidatorSet};
use crate::value::{Bytes, List, decode};

impl Link {
    /// One that is neither frozen nor lapsed.
    pub(crate) fn open(ledger: &Ledger, name: LinkName) -> Outcome<Self> {
        let link: Self = ledger.load(&name)?;
        link.check_open(ledger.now)?;
        Ok(link)
    }

    fn header_at(&self, ledger: &Ledger, height: u64) -> Outcome<Option<FarHeader>> {
        ledger.get(&(self.terms.name, self.era, height))
    }

    /// Refuses unless the far chain held `record` under `key` at `height` or, with none, held nothing there.
    pub(crate) fn must_show<R: Record>(
        &self,
        ledger: &Ledger,
        height: u64,
        key: &R::Key,
        record: Option<&R>,
        proof: &Bytes,
    ) -> Outcome<FarHeader> {
        let link = self.terms.name;
        let unknown = || Refusal::NotFound { table: Table::FarHeader, id: format!("{height} of link {link}") };
        let header = self.header_at(ledger, height)?.ok_or_else(unknown)?;
        require!(proof.0.len() <= limits::STATE_PROOF_BYTES, Refusal::NotProved { link, height });
        let stored = record.map(R::to_stored);
        ledger.charge_bytes(proof.0.len() + stored.as_ref().map_or(0, Vec::len))?;

        let shows = |proof: StateProof| proof.shows(&header.state_root, &R::TABLE.key(key), stored.as_deref());
        require!(decode(&proof.0).is_ok_and(shows), Refusal::NotProved { link, height });
        Ok(header)
    }

    /// Keeps a certified header. If no one chain could have both it and those before, it says why instead.
    fn note(&mut self, ledger: &mut Ledger, header: &Header) -> Outcome<Option<String>> {
        let &Header { height, time, state_root, validators, next_validators, .. } = header;
        let hash = header.hash();
        if let Some(known) = self.header_at(ledger, height)? {
            return Ok((known.hash != hash).then(|| two_blocks(height)));
        }
        if height.cmp(&self.height) != time.cmp(&self.time) {
            return Ok(Some(format!(
                "Its validators certified blocks {} and {height} with their times out of order.",
                self.height
            )));
        }
        let link = self.terms.name;
        ledger.put(&FarHeader {
            link,
            era: self.era,
            height,
            hash,
            time,
            state_root,
            validators,
            next_validators,
            proved_in: ledger.height,
        })?;
        if height > self.height {
            self.height = height;
            self.time = time;
            // A far clock that runs ahead buys no more trust.
            self.trusted_at = self.trusted_at.max(time.min(ledger.now));
        }
        Ok(None)
    }
}

fn two_blocks(height: u64) -> String {
    format!("Its validators certified two blocks at height {height}.")
}

fn freeze(ledger: &mut Ledger, link: LinkName, reason: &str) -> Outcome {
    ledger.put(&Link { forked_at: Some(ledger.now), ..ledger.load(&link)? })?;
    Link::freeze(ledger, link, &reason.parse().map_err(Fault::new)?)
}

/// Sent by anyone, to prove a header of the far chain. One that is known changes nothing, and one that contradicts a
/// known one freezes the link.
#[apply(input)]
pub struct UpdateLink {
    /// It must be neither frozen nor lapsed.
    pub link: LinkName,
    /// Each change of validators before the header, in order. Those that the link has followed are passed over.
    #[serde(default)]
    pub handovers: List<Handover, { limits::HANDOVERS_PER_UPDATE }>,
    /// Of any protocol.
    pub header: Header,
    /// The signatures on it.
    pub commit: Commit,
}

impl UpdateLink {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let name = self.link;
        let height = self.header.height;
        let mut link = Link::open(ledger, name)?;
        if link.header_at(ledger, height)?.is_some_and(|known| known.hash == self.header.hash()) {
            return Ok(());
        }
        let Anchor { height: since, validators } = ledger.load::<FarValidators>(&name)?.anchor;
        // One that changes nothing would only move the anchor past honest headers.
        let is_news = |it: &&Handover| it.header.height > since && it.header.validators != it.header.next_validators;
        let handovers: Vec<_> = self.handovers.iter().filter(is_news).cloned().collect();
        let headers = || handovers.iter().map(|handover| &handover.header).chain([&self.header]);
        let commits = handovers.iter().map(|handover| &handover.commit).chain([&self.commit]);
        ledger.charge_signatures(commits.map(|commit| commit.signatures.len()).sum())?;

        let uncertified = Refusal::NotCertified { link: name, height };
        require!(height >= since.max(1) && handovers.iter().all(|it| it.next.is_sound()), uncertified.clone());
        require!(link.forked_at.is_none_or(|at| at < self.header.time), uncertified.clone());
        let trusted = Lineage { chain: link.terms.chain, validators: &validators, since };
        let trusted = trusted.follow(&handovers, &self.header, &self.commit).map_err(|_| uncertified.clone())?;
        // Validators that have handed over sign nothing later, even before the link has been shown to whom.
        let latest = link.header_at(ledger, link.height)?;
        let successor = headers().find(|header| header.height > link.height);
        require!(
            latest.zip(successor).is_none_or(|(latest, next)| latest.next_validators == next.validators),
            uncertified
        );

        for header in headers() {
            if let Some(contradiction) = link.note(ledger, header)? {
                return freeze(ledger, name, &contradiction);
            }
        }
        if !handovers.is_empty() {
            let anchor = Anchor { height: trusted.since, validators: trusted.validators.clone() };
            ledger.put(&FarValidators { link: name, anchor })?;
        }
        ledger.put(&link)?;
        ledger.emit(Event::LinkUpdated { link: name, height, time: self.header.time })
    }
}

/// Sent by anyone, to freeze a link: those who signed a header that it has been shown also signed another of that height.
/// They may have left office since, within the trusting period.
#[apply(input)]
pub struct ReportFork {
    /// It must be neither frozen nor lapsed.
    pub link: LinkName,
    /// Those that signed both.
    pub validators: ValidatorSet,
    /// The other.
    pub header: Header,
    /// The signatures on it.
    pub commit: Commit,
}

impl ReportFork {
    pub(crate) fn execute(&self, ledger: &mut Ledger, _: &Account) -> Outcome {
        let name = self.link;
        let height = self.header.height;
        let link = Link::open(ledger, name)?;
        let known = link.header_at(ledger, height)?.filter(|known| known.hash != self.header.hash());
        let known = known.ok_or(Refusal::from(Flaw::NotAFork))?;
        let is_recent = ledger.now < known.time.plus_ms(link.limits.trusting_period_ms);
        require!(is_recent && known.validators == self.validators.hash(), Refusal::NotCertified { link: name, height });

        ledger.charge_signatures(self.commit.signatures.len())?;
        let signers = Lineage { chain: link.terms.chain, validators: &self.validators, since: 0 };
        require!(signers.certifies(&self.header, &self.commit).is_ok(), Refusal::NotCertified { link: name, height });
        freeze(ledger, name, &two_blocks(height))
    }
}
