//! Bringing a range in, and what the chain keeps about it.

use macro_rules_attribute::apply;

use super::{Blocklist, Numbering, SYMBOL_PREFIX, Serial, SerialRange, Spent};
use crate::account::{Account, Role};
use crate::certificate::{Certificate, CertificateId, CertificateKind, Issuance, Origin};
use crate::credit::{Benefit, CreditSymbol};
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::refusal::{Flaw, Refusal};
use crate::retirement::RetiredLine;
use crate::state::{Fault, Index, IndexEntries, Record, Table};
use crate::value::{Address, Amount, Evidence, List, Name, Symbol};

type Labels = List<Name, { limits::LABELS_PER_RANGE }>;

/// What the source says about a range, beyond its serial.
#[apply(input)]
#[derive(Default)]
pub struct SourceFacts {
    pub project_name: Option<Name>,
    #[serde(default)]
    pub methodologies: List<Name, { limits::LABELS_PER_RANGE }>,
    /// Word for word: "authorised" is not "correspondingly adjusted", and "scope" is not "eligible".
    #[serde(default)]
    pub labels: Labels,
}

impl SourceFacts {
    pub fn is_correspondingly_adjusted(&self) -> bool {
        self.labels.iter().any(|label| {
            let letters = label.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
            letters.strip_prefix("article6").unwrap_or(&letters) == "correspondinglyadjusted"
        })
    }
}

/// The source's side of a bridged certificate.
#[apply(data)]
pub struct Bridged {
    pub certificate: CertificateId,
    pub serial: Name,
    /// As it came in.
    pub range: SerialRange,
    pub facts: SourceFacts,
    pub evidence: Evidence,
    /// The tonnes at the bottom of the range that the source has retired, for retirements made here.
    pub confirmed_tonnes: u64,
    /// The tonnes at the top of the range that have been sent back.
    pub withdrawn_tonnes: u64,
}

impl Record for Bridged {
    const TABLE: Table = Table::BridgedCertificate;
    type Key = CertificateId;

    fn key(&self) -> CertificateId {
        self.certificate
    }

    fn index(&self, entries: &mut IndexEntries) {
        self.live().into_iter().for_each(|live| entries.add(Index::LiveSerials, (live.numbering, live.last)));
    }
}

impl Bridged {
    /// The serials that have not been sent back. They stay its own even if it is revoked.
    pub fn live(&self) -> Option<SerialRange> {
        self.range.within(self.range.first, self.range.last.checked_sub(self.withdrawn_tonnes)?)
    }

    /// The tonnes at the bottom of the range that the source may retire. One that is partly retired here counts only
    /// once nobody holds the rest of it.
    pub fn retired_tonnes(certificate: &Certificate) -> u64 {
        let (grams, tonne) = (certificate.retired.0, Amount::whole(1).0);
        if certificate.outstanding().is_zero() { grams.div_ceil(tonne) } else { grams / tonne }
    }

    /// The live serials that could still be sold or retired here. Cancelled credits have none of their own, so theirs
    /// count while any others are held.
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

    /// Each certificate in which some of `range` is live, with those serials.
    pub(super) fn overlapping<'a>(
        ledger: &'a Ledger,
        range: SerialRange,
    ) -> impl Iterator<Item = Outcome<(Self, SerialRange)>> + 'a {
        let span = Index::LiveSerials.span(&range.numbering).starting_at(&range.first);
        ledger.scan::<Self>(&span).map_while(move |found| match found {
            Ok(bridged) => bridged.live()?.overlap(range).map(|shared| Ok((bridged, shared))),
            Err(abort) => Some(Err(abort)),
        })
    }
}

/// Attests that the sender holds a range locked at its source, and issues its credits to the depositor.
#[apply(input)]
pub struct BridgeIn {
    pub serial: Name,
    /// The project, the vintage and the amount must agree with the serial.
    pub project: u64,
    pub vintage: u16,
    pub amount: Amount,
    /// Reduction or removal.
    pub benefit: Benefit,
    #[serde(default)]
    pub facts: SourceFacts,
    pub evidence: Evidence,
    pub to: Address,
}

impl BridgeIn {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let Self { serial, vintage, amount, facts, evidence, to, .. } = self.clone();
        let Serial { range, country, .. } = self.read_serial()?;
        let country = country.ok_or_else(|| Refusal::UnreadableSerial { serial: serial.clone() })?;
        require!(!evidence.is_empty(), Flaw::NoEvidence);
        Blocklist::check(ledger, &facts.methodologies)?;
        if let Some((Bridged { certificate, .. }, serials)) = Bridged::overlapping(ledger, range).next().transpose()? {
            return Err(Refusal::SerialsLive { certificate, serials }.into());
        }
        if let Some(serials) = Spent::within(ledger, range).next().transpose()? {
            return Err(Refusal::SerialsSpent { serials }.into());
        }

        let issuance = Issuance {
            kind: CertificateKind::Bridged,
            symbol: self.symbol(ledger, range.numbering)?,
            vintage,
            country,
            origin: Origin::Bridged { serial: serial.clone(), range },
            verifier: sender.address,
            shares: Vec::new(),
        };
        let certificate = issuance.make(ledger, &[(to.into(), amount)])?;
        let (confirmed_tonnes, withdrawn_tonnes) = (0, 0);
        ledger.put(&Bridged {
            certificate,
            serial,
            range,
            facts: facts.clone(),
            evidence,
            confirmed_tonnes,
            withdrawn_tonnes,
        })?;
        ledger.emit(Event::BridgedIn { certificate, to, facts })
    }

    /// Reads the serial, and holds the other fields against it.
    pub fn read_serial(&self) -> Result<Serial, Refusal> {
        let serial = Serial::read(&self.serial)?;
        let disagrees = |field: &str, stated: &dyn ToString, in_serial: &dyn ToString| {
            Err(Refusal::SerialDisagrees {
                field: field.into(),
                stated: stated.to_string(),
                in_serial: in_serial.to_string(),
            })
        };
        match (serial.range.numbering.project(), serial.range.amount(), &serial.vintages) {
            (project, ..) if project != self.project => disagrees("project", &self.project, &project),
            (_, amount, _) if amount != self.amount => disagrees("amount", &self.amount, &amount),
            (.., Some(years)) if !years.contains(&self.vintage) => disagrees("vintage", &self.vintage, years.end()),
            _ => Ok(serial),
        }
    }

    /// The symbol of this registry's reductions or removals, which is made the first time that it is needed.
    fn symbol(&self, ledger: &mut Ledger, numbering: Numbering) -> Outcome<Symbol> {
        let registry = match numbering {
            Numbering::Verra { .. } => "VCU",
            Numbering::GoldStandard { .. } => "GS",
            Numbering::Cdm { .. } => "CER",
        };
        let suffix = if self.benefit == Benefit::Removal { ".CDR" } else { "" };
        let symbol: Symbol = format!("{SYMBOL_PREFIX}{registry}{suffix}").parse().map_err(Fault::new)?;
        require!(self.benefit != Benefit::Recycling, Flaw::WrongBenefit);
        match ledger.get::<CreditSymbol>(&symbol)? {
            Some(known) => require!(known.benefit == self.benefit, Flaw::WrongBenefit),
            None => CreditSymbol::add(ledger, &symbol, self.benefit, Amount::ZERO)?,
        }
        Ok(symbol)
    }
}

/// Replaces a bridged certificate's labels with those that the source shows now.
#[apply(input)]
pub struct SetLabels {
    pub certificate: CertificateId,
    pub labels: Labels,
}

impl SetLabels {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let mut bridged: Bridged = ledger.load(&self.certificate)?;
        require!(bridged.facts.labels != self.labels, Flaw::NoChange);

        bridged.facts.labels = self.labels.clone();
        ledger.put(&bridged)?;
        ledger.emit(Event::LabelsSet { certificate: self.certificate, labels: self.labels.to_vec() })
    }
}
