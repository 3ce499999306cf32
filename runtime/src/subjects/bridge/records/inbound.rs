//! What the chain keeps about a range that has come in.

use macro_rules_attribute::apply;

use crate::limits;
use crate::names::{CertificateId, Index, SerialRange, Table};
use crate::state::{IndexEntries, Record};
use crate::subjects::certificate::records::Certificate;
use crate::subjects::retirement::records::RetiredLine;
use crate::value::{Amount, Evidence, List, Name};

/// What the source says about a range, beyond its serial.
#[apply(input)]
#[derive(Default)]
pub struct SourceFacts {
    /// What the source calls the project.
    pub project_name: Option<Name>,
    /// Those that the credits were issued under. They are checked against the blocklist.
    #[serde(default)]
    pub methodologies: List<Name, { limits::LABELS_PER_RANGE }>,
    /// Word for word: "authorised" is not "correspondingly adjusted", and "scope" is not "eligible".
    #[serde(default)]
    pub labels: List<Name, { limits::LABELS_PER_RANGE }>,
}

impl SourceFacts {
    /// Whether a label says that the host country has made its corresponding adjustment, under Article 6.
    pub fn is_correspondingly_adjusted(&self) -> bool {
        self.labels.iter().any(Self::says_adjusted)
    }

    /// Whether this label is one that says so.
    pub fn says_adjusted(label: &Name) -> bool {
        let letters = label.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
        letters.strip_prefix("article6").unwrap_or(&letters) == "correspondinglyadjusted"
    }
}

/// The source's side of a bridged certificate.
#[apply(data)]
pub struct Bridged {
    /// The certificate that was issued on the range.
    pub certificate: CertificateId,
    /// The source's serial number, as the bridge wrote it.
    pub serial: Name,
    /// As it came in.
    pub range: SerialRange,
    /// As the bridge stated them, with the latest labels.
    pub facts: SourceFacts,
    /// The CIDs of files that showed the range to be locked at its source.
    pub evidence: Evidence,
    /// The tonnes at the bottom of the range that the source has retired, for retirements made here.
    pub confirmed_tonnes: u64,
    /// The tonnes at the top of the range that are no longer its own: sent back, set aside for cancelled credits, or passed
    /// over or issued again after its revocation.
    pub withdrawn_tonnes: u64,
}

impl Record for Bridged {
    const TABLE: Table = Table::BridgedCertificate;
    type Key = CertificateId;

    fn key(&self) -> CertificateId {
        self.certificate
    }

    fn index(&self, entries: &mut IndexEntries) {
        self.facts.project_name.iter().for_each(|name| entries.add_name(Self::TABLE, name));
        if let Some(live) = self.live() {
            entries.add(Index::LiveSerials, (live.numbering, live.last));
        }
    }
}

impl Bridged {
    /// The serials that are still its own. A revocation does not change them.
    pub fn live(&self) -> Option<SerialRange> {
        self.range.within(self.range.first, self.range.last.checked_sub(self.withdrawn_tonnes)?)
    }

    /// The tonnes at the bottom of the range that the source may retire. One that is partly retired here counts only
    /// once nobody holds the rest of it.
    pub fn retired_tonnes(certificate: &Certificate) -> u64 {
        let grams = certificate.retired.0;
        let tonne = Amount::whole(1).0;
        if certificate.outstanding().is_zero() { grams.div_ceil(tonne) } else { grams / tonne }
    }

    /// The credits whose retirement the source has confirmed.
    pub fn confirmed(&self) -> Amount {
        Amount(self.confirmed_tonnes.saturating_mul(Amount::whole(1).0))
    }

    /// The live serials that stand for whole tonnes cancelled here, and that the bridge must cancel at the source. They are
    /// the highest.
    pub fn cancelled(&self, certificate: &Certificate) -> Option<SerialRange> {
        let set_aside = self.withdrawn_tonnes.saturating_sub(certificate.withdrawn.whole_units());
        let tonnes = certificate.cancelled.whole_units().saturating_sub(set_aside);
        let live = self.live()?;
        live.within((live.last + 1).saturating_sub(tonnes), live.last)
    }

    /// The highest unbroken run of a revoked certificate's live serials that no retirement here has touched, and that are
    /// not among `spent`, which must be in order.
    pub fn reissuable(
        &self,
        certificate: &Certificate,
        spent: impl IntoIterator<Item = SerialRange>,
    ) -> Option<SerialRange> {
        let touched = certificate.retired.0.div_ceil(Amount::whole(1).0);
        self.live()?.within(self.range.first + touched, u64::MAX)?.without(spent).pop()
    }

    /// The live serials that could still be sold or retired here. Those of cancelled credits count until they are set
    /// aside, or no credits are held.
    pub fn usable(&self, certificate: &Certificate) -> Option<SerialRange> {
        let is_usable = certificate.revocation.is_none() && !certificate.outstanding().is_zero();
        self.live().filter(|_| is_usable)?.within(self.range.first + Self::retired_tonnes(certificate), u64::MAX)
    }

    /// The source's serials that a receipt's line draws on.
    pub fn serials_of(&self, line: &RetiredLine) -> SerialRange {
        let tonne_of = |gram: u64| self.range.first.saturating_add(Amount(gram.saturating_sub(1)).whole_units());
        SerialRange { first: tonne_of(line.first_serial), last: tonne_of(line.last_serial), ..self.range }
    }

    /// Whether the source has yet to retire some of a receipt's line.
    pub fn is_pending(&self, line: &RetiredLine) -> bool {
        self.serials_of(line).last - self.range.first >= self.confirmed_tonnes
    }
}
