//! Bringing a range in, and keeping its labels up to date.

use macro_rules_attribute::apply;

use super::range::check_free;
use crate::event::Event;
use crate::ledger::{Ledger, Outcome, require};
use crate::limits;
use crate::names::{CertificateId, CertificateKind, Numbering, Role};
use crate::refusal::{Flaw, Refusal};
use crate::state::Fault;
use crate::subjects::account::records::Account;
use crate::subjects::bridge::records::{Blocklist, Bridged, Outbound, Serial, SourceFacts};
use crate::subjects::certificate::actions::Issuance;
use crate::subjects::certificate::records::Origin;
use crate::subjects::credit::records::{Benefit, CreditSymbol, REMOVAL_SUFFIX, SYMBOL_PREFIX};
use crate::subjects::link::records::Passport;
use crate::value::{Address, Amount, Evidence, List, Name, Symbol};

/// Attests that the sender holds a range locked at its source, and issues its credits to the depositor.
#[apply(input)]
pub struct BridgeIn {
    /// The range's serial number, as the source writes it. Spaces and the case of letters do not count.
    pub serial: Name,
    /// The project, the vintage and the amount must agree with the serial.
    pub project: u64,
    /// A year within the serial's vintage, if it states one.
    pub vintage: u16,
    /// In whole tonnes: one for each serial in the range.
    pub amount: Amount,
    /// Reduction or removal.
    pub benefit: Benefit,
    /// The project's name, methodologies and labels at the source. A blocked methodology is refused.
    #[serde(default)]
    pub facts: SourceFacts,
    /// The CIDs of files that show the range to be locked. There must be at least one.
    pub evidence: Evidence,
    /// The depositor's account, which gets the credits.
    pub to: Address,
}

impl BridgeIn {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let Self { serial, vintage, amount, facts, evidence, to, .. } = self.clone();
        let Serial { range, country, .. } = self.hold_against(Serial::read_under(ledger.rules, &serial)?)?;
        let country = country.ok_or_else(|| Refusal::UnreadableSerial { serial: serial.clone() })?;
        require!(!evidence.is_empty(), Flaw::NoEvidence);
        let limit = limits::METHODOLOGIES_PER_RANGE;
        require!(facts.methodologies.len() <= limit, Refusal::ListFull { limit: limit as u64 });
        Blocklist::check(ledger, &facts.methodologies)?;
        check_free(ledger, range)?;
        if ledger.rules.serials_are_followed {
            Outbound::take_back(ledger, range, to, &evidence)?;
        }

        let issuance = Issuance {
            kind: CertificateKind::Bridged,
            symbol: self.symbol(ledger, range.numbering)?,
            vintage,
            country,
            origin: Origin::Bridged { serial: serial.clone(), range },
            verifier: sender.address,
            shares: Vec::new(),
            is_restitution: false,
        };
        let certificate = issuance.make(ledger, &[(to.into(), amount)])?;
        let confirmed_tonnes = 0;
        let withdrawn_tonnes = 0;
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
        self.hold_against(Serial::read(&self.serial)?)
    }

    fn hold_against(&self, serial: Serial) -> Result<Serial, Refusal> {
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
        let suffix = if self.benefit == Benefit::Removal { REMOVAL_SUFFIX } else { "" };
        let symbol: Symbol = format!("{SYMBOL_PREFIX}{registry}{suffix}").parse().map_err(Fault::new)?;
        require!(self.benefit != Benefit::Recycling, Flaw::WrongBenefit);
        match ledger.get::<CreditSymbol>(&symbol)? {
            // Protocol 1 let governance give it a benefit under which nothing could ever be issued.
            Some(known) if known.benefit != self.benefit && ledger.rules.bridges_keep_their_own => {
                CreditSymbol::change(ledger, &symbol, |known| known.benefit = self.benefit)?;
            }
            Some(known) => require!(known.benefit == self.benefit, Flaw::WrongBenefit),
            None => CreditSymbol::add(ledger, &symbol, self.benefit, Amount::ZERO)?,
        }
        Ok(symbol)
    }
}

/// Replaces a bridged certificate's labels with those that the source shows now.
#[apply(input)]
pub struct SetLabels {
    /// It must be one that the sender bridged, unless its own bridge has lost the role.
    pub certificate: CertificateId,
    /// The whole new list, word for word. It must differ from the old one.
    pub labels: List<Name, { limits::LABELS_PER_RANGE }>,
}

impl SetLabels {
    pub(crate) fn execute(&self, ledger: &mut Ledger, sender: &Account) -> Outcome {
        sender.must_be(Role::Bridge)?;
        let mut bridged: Bridged = ledger.load(&self.certificate)?;
        Bridged::must_be_kept_by(ledger, self.certificate, sender)?;
        require!(bridged.facts.labels != self.labels, Flaw::NoChange);

        bridged.facts.labels = self.labels.clone();
        ledger.put(&bridged)?;
        Passport::revise(ledger, self.certificate, |passport| passport.labels = self.labels.clone())?;
        ledger.emit(Event::LabelsSet { certificate: self.certificate, labels: self.labels.to_vec() })
    }
}
