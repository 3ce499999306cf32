use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use daucus_node::Home;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::net::*;

#[test]
fn the_demo_tells_the_whole_story_and_cleans_up() {
    let temporary = tempfile::tempdir().unwrap();
    let output = Command::new(BINARY).arg("demo").env("TMPDIR", temporary.path()).output().unwrap();
    let story = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{story}{}", String::from_utf8_lossy(&output.stderr));
    for part in [
        "composting-time: it took 72 hours",
        "round trips of 80 ms",
        "loses power",
        "The proof is valid",
        "Claimed",
        "all four have the state root",
        "serials 1 to 2848043",
    ] {
        assert!(story.contains(part), "{part} is not in\n{story}");
    }
    assert!(!temporary.path().read_dir().unwrap().any(|entry| entry.unwrap().path().is_dir()));
}

#[test]
fn a_kept_demo_prints_the_address_of_an_explorer_that_shows_its_receipt() {
    let temporary = tempfile::tempdir().unwrap();
    let story = output_of(Command::new(BINARY).args(["demo", "--keep"]).env("TMPDIR", temporary.path()));
    let after = |words: &str| story.split(words).nth(1).unwrap().split_whitespace().next().unwrap();
    let page = std::panic::catch_unwind(|| http(after("explorer at ").trim_end_matches('/'), "GET /retirement/1", b""));
    output_of(Command::new(BINARY).args(["testnet", "down", "--dir", after("testnet down --dir ")]));
    assert!(page.unwrap().1.contains("Example Bakery"));
}

#[test]
fn an_interrupted_demo_leaves_no_process_behind() {
    let mut demo =
        Command::new(BINARY).args(["demo", "--keep"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let pid = Pid::from_child(&demo);
    let mut story = BufReader::new(demo.stdout.take().unwrap());
    story.read_line(&mut String::new()).unwrap();
    kill_process(pid, Signal::STOP).unwrap();
    let nodes = children(pid);
    assert!(nodes.len() >= 3, "{nodes:?}");

    kill_process(pid, Signal::INT).unwrap();
    kill_process(pid, Signal::CONT).unwrap();
    assert_eq!(demo.wait().unwrap().code(), Some(1));
    assert!(nodes.into_iter().all(|node| test_kill_process(node).is_err()));
}

fn children(parent: Pid) -> Vec<Pid> {
    let listing = Command::new("ps").args(["-A", "-o", "ppid=", "-o", "pid="]).output().unwrap().stdout;
    let numbers: Vec<i32> =
        String::from_utf8(listing).unwrap().split_whitespace().map(|it| it.parse().unwrap()).collect();
    numbers
        .chunks(2)
        .filter(|pair| Pid::from_raw(pair[0]) == Some(parent))
        .filter_map(|pair| Pid::from_raw(pair[1]))
        .collect()
}

#[test]
fn a_node_that_is_told_to_stop_as_it_starts_exits_cleanly() {
    let stop_one = || {
        let net = Net::empty();
        let address = daucus_testnet::free_addresses(1).unwrap()[0];
        let mut command = net.command(&format!("dev --dir . --rpc-listen {address}"));
        let mut dev = Stopping(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let mut log = BufReader::new(dev.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(log.any(|line| line.contains("started")));
        kill_process(Pid::from_child(&dev.0), Signal::TERM).unwrap();
        let rest: Vec<_> = log.collect();
        assert!(dev.0.wait().unwrap().success(), "{rest:?}");
    };
    // Its threads race to the exit, and a busy machine varies which wins.
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| (0..8).for_each(|_| stop_one()));
        }
    });
}

#[test]
fn dev_runs_one_validator_until_it_is_told_to_stop() {
    let net = Net::empty();
    let address = daucus_testnet::free_addresses(1).unwrap()[0];
    let mut dev = Stopping(
        net.command(&format!("dev --dir . --rpc-listen {address}"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    wait_until("it listens", || std::net::TcpStream::connect(address).is_ok());
    net.ok(&format!("transfer buyer2 USDC 1 --from buyer --rpc http://{address}"));
    net.fails(1, "run --home node0", "is in use by process");

    kill_process(Pid::from_child(&dev.0), Signal::TERM).unwrap();
    assert!(dev.0.wait().unwrap().success());
    assert_eq!(Home::new(net.path("node0")).running_process().unwrap(), None);
}
