//! Block 0. It is made by the same functions as every later change, so a genesis obeys the ledger's rules.

use macro_rules_attribute::apply;

use crate::chain::{Block, Executed, Header, upgrade};
use crate::ledger::{Abort, Ledger, Occasion, Outcome};
use crate::merkle;
use crate::names::{Asset, Parameter, Place, Role};
use crate::receipt::Receipt;
use crate::rules::{PROTOCOL, Rules};
use crate::state::{MemoryState, TreeUpdate};
use crate::subjects::account::records::{Account, Authority};
use crate::subjects::books::records::{Charter, Clock};
use crate::subjects::credit::actions::Movement;
use crate::subjects::credit::records::{Benefit, CreditSymbol};
use crate::subjects::methodology::records::{Methodology, MethodologyRecord};
use crate::subjects::offer::actions::OpenOffer;
use crate::subjects::participant::actions::Accredit;
use crate::subjects::participant::records::Participant;
use crate::subjects::settings::records::{Parameters, Pause, Protocol};
use crate::subjects::usdc::records::Treasury;
use crate::subjects::validator::records::{Candidate, ValidatorSet};
use crate::value::{Address, Amount, BadValue, Country, Hash, List, Name, PublicKey, Symbol, Timestamp, encode};

const FIRST_PROTOCOL: u32 = 1;

/// All that a network starts with. Its hash, with the protocol that it starts under, is the chain's id.
#[apply(input)]
pub struct Founding {
    /// What people call the network.
    pub name: Name,
    /// The time of block 0.
    pub time: Timestamp,
    /// The fingerprint of the key that members hash participants' names with.
    pub participant_key: Hash,
    /// The settings in force until governance changes them.
    pub parameters: Parameters,
    /// Each starts with a power of 1.
    pub validators: Vec<Candidate>,
    /// Between them they hold all the GOV that there will ever be, which must be more than zero.
    pub accounts: Vec<FoundingAccount>,
    /// The kinds of credit that exist from the start.
    pub symbols: Vec<FoundingSymbol>,
    /// Each must issue one of the `symbols`.
    pub methodologies: Vec<Methodology>,
    /// Registered from the start. A payout account must be one of the `accounts`.
    pub participants: Vec<Participant>,
    /// The processors and recyclers that are accredited from the start.
    pub accreditations: Vec<FoundingAccreditation>,
    /// The vault's first offers, numbered from 1 in this order.
    pub offers: Vec<OpenOffer>,
}

/// An account that block 0 opens.
#[apply(input)]
pub struct FoundingAccount {
    /// Its keys and threshold, from which its address follows.
    pub authority: Authority,
    /// Where its holder is, which decides the symbols that it may receive.
    pub country: Country,
    /// What it is trusted to do from the start; nothing if left out.
    #[serde(default)]
    pub roles: Vec<Role>,
    /// The GOV that it starts with, and so its weight in votes; zero if left out.
    #[serde(default)]
    pub gov: Amount,
    /// The USDC that it starts with, which counts as deposited; zero if left out.
    #[serde(default)]
    pub usdc: Amount,
}

/// A kind of credit that block 0 defines. At first it may be held in any country.
#[apply(input)]
pub struct FoundingSymbol {
    /// The name that it trades under, which may not be `USDC` or `GOV`.
    pub symbol: Symbol,
    /// What a tonne of it stands for.
    pub benefit: Benefit,
    /// The least USDC that the vault may sell a tonne for; zero if left out.
    #[serde(default)]
    pub floor_price: Amount,
}

/// An accreditation that block 0 makes in an endorser's name.
#[apply(input)]
pub struct FoundingAccreditation {
    /// A founding account that has the endorser role.
    pub endorser: Address,
    /// The action, run as if the endorser had sent it.
    pub accreditation: Accredit,
}

impl Founding {
    /// The id of the chain that this founds under protocol 1.
    pub fn hash(&self) -> Hash {
        self.chain_at(FIRST_PROTOCOL)
    }

    fn chain_at(&self, protocol: u32) -> Hash {
        match protocol {
            FIRST_PROTOCOL => Hash::of("daucus/genesis", self),
            later => Hash::of("daucus/genesis-at", &(later, self)),
        }
    }

    /// As [`Founding::execute_at`], under protocol 1.
    pub fn execute(&self) -> Result<Executed, BadValue> {
        self.execute_at(FIRST_PROTOCOL)
    }

    /// Makes block 0 of a chain that starts under `protocol`, or says which entry breaks which rule.
    pub fn execute_at(&self, protocol: u32) -> Result<Executed, BadValue> {
        let unknown = || BadValue::new(format_args!("this release knows protocols 1 to {PROTOCOL}, not {protocol}"));
        let rules = Rules::of(protocol).ok_or_else(unknown)?;
        let fits = rules.layout.founding.check(&encode(self));
        fits.map_err(|misfit| BadValue::new(format_args!("protocol {protocol} {misfit}")))?;
        let gov_supply = Amount::total(self.accounts.iter().map(|account| account.gov)).and_then(Amount::in_range);
        let gov_supply = gov_supply.map_err(|refusal| BadValue::new(format_args!("the accounts' GOV: {refusal}")))?;
        if self.validators.is_empty() {
            return Err(BadValue::new("there are no validators"));
        }

        let chain = self.chain_at(protocol);
        let clock = Clock { height: 0, time: self.time };
        let empty = MemoryState::default();
        let mut ledger = Ledger::new(&empty, Occasion { chain, clock, rules }).unmetered();
        let charter = Charter { name: self.name.clone(), participant_key: self.participant_key, gov_supply };
        open_books(&mut ledger, &clock, &charter, protocol).map_err(BadValue::new)?;
        upgrade(&mut ledger, FIRST_PROTOCOL, protocol).map_err(BadValue::new)?;
        self.populate(&mut ledger)?;
        let validators = ledger.only::<ValidatorSet>().map_err(BadValue::new)?.hash();

        let (written, events) = ledger.finish();
        let changes = written.into_changes();
        let tree = TreeUpdate::new(&empty, 0, &changes).map_err(BadValue::new)?;
        let receipt = Receipt { transaction: chain, sender: None, signers: Vec::new(), work: 0, failure: None, events };
        let header = Header {
            protocol,
            chain,
            height: 0,
            time: self.time,
            parent: Hash::ZERO,
            proposer: PublicKey([0; 32]),
            transactions_root: merkle::root::<Vec<u8>>([]),
            receipts_root: merkle::root([encode(&receipt)]),
            state_root: tree.root,
            validators,
            next_validators: validators,
        };
        Ok(Executed { block: Block { header, transactions: List::default() }, receipts: vec![receipt], changes, tree })
    }

    fn populate(&self, ledger: &mut Ledger) -> Result<(), BadValue> {
        each("parameter", Parameter::ALL, |&parameter| {
            Parameters::set(ledger, parameter, self.parameters.value(parameter))
        })?;
        each("validator", &self.validators, |candidate| ValidatorSet::admit(ledger, candidate, 1))?;
        each("account", &self.accounts, |account| account.open(ledger))?;
        each("symbol", &self.symbols, |it| CreditSymbol::add(ledger, &it.symbol, it.benefit, it.floor_price))?;
        each("methodology", &self.methodologies, |methodology| MethodologyRecord::add(ledger, methodology))?;
        each("participant", &self.participants, |participant| participant.clone().save(ledger))?;
        each("accreditation", &self.accreditations, |it| {
            it.accreditation.execute(ledger, &ledger.load(&it.endorser)?)
        })?;
        each("offer", &self.offers, |offer| offer.open(ledger))
    }
}

fn open_books(ledger: &mut Ledger, clock: &Clock, charter: &Charter, protocol: u32) -> Outcome {
    ledger.put(clock)?;
    ledger.put(charter)?;
    ledger.put(&Protocol { version: protocol, upgrade: None })?;
    ledger.put(&Parameters::default())?;
    ledger.put(&ValidatorSet::default())?;
    ledger.put(&Pause::default())?;
    ledger.put(&Treasury::default())
}

fn each<T>(what: &str, entries: &[T], mut add: impl FnMut(&T) -> Result<(), Abort>) -> Result<(), BadValue> {
    entries.iter().zip(1..).try_for_each(|(entry, number): (_, u64)| {
        add(entry).map_err(|abort| BadValue::new(format_args!("{what} {number}: {abort}")))
    })
}

impl FoundingAccount {
    fn open(&self, ledger: &mut Ledger) -> Outcome {
        let address = Account::open(ledger, &self.authority, self.country)?;
        for role in self.roles.iter() {
            Account::grant(ledger, address, *role)?;
        }
        Movement::new(Place::Issued, address, Asset::Gov, self.gov).make(ledger)?;
        Movement::new(Place::Issued, address, Asset::Usdc, self.usdc).make(ledger)
    }
}
