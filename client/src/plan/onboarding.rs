//! Opening accounts, and registering, linking and accrediting participants, from a table with a row for each.
//!
//! The whole table is checked first, also against the chain, and only what the chain lacks is planned. One table can
//! serve every step, since each passes over the columns of the others.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::path::Path;

use daucus_genesis::ParticipantKey;
use daucus_rpc::Client;
use daucus_rpc::api::{ListAccounts, ListAccreditations, ListParticipants};
use daucus_runtime::account::{Account, Authority, OpenAccount, Role};
use daucus_runtime::action::Action;
use daucus_runtime::mass_id::PartyRole;
use daucus_runtime::participant::{
    Accredit, Accreditation, BusinessSize, MoveLink, Participant, ParticipantId, RecyclerTerms, RegisterParticipant,
};
use daucus_runtime::value::{Address, BadValue, Country, PublicKey};

use crate::table::Kind::{Number, Text};
use crate::table::Presence::{Optional, Required};
use crate::table::{Column, Conventions, Row, Sheet};

const PARTICIPANT: Column = Column("participant|name|nome", Text, Required);
const KEYS: &str = "keys|key|public_key|public_keys";
const OPENING: &[Column] = &[
    Column(KEYS, Text, Required),
    Column("threshold", Text, Optional),
    Column("country", Text, Required),
    Column("alias", Text, Optional),
];
const REGISTERING: &[Column] = &[
    PARTICIPANT,
    Column("size", Text, Required),
    Column("account", Text, Optional),
    Column(KEYS, Text, Optional),
    Column("threshold", Text, Optional),
    Column("country", Text, Optional),
    Column("alias", Text, Optional),
];
const LINKING: &[Column] = &[PARTICIPANT, Column("account", Text, Required)];
const ACCREDITING: &[Column] = &[
    PARTICIPANT,
    Column("role", Text, Required),
    Column("period", Text, Required),
    Column("baseline", Text, Optional),
    Column("emissions", Number, Optional),
    Column("sorting_factor", Number, Optional),
];

/// The user's own names for keys and accounts.
pub trait Directory {
    /// That of a name, or one that is written out.
    fn public_key(&self, text: &str) -> anyhow::Result<PublicKey>;
    /// That of a name, or one that is written out.
    fn address(&self, text: &str) -> anyhow::Result<Address>;
    /// Fails unless `alias` is free, or stands for `address` already.
    fn check_alias(&self, alias: &str, address: Address) -> anyhow::Result<()>;
}

/// What it takes to bring the chain up to date with a table of businesses.
#[derive(Default)]
#[non_exhaustive]
pub struct Onboarding {
    /// In order, each with the line that it is for.
    pub actions: Vec<(usize, Action)>,
    /// How many rows the table has.
    pub rows: usize,
    /// The names that the table gives its accounts.
    pub aliases: BTreeMap<String, Address>,
    /// The columns that were passed over.
    pub unknown_columns: Vec<String>,
}

/// A table, and what it is read against.
pub struct Roster<'a> {
    path: &'a Path,
    conventions: &'a Conventions,
    directory: &'a dyn Directory,
    accounts: HashMap<Address, Account>,
    participants: HashMap<ParticipantId, Participant>,
    accreditations: Vec<Accreditation>,
}

fn told(error: anyhow::Error) -> BadValue {
    BadValue::new(format!("{error:#}"))
}

/// What the rows so far have said of each thing, so that a later one may repeat it and may not contradict it.
struct Said<K, V>(HashMap<K, (usize, V)>);

impl<K: Eq + Hash, V: PartialEq> Said<K, V> {
    fn new() -> Self {
        Self(HashMap::new())
    }

    /// Whether this is the first row to say it.
    fn is_new(&mut self, row: &Row, column: &'static str, key: K, value: V) -> Option<bool> {
        match self.0.get(&key) {
            Some((_, earlier)) if *earlier == value => Some(false),
            Some((line, _)) => row.refuse(column, format_args!("line {line} has it too, and says otherwise")),
            None => Some(self.0.insert(key, (row.line, value)).is_none()),
        }
    }
}

impl<'a> Roster<'a> {
    /// Reads what the chain has. The table is read by whichever step is planned.
    pub async fn new(
        client: &Client,
        path: &'a Path,
        conventions: &'a Conventions,
        directory: &'a dyn Directory,
    ) -> anyhow::Result<Self> {
        let accounts = client.list(ListAccounts::default()).await?.into_iter().map(|it| (it.address, it)).collect();
        let participants = client.list(ListParticipants::default()).await?.into_iter().map(|it| (it.id, it)).collect();
        let accreditations = client.list(ListAccreditations::default()).await?;
        Ok(Self { path, conventions, directory, accounts, participants, accreditations })
    }

    fn plan(
        &self,
        columns: &'static [Column],
        mut read: impl FnMut(&Row, &mut Onboarding) -> Option<()>,
    ) -> anyhow::Result<Onboarding> {
        let mut table = Sheet::open(self.path, columns, self.conventions)?;
        let mut plan =
            Onboarding { unknown_columns: std::mem::take(&mut table.unknown_columns), ..Onboarding::default() };
        plan.rows = table.each(|row| read(row, &mut plan))?.len();
        anyhow::ensure!(plan.rows > 0, "{} has no rows", self.path.display());
        Ok(plan)
    }

    /// Opens an account for each row's keys.
    pub fn open_accounts(&self) -> anyhow::Result<Onboarding> {
        let mut said = Said::new();
        self.plan(OPENING, |row, plan| {
            self.open(row, &mut said, plan)?.or_else(|| row.refuse("keys", "it is empty")).map(drop)
        })
    }

    /// The account of the row's keys, if it has any.
    fn open(&self, row: &Row, said: &mut Said<Address, Country>, plan: &mut Onboarding) -> Option<Option<Address>> {
        let keys = |cell: &str| {
            let names = cell.split([' ', ',', ';']).filter(|name| !name.is_empty());
            names.map(|name| self.directory.public_key(name)).collect::<Result<Vec<_>, _>>().map_err(told)
        };
        let Some(keys) = row.parsed("keys", keys).optional()? else { return Some(None) };
        let country = row.text::<Country>("country").required();
        let threshold = match row.count("threshold").optional()? {
            None if keys.len() == 1 => 1,
            Some(count) if (1..=keys.len() as u64).contains(&count) => u8::try_from(count).unwrap_or(u8::MAX),
            _ => return row.refuse("threshold", format_args!("it must say how many of the {} keys sign", keys.len())),
        };
        let keys = keys.try_into().map_or_else(|why| row.refuse("keys", why), Some)?;
        let authority = Authority { threshold, keys };
        let address = authority.address();
        let country = country?;

        let check = |alias: &str| self.directory.check_alias(alias, address).map(|()| alias.to_owned()).map_err(told);
        if let Some(alias) = row.parsed("alias", check).optional()?
            && *plan.aliases.entry(alias).or_insert(address) != address
        {
            return row.refuse("alias", "an earlier row gives it to another account");
        }
        match self.accounts.get(&address) {
            Some(open) if open.country != country => {
                return row.refuse("country", format_args!("the account is open already, in {}", open.country));
            }
            None if said.is_new(row, "keys", address, country)? => {
                plan.actions.push((row.line, OpenAccount { authority, country }.into()));
            }
            _ => {}
        }
        Some(Some(address))
    }

    fn account(&self, row: &Row) -> Option<Option<Address>> {
        let open = |text: &str| {
            let address = self.directory.address(text).map_err(told)?;
            self.accounts.contains_key(&address).then_some(address).ok_or(BadValue::new("no such account is open"))
        };
        row.parsed("account", open).optional()
    }

    /// Registers each row's participant. A row that has keys in place of an account has that opened first.
    pub fn register(&self, key: &ParticipantKey) -> anyhow::Result<Onboarding> {
        let mut opened = Said::new();
        let mut said = Said::new();
        self.plan(REGISTERING, |row, plan| {
            let participant = row.parsed("participant", |name| key.id(name)).required();
            let size = row.text::<BusinessSize>("size").required();
            let account = match (self.account(row), self.open(row, &mut opened, plan)?) {
                (Some(Some(named)), Some(of_keys)) if named != of_keys => {
                    return row.refuse("account", "it is not the account of the row's keys");
                }
                (named, of_keys) => named?.or(of_keys),
            };
            let (participant, size) = participant.zip(size)?;
            let known = self.participants.get(&participant);
            let linked = known.and_then(|known| known.account);
            if let Some((linked, _)) = linked.zip(account).filter(|(linked, account)| linked != account) {
                return row
                    .refuse("participant", format_args!("it is paid through {linked}, which alone can move the link"));
            }
            let is_done = known.is_some_and(|known| known.size == size) && account.or(linked) == linked;
            if said.is_new(row, "participant", participant, (size, account))? && !is_done {
                plan.actions.push((row.line, RegisterParticipant { participant, size, account }.into()));
            }
            Some(())
        })
    }

    /// Links each row's participant to its account: as a registrar if it has none, and otherwise as its present account.
    pub fn link(&self, key: &ParticipantKey, sender: Address) -> anyhow::Result<Onboarding> {
        let is_registrar = self.accounts.get(&sender).is_some_and(|it| it.roles.contains(&Role::Registrar));
        let mut said = Said::new();
        self.plan(LINKING, |row, plan| {
            let participant = row.parsed("participant", |name| key.id(name)).required();
            let account = self.account(row)?.or_else(|| row.refuse("account", "it is empty"))?;
            let participant = participant?;
            let known =
                self.participants.get(&participant).or_else(|| row.refuse("participant", "it is not registered"))?;
            let action = match known.account {
                _ if !said.is_new(row, "participant", participant, account)? => return Some(()),
                Some(linked) if linked == account => return Some(()),
                Some(linked) if linked == sender => MoveLink { participant, account }.into(),
                Some(linked) => {
                    return row.refuse("participant", format_args!("only its account, {linked}, can move its link"));
                }
                None if is_registrar => {
                    RegisterParticipant { participant, size: known.size, account: Some(account) }.into()
                }
                None => return row.refuse("participant", "it has no account yet, which only a registrar can give it"),
            };
            plan.actions.push((row.line, action));
            Some(())
        })
    }

    /// Accredits each row's facility, unless `endorser` has done so on those terms.
    pub fn accredit(&self, key: &ParticipantKey, endorser: Address) -> anyhow::Result<Onboarding> {
        let standing: HashMap<_, _> =
            self.accreditations.iter().map(|it| ((it.participant, it.role as u8), it)).collect();
        let mut said = Said::new();
        self.plan(ACCREDITING, |row, plan| {
            let participant = row.parsed("participant", |name| key.id(name)).required();
            let period = row.parsed("period", crate::period::read).required();
            let role = row.text::<PartyRole>("role").required()?;
            let terms = terms(row, role)?;
            let (participant, period) = participant.zip(period)?;
            let wanted = Accreditation { participant, role, period, terms, endorser, withdrawn: false };
            let key = (participant, role as u8);
            if said.is_new(row, "participant", key, (period, terms))? && standing.get(&key) != Some(&&wanted) {
                plan.actions.push((row.line, Accredit { participant, role, period, terms }.into()));
            }
            Some(())
        })
    }
}

fn terms(row: &Row, role: PartyRole) -> Option<Option<RecyclerTerms>> {
    match role {
        PartyRole::Recycler => {
            let baseline = row.text("baseline").required();
            let emissions = row.number("emissions").required();
            let sorting_factor = row.number("sorting_factor").optional()?;
            Some(Some(RecyclerTerms { baseline: baseline?, emissions: emissions?, sorting_factor }))
        }
        PartyRole::Processor => Some(None),
        _ => row.refuse("role", "only a processor or a recycler is accredited"),
    }
}
