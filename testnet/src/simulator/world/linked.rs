//! Two worlds on one clock, with a link between them, and holders who send, return and retire at random.

use std::cell::RefCell;
use std::sync::LazyLock;

use daucus_client::relay::Relayer;
use daucus_genesis::Genesis;
use daucus_genesis::sandbox::{SEEDED_PARTICIPANT_KEY, batch};
use daucus_runtime::action::Action;
use daucus_runtime::certificate::{Certificate, CertificateId, CertificateKind};
use daucus_runtime::chain::{Executed, PROTOCOL};
use daucus_runtime::event::Event;
use daucus_runtime::governance::{ExecuteProposal, ProposalId};
use daucus_runtime::link::{FarValidators, Link, Mirror, PacketBody, PacketStatus, SendOverLink};
use daucus_runtime::promises::{LinkEnd, check_link};
use daucus_runtime::refusal::Refusal;
use daucus_runtime::retirement::{Dedication, Retire};
use daucus_runtime::revocation::RevokeCertificate;
use daucus_runtime::state::{Record, State};
use daucus_runtime::value::{Amount, Hash, Timestamp};
use futures::FutureExt;
use rand::RngExt;

use super::relayed::Relayed;
use super::{Happening, RECOVERY_MS, World, founding};
use crate::actions::{buy, certification, credits, link, name, open_link};
use crate::simulator::machine::Character;
use crate::simulator::workload::address_of;
use crate::simulator::{Run, Sabotage, Violation};

const TURN_MS: u64 = 500;
/// Faults strike in the first half of each spell. Under endless ones, hardly a packet would cross.
const SPELL_MS: u64 = 20_000;
/// Holders trade, and the relayers' post is unreliable, for this long.
pub(super) const TRADE_MS: u64 = 4 * SPELL_MS;

static GENESES: LazyLock<[Genesis; 2]> = LazyLock::new(|| {
    ["Home", "Far"].map(|network| {
        let mut founding = founding();
        founding.name = name(network);
        founding.parameters.heartbeat_ms = 5_000;
        Genesis::at(PROTOCOL, founding).expect("the sandbox is valid")
    })
});

pub fn run(seed: u64) -> Run {
    let forks = seed.is_multiple_of(5);
    let worlds = [0, 1].map(|side| RefCell::new(World::linked(seed, side, forks)));
    let mut relayers = [false, true].map(|side| Relayer::new(worlds.each_ref().map(|world| Relayed { world, side })));
    let mut violations = Vec::new();
    for now in (0..).map(|turn| turn * TURN_MS) {
        worlds.iter().for_each(|world| world.borrow_mut().take_turn(now));
        // Two relayers take turns, and trouble of either kind only makes them try again.
        let _outcome = relayers[(now / TURN_MS % 2) as usize].round().now_or_never();

        let [home, far] = worlds.each_ref().map(RefCell::borrow);
        if !forks {
            violations.extend(broken_promise(&home, &far));
        }
        let is_over =
            if forks { home.is_frozen() } else { now > TRADE_MS && home.is_settled(&far) && far.is_settled(&home) };
        if now > TRADE_MS + RECOVERY_MS {
            violations.push(Violation::NoProgress { heights: vec![home.checker.height(), far.checker.height()] });
        }
        if !violations.is_empty() || (is_over && home.is_finished() && (forks || far.is_finished())) {
            break;
        }
    }

    let [home, far] = worlds.map(|world| world.into_inner().finish_linked());
    let mut counts = home.counts;
    far.counts.into_iter().for_each(|(what, count)| *counts.entry(what).or_default() += count);
    violations.extend(home.violations.into_iter().chain(far.violations.into_iter().filter(|_| !forks)));
    Run { seed, counts, trace: Hash::of("daucus/traces", &(home.trace, far.trace)), violations }
}

fn broken_promise(home: &World, far: &World) -> Option<Violation> {
    let [(one, its_link), (other, their_link)] =
        [home, far].map(|world| (world.latest(), world.record::<Link>(&link())));
    let one = LinkEnd { chain: home.genesis.hash(), state: &*one.state, link: &its_link? };
    let other = LinkEnd { chain: far.genesis.hash(), state: &*other.state, link: &their_link? };
    let honest_link_froze = one.link.frozen.as_ref().or(other.link.frozen.as_ref()).map(ToString::to_string);
    let detail = check_link(one, other).err().map(|breach| breach.to_string()).or(honest_link_froze)?;
    Some(Violation::BrokenPromise { detail })
}

impl World {
    /// Each side has credits of its own to send, and may change its validators as the link opens.
    fn linked(seed: u64, side: usize, forks: bool) -> Self {
        let sabotage = (forks && side == 1).then_some(Sabotage::TwoTwins);
        let own_seed = seed.wrapping_mul(2).wrapping_add(side as u64);
        let (mut world, has_election) = Self::idle(own_seed, sabotage, Some(&GENESES[side]));
        world.seed = seed;
        // No node of the first release can run a link. Its peer protocol would fill the slowest lines with relayed proofs.
        world.machines.iter_mut().for_each(|machine| machine.speaks_version_2 = machine.character != Character::Twin);
        world.heals_at = if forks { 0 } else { SPELL_MS / 2 };
        let founding = world.genesis.founding();
        let stock = (0..2).flat_map(|ticket| {
            certification(batch(&SEEDED_PARTICIPANT_KEY, ticket, founding.time.minus_ms(Timestamp::DAY_MS)))
        });
        world.workload.add(0, stock.chain([("buyer", vec![buy(Amount::whole(6))])]).map(|step| (0, step)));
        // A short trusting period has headers cross often, and so brings the two sides of a fork together.
        let mut changes = vec![open_link(&GENESES[1 - side], if forks { 30_000 } else { Timestamp::DAY_MS })];
        if has_election {
            changes.extend(world.workload.election(None));
        }
        world.workload.add_proposal(2 * founding.parameters.timelock_ms, changes, Vec::new());
        world.start();
        world
    }

    fn record<R: Record>(&self, key: &R::Key) -> Option<R> {
        let state: &dyn State = &*self.latest().state;
        state.record(key).expect("memory cannot fail")
    }

    fn take_turn(&mut self, now: u64) {
        while self.ticks.get() < now {
            self.advance();
        }
        if self.heals_at > 0 && (1..TRADE_MS).contains(&now) && now.is_multiple_of(SPELL_MS) {
            self.heals_at = now + SPELL_MS / 2;
            self.schedule(0, Happening::Fault);
            self.schedule_at(self.heals_at, Happening::Healing);
        }
        let (sender, action) = match self.record::<Link>(&link()) {
            // A skewed clock can bring the scripted attempt before the timelock is over.
            None if self.workload.is_done() => ("council3", ExecuteProposal { proposal: ProposalId(1) }.into()),
            Some(_) if now < TRADE_MS => self.whim(),
            _ => return,
        };
        self.post(sender, vec![action], 0).expect("it is small");
    }

    fn whim(&mut self) -> (&'static str, Action) {
        const MIRRORS: &str = "M-OTHER.C-BIOW";
        let amount = Amount(self.rng.random_range(1..300_000));
        let receiver = if self.rng.random_ratio(1, 6) { "a stranger" } else { "buyer" };
        let to = address_of(receiver);
        let lifetime_ms = [1_000, 4_000, Timestamp::HOUR_MS][self.rng.random_range(0..3)];
        let send = |symbol| SendOverLink { link: link(), to, credits: credits(symbol, amount), lifetime_ms }.into();
        match self.rng.random_range(0..40) {
            0 => (
                "operator",
                RevokeCertificate {
                    certificate: CertificateId(1),
                    reason: "A forged ticket".parse().expect("it is short"),
                }
                .into(),
            ),
            1..20 => ("buyer", send("C-BIOW")),
            20..30 => ("buyer", send(MIRRORS)),
            _ => {
                let symbol = credits(MIRRORS, amount).symbol;
                (
                    "buyer",
                    Retire {
                        symbol,
                        amount,
                        certificates: Default::default(),
                        dedication: Dedication::to(name("A beneficiary")),
                    }
                    .into(),
                )
            }
        }
    }

    fn is_frozen(&self) -> bool {
        self.record::<Link>(&link()).is_some_and(|link| link.frozen.is_some())
    }

    /// Whether it has no packet pending, and has heard of each revocation at the other end.
    fn is_settled(&self, other: &Self) -> bool {
        let id = CertificateId(1);
        let is_revoked = other.record::<Certificate>(&id).is_some_and(|it| it.revocation.is_some());
        let has_heard =
            self.record::<Mirror>(&(link(), id)).is_none_or(|it| it.passport.revocation.is_some() == is_revoked);
        has_heard && self.record::<Link>(&link()).is_some_and(|link| link.pending == 0)
    }

    fn finish_linked(mut self) -> Run {
        if self.record::<FarValidators>(&link()).is_some_and(|it| it.anchor.height > 0) {
            self.count("handover followed");
        }
        let state: &dyn State = &*self.latest().state;
        if state.all::<Certificate>().flatten().any(|it| it.kind == CertificateKind::Mirror && it.revocation.is_some())
        {
            self.count("mirror revoked");
        }
        self.finish()
    }

    pub(super) fn note_link_news(&mut self, block: &Executed) {
        for receipt in &block.receipts {
            if let Some(Refusal::PacketExpired { .. } | Refusal::Closed { .. }) =
                receipt.failure.as_ref().map(|it| &it.refusal)
            {
                self.count("relay refused");
            }
            for event in &receipt.events {
                self.count(match event {
                    Event::PacketSettled { status: PacketStatus::Delivered, .. } => "packet delivered",
                    Event::PacketSettled { status: PacketStatus::TimedOut, .. } => "packet timed out",
                    Event::PacketSettled { .. } => "packet bounced",
                    Event::PacketArrived { payload: PacketBody::Return { .. }, .. } => "mirrors sent home",
                    Event::PacketArrived { payload: PacketBody::Retire { .. }, .. } => "retired at home",
                    Event::LinkFrozen { .. } => "link frozen",
                    _ => continue,
                });
            }
        }
    }
}
