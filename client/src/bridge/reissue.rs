//! Sharing out the good serials of a revoked certificate among those whose credits it froze.

use anyhow::ensure;
use daucus_rpc::Client;
use daucus_rpc::api::{GetBridged, GetCertificate, ListHoldings, ListSpent};
use daucus_runtime::bridge::{Reissue, Replacement};
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::credit::{Asset, Escrow, Holder};
use daucus_runtime::limits;
use daucus_runtime::value::Amount;

use crate::lookup::fetch;

const TONNE: u64 = Amount::whole(1).0;

/// The actions, in order, that replace as much as the good serials allow. Each holder loses the same fraction.
pub async fn reissue(client: &Client, id: CertificateId) -> anyhow::Result<Vec<Reissue>> {
    let certificate = fetch(client, GetCertificate { id }).await?;
    let mut bridged = fetch(client, GetBridged { certificate: id }).await?;
    ensure!(certificate.revocation.is_some(), "certificate {id} is not revoked");
    let spent = client.list(ListSpent { numbering: Some(bridged.range.numbering), ..Default::default() }).await?;
    let mut runs = Vec::new();
    while let Some(run) =
        bridged.reissuable(&certificate, spent.iter().filter_map(|spent| spent.range.overlap(bridged.range)))
    {
        runs.push(run.amount());
        bridged.withdrawn_tonnes = bridged.range.last + 1 - run.first;
    }
    let held = client.list(ListHoldings { asset: Some(Asset::Credits(id)), ..Default::default() }).await?;
    let held: Vec<_> =
        held.iter().map(|balance| Replacement { holder: balance.holder, amount: balance.amount }).collect();
    let is_here = |it: &Replacement| !matches!(it.holder, Holder::Escrow(Escrow::Link(_)));
    // The part that is due to mirrors is left, for their holders to have once they have sent them home.
    let fair = in_proportion(held.clone(), Amount::total(runs.iter().copied())?)?;
    let due_here = Amount::total(fair.into_iter().filter(is_here).map(|share| share.amount))?;
    let shares = in_proportion(held.into_iter().filter(is_here).collect(), Amount(due_here.0 - due_here.0 % TONNE))?;
    fill(&runs, shares)?
        .into_iter()
        .map(|holders| Ok(Reissue { certificate: id, holders: holders.try_into()? }))
        .collect()
}

/// Cuts the holdings down to whole tonnes in all, and to no more than is `good`. The first get the grams that rounding leaves.
fn in_proportion(held: Vec<Replacement>, good: Amount) -> anyhow::Result<Vec<Replacement>> {
    let all = Amount::total(held.iter().map(|holding| holding.amount))?.0;
    let total = good.0.min(all - all % TONNE);
    let share = |amount: Amount| u64::try_from(u128::from(amount.0) * u128::from(total) / u128::from(all));
    let mut spare = total - held.iter().map(|holding| share(holding.amount)).sum::<Result<u64, _>>()?;
    let mut shares = Vec::new();
    for Replacement { holder, amount } in held {
        let rounded_down = share(amount)?;
        let extra = u64::from(spare > 0 && rounded_down < amount.0);
        spare -= extra;
        shares.push(Replacement { holder, amount: Amount(rounded_down + extra) });
    }
    shares.retain(|share| !share.amount.is_zero());
    Ok(shares)
}

/// Groups the shares so that each group is whole tonnes of one run, and fits one action.
fn fill(runs: &[Amount], mut shares: Vec<Replacement>) -> anyhow::Result<Vec<Vec<Replacement>>> {
    let mut groups = Vec::new();
    // The smallest go first, so that a large share is there to round each group up.
    shares.sort_by_key(|share| std::cmp::Reverse(share.amount));
    for run in runs {
        let mut room = run.0;
        while room > 0 && !shares.is_empty() {
            let first_small = shares.len().saturating_sub(limits::HOLDERS_PER_REISSUE - 1).max(1);
            let places: Vec<_> = (first_small..shares.len()).rev().chain([0]).collect();
            let offered: u64 = places.iter().map(|place| shares[*place].amount.0).sum();
            let mut wanted = room.min(offered - offered % TONNE);
            ensure!(
                wanted > 0,
                "the holdings are too small: {} of them make no whole tonne",
                limits::HOLDERS_PER_REISSUE
            );
            room -= wanted;
            let mut group = Vec::new();
            for place in places {
                let amount = Amount(wanted.min(shares[place].amount.0));
                wanted -= amount.0;
                shares[place].amount.0 -= amount.0;
                group.push(Replacement { amount, ..shares[place] });
            }
            group.retain(|part| !part.amount.is_zero());
            shares.retain(|share| !share.amount.is_zero());
            groups.push(group);
        }
    }
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use daucus_runtime::credit::{Escrow, Holder};
    use daucus_runtime::custody::VestingId;

    use super::*;

    #[test]
    fn each_holder_loses_the_same_fraction_and_each_action_is_whole_tonnes_of_one_run() {
        let holder = |number| Holder::from(Escrow::Vesting(VestingId(number)));
        let grams = |number| if number == 0 { 90 * TONNE } else { 3_001 + number };
        let held: Vec<_> =
            (0..2_500).map(|number| Replacement { holder: holder(number), amount: Amount(grams(number)) }).collect();
        let all: u64 = (0..2_500).map(grams).sum();
        let groups =
            fill(&[Amount::whole(2), Amount::whole(78)], in_proportion(held, Amount::whole(80)).unwrap()).unwrap();

        let totals: Vec<u64> = groups.iter().map(|group| group.iter().map(|part| part.amount.0).sum()).collect();
        assert_eq!(totals[0], 2 * TONNE);
        assert_eq!(totals.iter().sum::<u64>(), 80 * TONNE);
        assert!(totals.iter().all(|total| total % TONNE == 0));
        assert!(groups.iter().all(|group| group.len() <= limits::HOLDERS_PER_REISSUE));
        let mut got = BTreeMap::<_, u64>::new();
        groups.iter().flatten().for_each(|part| *got.entry(part.holder).or_default() += part.amount.0);
        for number in 0..2_500 {
            assert!(got[&holder(number)].abs_diff(grams(number) * 80 * TONNE / all) <= 1, "holder {number}");
        }
    }
}
