//! A simulated network, as the production relayer sees it: through any of its machines, however far behind, and over a post
//! that loses, repeats and reorders.

use std::cell::RefCell;

use anyhow::Context;
use daucus_client::relay::{Attested, End};
use daucus_genesis::sandbox::seeded_key;
use daucus_node::join::{Anchor, Archive, Standing, anchor};
use daucus_rpc::api::CertifiedHeader;
use daucus_runtime::action::Action;
use daucus_runtime::chain::{self, Body, Commit, Failure, Header, Tip, Transaction, Verified};
use daucus_runtime::link::{FarHeader, Link, LinkName, Packet, Passport};
use daucus_runtime::state::{Index, Record, Span, State, StateProof};
use daucus_runtime::value::{Bytes, Hash, Timestamp};
use rand::RngExt;

use super::linked::TRADE_MS;
use super::{Happening, World};
use crate::simulator::database::Database;
use crate::simulator::workload::address_of;

/// Scripted clients have the lanes below.
const FIRST_LANE: u8 = 100;
const MOST_WAITING: usize = 16;

impl World {
    fn time(&self) -> Timestamp {
        self.genesis.founding().time.plus_ms(self.ticks.get())
    }

    /// That of the machine that has come furthest.
    pub(super) fn latest(&self) -> Database {
        let databases = self.machines.iter().map(|machine| machine.disk.lock().database.clone());
        databases.max_by_key(|database| database.tip().height).expect("a world has machines")
    }

    fn body(&mut self, sender: &str, actions: Vec<Action>, state: &dyn State) -> anyhow::Result<Body> {
        let sender = address_of(sender);
        let lane = self.rng.random_range(FIRST_LANE..=u8::MAX);
        let nonce = chain::next_nonce(state, sender, lane)?;
        let chain = self.genesis.hash();
        Ok(Body {
            chain,
            sender,
            lane,
            nonce,
            expires_at: Timestamp::MAX,
            reference: None,
            actions: actions.try_into()?,
        })
    }

    /// Sends one transaction to any machine, after a while, and never again.
    pub(super) fn post(&mut self, sender: &str, actions: Vec<Action>, longest_delay_ms: u64) -> anyhow::Result<()> {
        let body = self.body(sender, actions, &*self.latest().state)?;
        let transaction = Verified::new(Bytes::of(&Transaction::signed(body, &seeded_key(sender))))?;
        let (machine, delay_ms) =
            (self.rng.random_range(0..self.machines.len()), self.rng.random_range(0..=longest_delay_ms));
        self.schedule(delay_ms, Happening::Post(machine, transaction));
        Ok(())
    }
}

pub struct Relayed<'a> {
    pub world: &'a RefCell<World>,
    /// Of a world that has forked, it reads only this side.
    pub side: bool,
}

impl Relayed<'_> {
    fn database(&self) -> anyhow::Result<Database> {
        let world = &mut *self.world.borrow_mut();
        let machine = &world.machines[world.rng.random_range(0..world.machines.len())];
        anyhow::ensure!(world.sabotage.is_none() || machine.side == self.side, "that node is the other relayer's");
        anyhow::ensure!(machine.replica.is_some() && machine.standing() == Standing::Whole, "that node is down");
        Ok(machine.disk.lock().database.clone())
    }

    fn records<R: Record>(&self, span: &Span) -> anyhow::Result<Vec<R>> {
        let state: &dyn State = &*self.database()?.state;
        state.records(span).map(|found| Ok(found?.1)).collect()
    }
}

impl End for Relayed<'_> {
    fn chain(&self) -> Hash {
        self.world.borrow().genesis.hash()
    }

    async fn now(&self) -> anyhow::Result<Timestamp> {
        Ok(self.world.borrow().time())
    }

    async fn link_to(&self, chain: Hash) -> anyhow::Result<Option<Link>> {
        Ok(self.records(&Index::LinksByChain.span(&chain))?.pop())
    }

    async fn pending(&self, chain: Hash) -> anyhow::Result<Vec<Packet>> {
        self.records(&Index::PendingPackets.span(&chain))
    }

    async fn revised(&self, since: u64) -> anyhow::Result<Vec<Passport>> {
        let all = self.records::<Passport>(&Index::PassportsByRevision.span(&()))?;
        Ok(all.into_iter().filter(|passport| passport.revised_in >= since).collect())
    }

    async fn shown(&self, link: LinkName) -> anyhow::Result<Vec<FarHeader>> {
        self.records(&Index::FarHeadersByProof.span(&link))
    }

    async fn header(&self, height: u64) -> anyhow::Result<Option<(Header, Commit)>> {
        Ok(self.database()?.header(height)?)
    }

    async fn prove(&self, keys: Vec<Bytes>) -> anyhow::Result<Attested> {
        let database = self.database()?;
        let height = database.tip().height;
        let Anchor { header, commit, changes } = anchor(&database)?.context("a header is missing")?;
        let entries = keys.iter().map(|key| {
            let (value, proof) = StateProof::new(&*database.state, height, &key.0)?;
            anyhow::Ok((value.map(Bytes), Bytes::of(&proof)))
        });
        Ok(Attested {
            certified: CertifiedHeader::new(header, commit, changes),
            entries: entries.collect::<Result<_, _>>()?,
        })
    }

    async fn rehearse(&self, actions: &[Action]) -> anyhow::Result<Option<Failure>> {
        let database = self.database()?;
        let world = &mut *self.world.borrow_mut();
        let body = world.body("hauler", actions.to_vec(), &*database.state)?;
        let tip = Tip::read(&*database.state, database.tip().clone())?;
        Ok(chain::simulate(&*database.state, &tip, world.time(), &body)?.failure)
    }

    /// It is told that each has succeeded, which is the most misleading answer.
    async fn send(&self, actions: Vec<Action>) -> anyhow::Result<Option<Failure>> {
        let world = &mut *self.world.borrow_mut();
        // A real one waits for each receipt, and so never floods a chain that has stopped.
        let waiting =
            world.machines.iter().filter_map(|it| Some(it.replica.as_ref()?.health().pending_transactions)).max();
        anyhow::ensure!(waiting.is_none_or(|waiting| waiting < MOST_WAITING), "no receipt has come");
        let is_stormy = world.ticks.get() < TRADE_MS;
        let copies = if is_stormy { [0, 1, 1, 2][world.rng.random_range(0..4)] } else { 1 };
        if copies != 1 {
            world.count(if copies == 0 { "relay lost" } else { "relay repeated" });
        }
        (0..copies).try_for_each(|_| world.post("hauler", actions.clone(), if is_stormy { 5_000 } else { 0 }))?;
        Ok(None)
    }
}
