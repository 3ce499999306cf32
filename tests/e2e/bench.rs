//! That each benchmark runs and confirms its totals. How fast it runs is no business of a test's.

use crate::net::*;

#[test]
fn each_workload_runs_to_its_confirmed_totals() {
    let net = Net::empty();
    for (workload, count) in [
        ("issue", 230),
        ("transfer", 1_100),
        ("swap", 1_100),
        ("link", 120),
        ("purchase", 20),
        ("latency", 5),
        ("sync", 230),
        ("join", 230),
        ("explorer", 70),
        ("gateway", 130),
    ] {
        let measured = net.ok(&format!("bench {workload} --validators 2 --count {count}"));
        let [rate, median, tail] = ["per_second", "p50_ms", "p99_ms"].map(|name| measured[name].as_f64().unwrap());
        assert!(measured["count"] == count && rate > 0.0 && 0.0 < median && median <= tail, "{measured}");
    }
    net.fails(1, "bench purchase --count 1001", "from 1 to 1000 lines");
}

#[test]
fn each_workload_over_slow_links_runs_and_a_transaction_crosses_each_link_once() {
    let net = Net::empty();
    let imports = net.ok("bench imports --count 2400 --delay-ms 20");
    assert!((3.0..4.5).contains(&imports["bytes_per_byte"].as_f64().unwrap()), "{imports}");
    assert_eq!(net.ok("bench power-cut --count 2 --delay-ms 5")["count"], 2);
    assert_eq!(net.ok("bench dead-validator --count 4 --delay-ms 5")["count"], 4);
    net.fails(1, "bench dead-validator --validators 3", "needs at least 4 validators");
}

#[cfg(target_os = "linux")]
#[test]
fn rude_clients_cost_little_memory_and_lock_nobody_out() {
    let net = Net::empty();
    let rude = net.ok("bench rude-clients --validators 1");
    assert!(rude["grown_mib"].as_f64().unwrap() < 32.0, "{rude}");
    assert!(net.ok("bench audit --validators 1 --count 230")["audit_peak_mib"].as_f64().unwrap() > 0.0);
    assert!(net.ok("bench sold-out --validators 1 --count 200")["ratio"].as_f64().unwrap() > 0.0);
}
