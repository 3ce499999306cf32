//! Holding what a link has been shown against the blocks of our own node.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use daucus_runtime::chain::{Commit, Header, ValidatorSet};
use daucus_runtime::link::{FarValidators, Link, ReportFork};
use daucus_runtime::value::Hash;

use super::carrying::send_one;
use super::end::{End, decoded, key, records};

/// Freezes `to`'s link, and fails, if someone has shown it a block that `from` has another in place of. `ours` are blocks
/// that `from` is known to have.
pub(super) async fn watch(
    from: &impl End,
    to: &impl End,
    link: &Link,
    ours: &mut BTreeSet<Hash>,
) -> anyhow::Result<()> {
    let name = link.terms.name;
    let mut shown = to.shown(name).await?;
    shown.retain(|it| it.era == link.era);
    // The earliest difference is the one that the same validators signed.
    shown.sort_by_key(|it| it.height);
    ours.retain(|hash| shown.iter().any(|it| it.hash == *hash));
    for theirs in shown {
        if ours.contains(&theirs.hash) {
            continue;
        }
        let Some((header, commit)) = from.header(theirs.height).await? else { break };
        if header.hash() == theirs.hash {
            ours.insert(theirs.hash);
            continue;
        }
        let fork = format!("the other network has two blocks at height {}", theirs.height);
        let reported = report(from, to, link, header, commit).await;
        reported.with_context(|| format!("{fork}, and governance must freeze link {name}"))?;
        bail!("{fork}, so link {name} is now frozen");
    }
    Ok(())
}

async fn report(from: &impl End, to: &impl End, link: &Link, header: Header, commit: Commit) -> anyhow::Result<()> {
    let link = link.terms.name;
    let mut today = from.prove(vec![key::<ValidatorSet>(&())]).await?;
    let mut sets: Vec<_> = today.certified.handovers().into_iter().map(|handover| handover.next).collect();
    sets.extend(decoded(today.entries.pop().and_then(|(value, _)| value))?);
    sets.extend(
        records::<FarValidators>(to, [link].into_iter()).await?.into_iter().flatten().map(|it| it.anchor.validators),
    );

    let validators =
        sets.into_iter().find(|set| set.hash() == header.validators).context("its signers are not known")?;
    send_one(to, ReportFork { link, validators, header, commit }).await
}
