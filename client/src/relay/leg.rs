//! One way of a round: finding what one network has to show the other, and proving it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use daucus_rpc::api::CertifiedHeader;
use daucus_runtime::action::Action;
use daucus_runtime::certificate::CertificateId;
use daucus_runtime::chain::Header;
use daucus_runtime::limits;
use daucus_runtime::link::{
    AcknowledgePacket, Arrival, FarValidators, Link, Mirror, Packet, PacketBody, PacketStatus, Passport, ReceivePacket,
    ShowPassport, TimeOutPacket, UpdateLink,
};
use daucus_runtime::value::{Bytes, Hash, Timestamp};

use super::carrying::{Carried, carry, send_one};
use super::end::{Attested, End, decoded, key, record, records};
use super::forks;

/// Few enough that a node proves them in a moment.
const ERRANDS_PER_HEADER: usize = 500;
/// A packet with less time left than this may well expire on its way.
const MARGIN_MS: u64 = 30_000;
/// An idle link is renewed this many times in each trusting period.
const RENEWALS: u64 = 3;

/// How a round went, towards one end.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Round {
    /// What reached it.
    pub carried: Carried,
    /// How many of its packets were pending when the round began.
    pub pending: u64,
    /// When its link would have lapsed, as of then.
    pub lapses_at: Timestamp,
    /// Whether another relayer, or the clock, changed what there was to do.
    pub was_overtaken: bool,
    /// Why each thing that it refuses is refused.
    pub stuck: Vec<String>,
}

/// What one round leaves for the next. It only saves reading.
#[derive(Default)]
pub(super) struct Notes {
    /// Every passport that was revised before this block has been shown.
    revised_since: u64,
    /// Blocks that the link was shown, and that our own node has.
    ours: BTreeSet<Hash>,
}

/// One thing to prove.
enum Errand {
    Show(CertificateId),
    Deliver(u64),
    /// Of the receiver's own packet.
    Settle {
        sequence: u64,
        deadline: Option<Timestamp>,
    },
}

pub(super) struct Leg<'a, E> {
    from: &'a E,
    to: &'a E,
    /// The receiver's end of it.
    link: Link,
    /// The receiver's time, and that of its latest block.
    now: Timestamp,
    last_block_at: Timestamp,
    /// The block after which the validators that it trusts took office.
    since: u64,
    notes: &'a mut Notes,
    round: Round,
}

impl<'a, E: End> Leg<'a, E> {
    pub async fn run(from: &'a E, to: &'a E, notes: &'a mut Notes) -> anyhow::Result<Round> {
        let link =
            to.link_to(from.chain()).await?.context("it has no link to the other network; its governance opens one")?;
        let now = to.now().await?;
        link.check_open(now)?;
        let name = link.terms.name;
        forks::watch(from, to, &link, &mut notes.ours).await?;
        let (trusted, certified) = record::<FarValidators>(to, &name).await?;
        let since = trusted.context("its node has yet to learn of the link")?.anchor.height;

        let round = Round { pending: link.pending, lapses_at: link.lapses_at(), ..Round::default() };
        let mut leg = Self { from, to, link, now, last_block_at: certified.header.time, since, notes, round };
        leg.carry_all().await?;
        Ok(leg.round)
    }

    async fn carry_all(&mut self) -> anyhow::Result<()> {
        let undelivered = self.undelivered().await?;
        let (late, timely): (Vec<_>, Vec<_>) =
            undelivered.iter().partition(|it| it.deadline.is_some_and(|at| at <= self.now));
        // A refund needs a block from after the deadline, which an idle chain would make only at its heartbeat.
        let needs_a_block = late.iter().any(|packet| packet.deadline > Some(self.last_block_at));
        self.renew(needs_a_block).await?;

        let revised = self.from.revised(self.notes.revised_since).await?;
        let mut errands = self.unknown_passports(&timely, &revised).await?;
        let own = self.to.pending(self.from.chain()).await?;
        errands.extend(own.iter().map(|&Packet { sequence, deadline, .. }| Errand::Settle { sequence, deadline }));
        // One that expires on its way fails its whole transaction, so those that might go apart, and last.
        let (hurried, safe): (Vec<&Packet>, Vec<_>) =
            timely.iter().partition(|it| it.deadline.is_some_and(|at| at < self.now.plus_ms(MARGIN_MS)));
        errands.extend(safe.iter().map(|packet| Errand::Deliver(packet.sequence)));
        let hurried: Vec<_> = hurried.iter().map(|packet| Errand::Deliver(packet.sequence)).collect();
        for some in errands.chunks(ERRANDS_PER_HEADER).chain(hurried.chunks(ERRANDS_PER_HEADER)) {
            self.run_errands(some).await?;
        }
        if self.round.carried.passports == 0 && !self.round.was_overtaken && self.round.stuck.is_empty() {
            self.notes.revised_since =
                revised.iter().map(|passport| passport.revised_in).fold(self.notes.revised_since, u64::max);
        }
        Ok(())
    }

    async fn undelivered(&self) -> anyhow::Result<Vec<Packet>> {
        let packets = self.from.pending(self.to.chain()).await?;
        let arrivals = records::<Arrival>(self.to, packets.iter().map(|it| (self.from.chain(), it.sequence))).await?;
        Ok(packets
            .into_iter()
            .zip(arrivals)
            .filter_map(|(packet, arrival)| arrival.is_none().then_some(packet))
            .collect())
    }

    /// A revision is shown even where there is no mirror yet, so that no older proof can make one afterwards.
    async fn unknown_passports(&self, packets: &[&Packet], revised: &[Passport]) -> anyhow::Result<Vec<Errand>> {
        let sendings = packets.iter().filter(|packet| matches!(packet.payload, PacketBody::Send { .. }));
        let sent: BTreeSet<_> =
            sendings.flat_map(|packet| packet.payload.lines()).map(|line| line.certificate).collect();
        let revisions = revised.iter().map(|passport| (passport.certificate, Some(passport)));
        let wanted: BTreeMap<_, _> = sent.into_iter().map(|id| (id, None)).chain(revisions).collect();
        let known = records::<Mirror>(self.to, wanted.keys().map(|id| (self.link.terms.name, *id))).await?;
        let errands = wanted.into_iter().zip(known).filter_map(|((id, latest), known)| {
            known.is_none_or(|known| latest.is_some_and(|it| it.adds_to(&known.passport))).then_some(Errand::Show(id))
        });
        Ok(errands.collect())
    }

    /// Shows the link the latest header, if it has none or its trust is running low.
    async fn renew(&mut self, at_once: bool) -> anyhow::Result<()> {
        let Link { height, trusted_at, limits, .. } = &self.link;
        if at_once || *height == 0 || trusted_at.plus_ms(limits.trusting_period_ms / RENEWALS) <= self.now {
            let certified = self.from.prove(Vec::new()).await?.certified;
            if at_once || certified.header.height > self.since.max(*height) {
                let update = self.catch_up(&certified).await?;
                send_one(self.to, update).await?;
                self.round.carried.headers += 1;
            }
        }
        Ok(())
    }

    /// Gives the update that proves this header, having sent those that follow more handovers than it has room for.
    async fn catch_up(&mut self, certified: &CertifiedHeader) -> anyhow::Result<UpdateLink> {
        let link = self.link.terms.name;
        self.notes.ours.insert(certified.header.hash());
        let mut handovers = certified.handovers();
        handovers.retain(|handover| handover.header.height > self.since);
        while let Some(next) = handovers.get(limits::HANDOVERS_PER_UPDATE).cloned() {
            let followed: Vec<_> = handovers.drain(..limits::HANDOVERS_PER_UPDATE).collect();
            self.since = followed.last().map_or(self.since, |last| last.header.height);
            send_one(
                self.to,
                UpdateLink { link, handovers: followed.try_into()?, header: next.header, commit: next.commit },
            )
            .await?;
        }
        Ok(UpdateLink {
            link,
            handovers: handovers.try_into()?,
            header: certified.header.clone(),
            commit: certified.commit.clone(),
        })
    }

    async fn run_errands(&mut self, errands: &[Errand]) -> anyhow::Result<()> {
        let receiver = self.to.chain();
        let keys = errands.iter().map(|errand| match *errand {
            Errand::Show(id) => key::<Passport>(&id),
            Errand::Deliver(sequence) => key::<Packet>(&(receiver, sequence)),
            Errand::Settle { sequence, .. } => key::<Arrival>(&(receiver, sequence)),
        });
        let Attested { certified, entries } = self.from.prove(keys.collect()).await?;
        let mut actions = Vec::new();
        for (errand, (value, proof)) in errands.iter().zip(entries) {
            let action = self.action(errand, &certified.header, value, proof)?;
            self.round.was_overtaken |= action.is_none() && matches!(errand, Errand::Show(_));
            actions.extend(action);
        }
        if !actions.is_empty() {
            let update = self.catch_up(&certified).await?;
            carry(self.to, update, &actions, &mut self.round).await?;
        }
        Ok(())
    }

    /// `None` if this header shows nothing to do.
    fn action(
        &self,
        errand: &Errand,
        header: &Header,
        value: Option<Bytes>,
        proof: Bytes,
    ) -> anyhow::Result<Option<Action>> {
        let (link, height) = (self.link.terms.name, header.height);
        Ok(match *errand {
            Errand::Show(_) => decoded(value)?.map(|passport| ShowPassport { link, height, passport, proof }.into()),
            Errand::Deliver(_) => decoded::<Packet>(value)?
                .filter(|packet| packet.status == PacketStatus::Pending)
                .map(|packet| ReceivePacket { link, height, packet, proof }.into()),
            Errand::Settle { sequence, deadline } => match decoded(value)? {
                Some(arrival) => Some(AcknowledgePacket { link, height, arrival, proof }.into()),
                None => deadline
                    .filter(|at| *at <= header.time)
                    .map(|_| TimeOutPacket { link, height, sequence, proof }.into()),
            },
        })
    }
}
