//! How a methodology splits a credit's price among those who did the work.

use macro_rules_attribute::apply;

use super::rows::is_among;
use super::{Payee, RewardRole, Rows, Share};
use crate::names::{ParticipantId, PartyRole};
use crate::refusal::{Flaw, Refusal};
use crate::subjects::batch::records::Batch;
use crate::value::{Address, Name, Ratio, listed};

/// Each role's part of the price. They add up to 1.
#[apply(input)]
#[derive(Copy, Default)]
#[serde(default)]
pub struct Split {
    /// For those who produced the waste. One that is not registered as small gives half of its part to the pool.
    pub generator: Ratio,
    /// For those who kept the bin. With none, it goes to the network.
    pub bin_custodian: Ratio,
    /// For those who carried the waste. With none, it goes to the generator.
    pub hauler: Ratio,
    /// For those who sorted or prepared the waste.
    pub processor: Ratio,
    /// For those who recycled the waste.
    pub recycler: Ratio,
    /// For the account that submitted the batch.
    pub integrator: Ratio,
    /// For whoever wrote the methodology.
    pub author: Ratio,
    /// For whoever implemented the methodology.
    pub developer: Ratio,
    /// For the network, which also gets whatever nobody else does.
    pub network: Ratio,
}

impl Split {
    fn parts(&self) -> [(RewardRole, Ratio); 9] {
        [
            (RewardRole::Generator, self.generator),
            (RewardRole::BinCustodian, self.bin_custodian),
            (RewardRole::Hauler, self.hauler),
            (RewardRole::Processor, self.processor),
            (RewardRole::Recycler, self.recycler),
            (RewardRole::Integrator, self.integrator),
            (RewardRole::Author, self.author),
            (RewardRole::Developer, self.developer),
            (RewardRole::Network, self.network),
        ]
    }
}

impl std::fmt::Display for Split {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let paid = self.parts().into_iter().filter(|(_, part)| !part.is_zero());
        f.write_str(&listed(paid.map(|(role, part)| format!("{role} {}", part.as_percent()))))
    }
}

/// A split that some subtypes have in place of the usual one.
#[apply(input)]
pub struct SubtypeSplit {
    /// Matched with a batch's, whatever the case of their ASCII letters.
    pub subtypes: Rows<Name>,
    /// Each role's part of the price, for a batch of one of these subtypes.
    pub split: Split,
}

/// How a methodology splits a credit's price, and the payees that are the same for every batch.
#[apply(input)]
pub struct RewardTable {
    /// For the subtypes that have no split of their own.
    pub split: Split,
    /// The exceptions. The first that lists a batch's subtype applies.
    #[serde(default)]
    pub by_subtype: Rows<SubtypeSplit>,
    /// The participant that wrote the methodology.
    pub author: ParticipantId,
    /// The participant that implemented the methodology.
    pub developer: ParticipantId,
    /// The participant that gets the network's share, and whatever nobody else does.
    pub network: ParticipantId,
    /// The Community Impact Pool.
    pub pool: ParticipantId,
}

impl RewardTable {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        self.by_subtype.iter().map(|row| &row.split).chain([&self.split]).try_for_each(|split| {
            Flaw::RewardTable.unless(Ratio::total(split.parts().map(|(_, part)| part)) == Ok(Ratio::ONE))
        })
    }

    /// The shares of one batch. The network's comes last, and is there even if it is zero.
    pub(crate) fn shares(&self, batch: &Batch, integrator: Address, small_generators: &[ParticipantId]) -> Vec<Share> {
        let row = self.by_subtype.iter().find(|row| is_among(&batch.subtype, &row.subtypes));
        let split = row.map_or(self.split, |row| row.split);
        let present = |role| batch.parties(role).count() as u64;
        let has_generator = present(PartyRole::Generator) > 0;
        // Without a generator the chain of custody starts late, and those further along keep three quarters.
        let kept = |part: Ratio| if has_generator { part.0 } else { part.0 * 3 / 4 };
        let unused_hauling = if present(PartyRole::Hauler) == 0 { split.hauler.0 } else { 0 };

        let mut shares = Vec::new();
        let mut pay = |role, payee, part| shares.push(Share { role, payee, share: Ratio(part) });
        let mut to_network = Ratio::ONE.0;
        let mut to_pool = 0;
        for (party, role, part) in [
            (PartyRole::Generator, RewardRole::Generator, split.generator.0 + unused_hauling),
            (PartyRole::BinCustodian, RewardRole::BinCustodian, split.bin_custodian.0),
            (PartyRole::Hauler, RewardRole::Hauler, kept(split.hauler)),
            (PartyRole::Processor, RewardRole::Processor, kept(split.processor)),
            (PartyRole::Recycler, RewardRole::Recycler, kept(split.recycler)),
        ] {
            let Some(each) = part.checked_div(present(party)) else { continue };
            to_network -= part;
            for id in batch.parties(party) {
                let given = if party == PartyRole::Generator && !small_generators.contains(&id) { each / 2 } else { 0 };
                to_pool += given;
                pay(role, Payee::Participant(id), each - given);
            }
        }
        pay(RewardRole::Pool, Payee::Participant(self.pool), to_pool);
        pay(RewardRole::Integrator, Payee::Account(integrator), split.integrator.0);
        pay(RewardRole::Author, Payee::Participant(self.author), split.author.0);
        pay(RewardRole::Developer, Payee::Participant(self.developer), split.developer.0);
        to_network -= split.integrator.0 + split.author.0 + split.developer.0;
        pay(RewardRole::Network, Payee::Participant(self.network), to_network);

        shares.retain(|share| !share.share.is_zero() || share.role == RewardRole::Network);
        shares
    }
}
