//! The short file of settings that founders agree on. With the member files, it gives the same genesis everywhere.

use daucus_runtime::account::{Authority, Role};
use daucus_runtime::chain::{Candidate, PROTOCOL};
use daucus_runtime::founding::{Founding, FoundingAccount, FoundingSymbol};
use daucus_runtime::governance::Parameters;
use daucus_runtime::limits;
use daucus_runtime::methodology::Methodology;
use daucus_runtime::offer::OpenOffer;
use daucus_runtime::value::{Amount, BadValue, Country, List, Name, PublicKey, Timestamp};
use serde::Deserialize;

use crate::{Genesis, GenesisError, ParticipantKey, bold};

/// What founders agree on, apart from the validators and the participant key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    name: Name,
    /// Stated, so that it does not depend on when each founder assembles.
    time: Timestamp,
    /// Absent for the newest that the assembling release knows.
    protocol: Option<u32>,
    #[serde(default)]
    parameters: Parameters,
    accounts: Vec<Account>,
    /// Absent for a network that starts with no methodology.
    bold: Option<Bold>,
    #[serde(default)]
    offers: Vec<OpenOffer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Account {
    keys: List<PublicKey, { limits::KEYS_PER_ACCOUNT }>,
    threshold: Option<u8>,
    country: Country,
    #[serde(default)]
    roles: Vec<Role>,
    #[serde(default)]
    gov: Amount,
}

/// The stewards, by their names or tax numbers, which are hashed; and the least USDC that the vault sells a tonne for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bold {
    author: String,
    developer: String,
    network: String,
    pool: String,
    #[serde(default)]
    recycling_floor: Amount,
    #[serde(default)]
    carbon_floor: Amount,
}

impl Bold {
    /// The newest presets that `protocol` reads.
    fn presets(&self, protocol: u32, key: &ParticipantKey) -> Result<[(FoundingSymbol, Methodology); 2], BadValue> {
        let mut presets = bold::presets(bold::Stewards {
            author: key.id(&self.author)?,
            developer: key.id(&self.developer)?,
            network: key.id(&self.network)?,
            pool: key.id(&self.pool)?,
        });
        for ((symbol, methodology), floor) in presets.iter_mut().zip([self.recycling_floor, self.carbon_floor]) {
            symbol.floor_price = floor;
            if let Some(limited) = bold::with_limits(methodology)?.filter(|_| protocol >= bold::PROTOCOL_OF_LIMITS) {
                *methodology = limited;
            }
        }
        Ok(presets)
    }
}

impl Settings {
    /// Reads a settings file, refusing unknown fields. The ledger's rules are checked only on assembly.
    pub fn from_toml(text: &str) -> Result<Self, BadValue> {
        toml::from_str(text).map_err(BadValue::new)
    }

    /// Has the network start under this protocol, unless the settings name another.
    pub fn under_protocol(self, protocol: u32) -> Result<Self, BadValue> {
        match self.protocol {
            Some(agreed) if agreed != protocol => {
                Err(BadValue::new(format_args!("the settings say protocol {agreed}, not {protocol}")))
            }
            _ => Ok(Self { protocol: Some(protocol), ..self }),
        }
    }

    /// The order of `members` does not count.
    pub fn assemble(self, mut members: Vec<Candidate>, key: &ParticipantKey) -> Result<Genesis, GenesisError> {
        members.sort_by_key(|it| (it.member.name.clone(), it.member.consensus_key));
        let protocol = self.protocol.unwrap_or(PROTOCOL);
        let presets = self.bold.map(|bold| bold.presets(protocol, key)).transpose()?;
        let (symbols, methodologies) = presets.into_iter().flatten().unzip();
        let accounts = self.accounts.into_iter().map(|Account { keys, threshold, country, roles, gov }| {
            // Left out, it is 1 for one key, and refused for several: that is too weighty to assume.
            let threshold = threshold.unwrap_or((keys.len() == 1).into());
            FoundingAccount { authority: Authority { threshold, keys }, country, roles, gov, usdc: Amount::ZERO }
        });
        let founding = Founding {
            name: self.name,
            time: self.time,
            participant_key: key.fingerprint(),
            parameters: self.parameters,
            validators: members,
            accounts: accounts.collect(),
            symbols,
            methodologies,
            participants: Vec::new(),
            accreditations: Vec::new(),
            offers: self.offers,
        };
        Genesis::at(protocol, founding)
    }
}
