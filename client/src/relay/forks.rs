//! Holding what a link has been shown against the blocks of our own node.

use std::collections::BTreeSet;

use anyhow::{Context, ensure};
use daucus_rpc::api::CertifiedHeader;
use daucus_runtime::chain::{Commit, Header, ValidatorSet};
use daucus_runtime::link::{FarValidators, Link, ReportFork, UpdateLink};
use daucus_runtime::value::{Hash, List};

use super::carrying::send_one;
use super::end::{End, record};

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
    shown.sort_by_key(|it| it.height);
    ours.retain(|hash| shown.iter().any(|it| it.hash == *hash));
    let mut unreported = Ok(());
    for theirs in shown {
        if ours.contains(&theirs.hash) {
            continue;
        }
        let reported = match from.header(theirs.height).await? {
            Some((header, _)) if header.hash() == theirs.hash => {
                ours.insert(theirs.hash);
                continue;
            }
            Some((header, commit)) => report(from, to, link, header, commit).await,
            // Ours is shorter. If it is no older, it is not merely behind, and the link sees that for itself.
            None => {
                let CertifiedHeader { header, commit, .. } = from.prove(Vec::new()).await?.certified;
                if header.height >= theirs.height || header.time < theirs.time {
                    break;
                }
                send_one(to, UpdateLink { link: name, handovers: List::default(), header, commit }).await
            }
        };
        // One may be too old to report, or be of other validators, and the next not.
        let fork = format!("the other network has forked, by block {}", theirs.height);
        ensure!(reported.is_err(), "{fork}, which has been reported to link {name}");
        unreported = reported.with_context(|| format!("{fork}, and governance must freeze link {name}"));
    }
    unreported
}

async fn report(from: &impl End, to: &impl End, link: &Link, header: Header, commit: Commit) -> anyhow::Result<()> {
    let link = link.terms.name;
    let (today, certified) = record::<ValidatorSet>(from, &()).await?;
    let (trusted, _) = record::<FarValidators>(to, &link).await?;
    let earlier = certified.handovers().into_iter().map(|handover| handover.next);
    let mut sets = earlier.chain(today).chain(trusted.map(|it| it.anchor.validators));

    let validators = sets.find(|set| set.hash() == header.validators).context("its signers are not known")?;
    send_one(to, ReportFork { link, validators, header, commit }).await
}
