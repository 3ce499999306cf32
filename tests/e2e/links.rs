//! Two linked networks of real nodes, and real relayers.

use std::process::{Command, Stdio};

use daucus_node::Config;
use daucus_rpc::Concern;
use daucus_rpc::api::Trace;
use daucus_testnet::free_addresses;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::explorer::crawl;
use crate::index::{assert_index_matches_the_node, number};
use crate::net::*;

pub const MIRRORS: &str = "M-HOME.C-BIOW";

/// At home the buyer holds three certificates of 4 t.
pub struct Linked {
    pub home: Net,
    pub far: Net,
    pub receiver: String,
}

pub fn reach(net: &Net) -> String {
    format!("--far-genesis {} --far-rpc {}", net.path("genesis.json").display(), net.url(0))
}

impl Linked {
    fn new() -> Self {
        Self::with_validators(1)
    }

    fn with_validators(at_home: usize) -> Self {
        let (home, far) = (Net::up(at_home), Net::up(1));
        home.stock(3, 4_000);
        home.ok("buy C-BIOW 12 --max-cost 1000 --from buyer");
        Self::between(home, far)
    }

    pub fn between(home: Net, far: Net) -> Self {
        home.govern(&format!("open-link FAR {} --symbols C-BIOW --cap 1000", reach(&far)));
        far.govern(&format!("open-link HOME {} --symbols C-BIOW --cap 1000", reach(&home)));
        Self { receiver: far.address("buyer"), home, far }
    }

    fn relay(&self) -> String {
        format!(
            "link relay FAR --from hauler --far-rpc {} --far-keys {} --far-from hauler",
            self.far.url(0),
            self.far.path("keys").display()
        )
    }

    #[track_caller]
    pub fn clear(&self) -> Value {
        self.home.ok(&format!("{} --once", self.relay()))
    }

    fn relayer(&self, options: &str) -> Stopping {
        let line = format!("{} {options}", self.relay());
        Stopping(self.home.text_command(line.trim_end()).stdout(Stdio::null()).spawn().unwrap())
    }

    pub fn send(&self, tonnes: &str) {
        self.home.ok(&format!("link send FAR {} C-BIOW {tonnes} --from buyer", self.receiver));
    }

    /// The tonnes in escrow at home, those that are mirrored, and the packets that are pending either way.
    fn standing(&self) -> Value {
        let (home, far) = (self.home.ok("link show FAR"), self.far.ok("link show HOME"));
        json!([home["escrowed"], far["mirrored"], home["pending"], far["pending"]])
    }

    /// Has the far side and its fork each make a block, and reports that at home. Gives the blocks' height.
    pub fn report_a_fork(&self, fork: &Net) -> u64 {
        let height = self.far.pay(0)["height"].as_u64().unwrap();
        crate::upgrades::pay_until(fork, height);
        let nodes = format!("{} {}", self.far.url(0), fork.url(0));
        self.home.ok(&format!("link report-fork FAR --height {height} --far-rpc {nodes} --from hauler"));
        height
    }

    #[track_caller]
    fn audit(&self) -> Value {
        self.home.ok(&format!("audit --genesis genesis.json {}", reach(&self.far)))
    }
}

#[test]
fn credits_cross_are_retired_and_trace_home_and_each_tonne_is_reported_once() {
    let both @ Linked { home, far, .. } = &Linked::new();
    home.tells(
        "gov show 1",
        &["Open link FAR", "C-BIOW", "1000", "14 days", "Trust node0", far.status(0)["chain"].as_str().unwrap()],
    );
    both.send("5");
    assert_eq!(both.standing(), json!(["5.000000", "0.000000", 1, 0]));
    both.audit();
    assert_eq!(both.clear()["far"]["packets"], 1);
    assert_eq!(both.standing(), json!(["5.000000", "5.000000", 0, 0]));

    assert_eq!(far.ok(&format!("retire {MIRRORS} 4.5 --beneficiary Town --from buyer"))["lines"], json!([]));
    far.ok("proof export retirement 1 --out pending.json");
    assert_eq!(far.verified("pending.json")["concerns"][0]["type"], "pending_at_home");
    assert_eq!(far.ok("report retirements")["lines"][0]["pending_at_source"], true);
    both.clear();
    far.tells("trace 1", &["serials 1 to 500000 at home", "ticket T-2", "4000", "two networks", "its retirement 1"]);
    far.ok("report receipt 1 --out receipt.pdf --genesis genesis.json");
    let verdict = far.verified("receipt.pdf");
    assert_eq!(verdict["in_good_standing"], true);
    let mut later: Trace = serde_json::from_value(verdict["trace"].clone()).unwrap();
    later.time = later.time.map(|time| time.plus_ms(later.links[0].limits.trusting_period_ms));
    assert!(matches!(later.concerns()[..], [Concern::LinkFrozen { .. }]), "a lapsed link brings no revocations");
    assert_eq!(
        [0, 1].map(|it| verdict["trusts"][it]["chain"].clone()),
        [far, home].map(|net| net.status(0)["chain"].take())
    );
    home.ok("proof export retirement 1 --out serials.json");
    assert_eq!(home.verified("serials.json")["trace"]["mass_ids"].as_array().unwrap().len(), 2);
    assert_eq!(far.ok("report retirements")["totals"][0]["amount"], "4.500000");
    assert_eq!(home.ok("report retirements")["totals"], json!([]));

    far.ok(&format!("link send HOME {} C-BIOW 0.25 --from buyer", home.address("buyer2")));
    both.send("1");
    home.ok("certificate revoke 1 --reason Forged --from operator");
    both.clear();
    assert_eq!(home.ok("balance buyer2")["C-BIOW"], "0.250000");
    assert_eq!(far.ok("trace 1")["concerns"][0]["type"], "certificate_revoked");
    assert_eq!(both.audit()["link"]["far"]["mirrored"], "1.250000");

    home.ok("donate C-BIOW 4 --from buyer");
    home.govern("cover 1 4");
    let reported = [home, far].map(|net| net.ok("report retirements")["totals"][0]["amount"].take());
    assert_eq!(reported, ["4.000000", "0.500000"]);

    [home, far].into_iter().for_each(assert_index_matches_the_node);
    assert_eq!(
        (number(home, "SELECT escrowed FROM links"), number(far, "SELECT mirrored FROM links")),
        (Some(1_250_000), Some(1_250_000))
    );
    assert_eq!(number(home, "SELECT sum(amount) FROM packets WHERE status = 'delivered'"), Some(6_000_000));
    assert_eq!(
        number(far, "SELECT amount FROM certificates JOIN mirrors ON certificate = id WHERE home = 2"),
        Some(2_000_000)
    );
    assert_eq!(number(home, "SELECT count(*) FROM retired_from_afar JOIN retirements ON id = retirement"), Some(1));
    assert_eq!(far.ok("ipfs export --out all.car")["documents"], 1);

    assert!(far.page("/retirement/1").contains("both networks") && far.page("/link/HOME").contains(" old"));
    let Some(browser) = Browser::start() else { return };
    [home, far].into_iter().for_each(|net| assert!(crawl(net, &browser).contains("link")));
}

#[test]
fn a_receipt_for_mirrors_of_bridged_credits_is_pending_until_their_source_confirms() {
    let both @ Linked { home, far, receiver } = &Linked::new();
    home.govern("set-link-limits FAR --symbols X-VCU");
    far.govern("set-link-limits HOME --symbols X-VCU");
    home.write("verra.csv", crate::bridge::verra(&[(1, 10, "")]));
    home.ok("bridge import verra.csv --to buyer --attest --from bridge");
    home.ok(&format!("link send FAR {receiver} X-VCU 3 --from buyer"));
    both.clear();
    far.ok("retire M-HOME.X-VCU 2 --beneficiary Town --from buyer");
    let standing = || {
        both.clear();
        far.ok("proof export retirement 1 --out proof.json");
        json!([
            far.verified("proof.json")["concerns"][0]["type"],
            far.ok("report retirements")["lines"][0]["pending_at_source"]
        ])
    };
    assert_eq!(standing(), json!(["pending_at_source", true]));

    let evidence = ["bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku"];
    home.send("bridge", json!([{ "type": "confirm_retired", "certificate": 4, "total": "2", "evidence": evidence }]));
    assert_eq!(standing(), json!([null, false]));
}

#[test]
fn what_does_not_arrive_is_refunded_and_a_frozen_link_is_thawed() {
    let both @ Linked { home, far, .. } = &Linked::new();
    home.ok(&format!("link send FAR {} C-BIOW 1 --from buyer", home.address("buyer")));
    both.send("2 --minutes 0.0001");
    both.clear();
    let statuses: Value =
        home.ok("link packets FAR").as_array().unwrap().iter().map(|it| it["status"].clone()).collect();
    assert_eq!(statuses, json!([{ "type": "timed_out" }, { "type": "bounced", "why": "unknown_receiver" }]));
    assert_eq!(home.ok("balance buyer")["C-BIOW"], "12.000000");

    both.send("3");
    far.govern("freeze-link HOME --reason Doubts");
    home.fails(1, &format!("{} --once", both.relay()), "link HOME is frozen");
    far.fails(1, &format!("gov propose thaw-link HOME {} --from council1", reach(far)), "that genesis is of chain");
    let crossed = format!("--far-genesis {} --far-rpc {}", home.path("genesis.json").display(), far.url(0));
    far.fails(1, &format!("gov propose thaw-link HOME {crossed} --from council1"), "does not agree");
    far.govern(&format!("thaw-link HOME {}", reach(home)));
    both.clear();
    assert_eq!(both.standing(), json!(["3.000000", "3.000000", 0, 0]));

    home.govern("set-link-limits FAR --cap 4");
    home.fails(1, &format!("link send FAR {} C-BIOW 2 --from buyer", far.address("buyer")), "room for only 1.000000 t");
    home.fails(1, "link show NEAR", "the links are FAR");
    home.fails(1, &format!("link report-fork FAR --height 1 --far-rpc {0} {0} --from hauler", far.url(0)), "no fork");
}

#[test]
fn two_relayers_that_are_killed_again_and_again_carry_each_packet_once_and_wait_out_an_outage() {
    let mut both = Linked::new();
    let metrics = free_addresses(1).unwrap()[0];
    for _ in 0..12 {
        let _killed_soon = [both.relayer("--quiet"), both.relayer("--quiet")];
        both.send("0.5");
        both.send("0.25");
    }
    both.far.nodes.kill(0).unwrap();
    let _relayer = both.relayer(&format!("--metrics {metrics}"));
    both.send("1");
    both.far.ok("testnet up --dir .");
    wait_until("all has arrived", || both.standing() == json!(["10.000000", "10.000000", 0, 0]));

    both.far.nodes.kill(0).unwrap();
    both.send("1");
    let shown = || http(&format!("http://{metrics}"), "GET /metrics", b"").1;
    wait_until("a round has failed", || !shown().contains("daucus_relay_failures_total{end=\"far\"} 0"));
    both.far.ok("testnet up --dir .");
    wait_until("the last has arrived", || both.standing() == json!(["11.000000", "11.000000", 0, 0]));
    assert!(shown().contains("daucus_relay_carried_total{end=\"near\",what=\"acknowledgement\"}"));
    both.audit();
}

#[test]
fn a_relayer_follows_more_changes_of_validators_than_one_update_holds() {
    let both @ Linked { home, far, .. } = &Linked::with_validators(4);
    let (node, _) = home.init("--genesis genesis.json");
    for _ in 0..5 {
        home.govern(&format!("add-validator node{node}/member.json"));
        home.govern(&format!("remove-validator node{node}"));
    }
    both.send("1");
    both.clear();
    assert_eq!(far.ok("link show HOME")["mirrored"], "1.000000");
}

/// A second network that has the first's past and its one validator's key, and goes its own way.
pub fn fork_of(net: &mut Net) -> Net {
    net.nodes.down().unwrap();
    let fork = Net::empty();
    output_of(
        Command::new("cp")
            .arg("-R")
            .args(["node0", "keys", "genesis.json"].map(|name| net.path(name)))
            .arg(fork.path("")),
    );
    let path = fork.nodes.home(0).config();
    let mut config = Config::read(&path).unwrap();
    [config.rpc_listen, config.p2p_listen] = free_addresses(2).unwrap().try_into().unwrap();
    config.metrics_listen = None;
    config.write(&path).unwrap();
    for side in [&*net, &fork] {
        side.ok("testnet up --dir .");
    }
    fork
}

#[test]
fn a_fork_fails_the_audit_and_is_reported_by_a_relayer_or_by_hand() {
    let mut both = Linked::new();
    both.send("1");
    both.clear();
    let fork = fork_of(&mut both.far);
    let Linked { home, far, .. } = &both;
    let through_the_fork = format!("{} --once", both.relay().replace(&far.url(0), &fork.url(0)));
    fork.ok(&format!("retire {MIRRORS} 1 --beneficiary Town --from buyer"));
    home.ok(&through_the_fork);
    while far.height(0) < fork.height(0) {
        far.pay(0);
    }

    home.fails(1, &format!("audit --genesis genesis.json {}", reach(far)), "has forked");
    home.fails(1, &format!("{} --once", both.relay()), "has been reported to link FAR");
    assert_eq!(home.ok("link show FAR")["status"], "frozen");

    home.govern(&format!("thaw-link FAR {}", reach(far)));
    let height = both.report_a_fork(&fork);
    home.tells("link show FAR", &["frozen", &format!("two blocks at height {height}")]);
}

#[test]
fn a_relayer_renews_an_idle_link() {
    let both = Linked::new();
    both.far.govern("set-parameter heartbeat_ms 1000");
    both.clear();
    let _relayer = both.relayer("--quiet");
    both.home.govern("set-link-limits FAR --trusting-days 0.0007");
    let first = both.home.ok("link show FAR")["lapses_at"].take();
    wait_until("its trust is renewed", || both.home.ok("link show FAR")["lapses_at"] != first);
    assert_eq!(both.home.ok("link show FAR")["status"], "open");
}

#[test]
fn the_demo_sends_retires_and_traces() {
    let temporary = tempfile::tempdir().unwrap();
    let story = output_of(Command::new(BINARY).args(["demo", "--link"]).env("TMPDIR", temporary.path()));
    for part in ["The proof is valid", "ticket T-100", "at home", "two networks", "\"Brazil\"", "\"Chile\""] {
        assert!(story.contains(part), "{part} is not in\n{story}");
    }
    assert!(!temporary.path().read_dir().unwrap().any(|entry| entry.unwrap().path().is_dir()));
}
