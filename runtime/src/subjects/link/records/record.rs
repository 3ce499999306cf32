//! A link's terms, limits and standing.

use std::fmt;

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{Escrow, Holder, Index, LinkName, Table, duration};
use crate::refusal::Refusal;
use crate::state::{IndexEntries, Record};
use crate::value::{Amount, Hash, List, Name, Note, Symbol, Timestamp, listed};

/// Where a link leads. It never changes.
#[apply(input)]
pub struct LinkTerms {
    /// What this network calls it. The far one may call its own end something else.
    pub name: LinkName,
    /// The hash of the far network's genesis. Only one link may lead there.
    pub chain: Hash,
    /// What that genesis calls the network.
    pub network: Name,
}

impl fmt::Display for LinkTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "link {} to \"{}\" (chain {})", self.name, self.network, self.chain)
    }
}

/// What may cross a link, and for how long it trusts what it last heard. Governance can change it.
#[apply(input)]
pub struct LinkLimits {
    /// The credits that may go out or be mirrored here, by the symbols that they have at home. A mirror may always go home.
    pub symbols: List<Symbol, { limits::SYMBOLS_PER_LINK }>,
    /// The most tonnes that may be in its escrow, and the most that may be mirrored here.
    pub cap: Amount,
    /// It lapses once the latest far header is this old, since validators that have left need not guard their keys.
    pub trusting_period_ms: u64,
}

impl fmt::Display for LinkLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let trust = duration(self.trusting_period_ms);
        write!(f, "[{}], up to {} t each way, with a trusting period of {trust}", listed(&self.symbols), self.cap)
    }
}

/// This network's end of a link.
#[apply(data)]
pub struct Link {
    /// Its name, and where it leads.
    pub terms: LinkTerms,
    /// What may cross it.
    pub limits: LinkLimits,
    /// The symbols that its mirrors have, or may come to have. No other credit was ever issued under them.
    pub mirror_symbols: List<Symbol, { limits::SYMBOLS_EVER_LINKED }>,
    /// How often it has been thawed. Only the far headers of its present era count.
    pub era: u32,
    /// When its far validators were last shown to have misbehaved. No header from before then is ever taken again.
    pub forked_at: Option<Timestamp>,
    /// Why it was frozen. One that has only lapsed has none.
    pub frozen: Option<Note>,
    /// The height of the latest far header of this era; zero before the first.
    pub height: u64,
    /// That header's time.
    pub time: Timestamp,
    /// When its trusting period last started afresh.
    pub trusted_at: Timestamp,
    /// The tonnes of this network's credits that are mirrored there, or on their way.
    pub escrowed: Amount,
    /// The tonnes of the far network's credits that are held here.
    pub mirrored: Amount,
    /// How many packets it has sent.
    pub sent: u64,
    /// How many of those are neither acknowledged nor refunded.
    pub pending: u64,
}

impl Record for Link {
    const TABLE: Table = Table::Link;
    type Key = LinkName;

    fn key(&self) -> LinkName {
        self.terms.name
    }

    fn index(&self, entries: &mut IndexEntries) {
        entries.add(Index::LinksByChain, self.terms.chain);
    }
}

impl Link {
    /// Who holds its escrow.
    pub fn holder(&self) -> Holder {
        Escrow::Link(self.terms.name).into()
    }

    /// When it lapses, unless a newer far header is proved first.
    pub fn lapses_at(&self) -> Timestamp {
        self.trusted_at.plus_ms(self.limits.trusting_period_ms)
    }

    /// Whether time alone has stopped it.
    pub(crate) fn has_lapsed(&self, now: Timestamp) -> bool {
        self.frozen.is_none() && self.lapses_at() <= now
    }

    /// `open`, `lapsed` or `frozen`.
    pub fn stage(&self, now: Timestamp) -> &'static str {
        match self.frozen {
            Some(_) => "frozen",
            None if self.has_lapsed(now) => "lapsed",
            None => "open",
        }
    }

    /// How old its latest far header is, in the largest whole unit.
    pub fn age(&self, now: Timestamp) -> String {
        let ms = now.ms_since(self.time).max(1_000);
        let units = [Timestamp::DAY_MS, Timestamp::HOUR_MS, Timestamp::MINUTE_MS];
        duration(ms - ms % units.into_iter().find(|unit| *unit <= ms).unwrap_or(1_000))
    }

    /// Refuses while it is frozen, or has lapsed.
    pub fn check_open(&self, now: Timestamp) -> Result<(), Refusal> {
        let lapsed_at = self.has_lapsed(now).then(|| self.lapses_at());
        if self.frozen.is_some() || lapsed_at.is_some() {
            return Err(Refusal::LinkFrozen { link: self.terms.name, lapsed_at });
        }
        Ok(())
    }
}
