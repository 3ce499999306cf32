//! That each benchmark runs and confirms its totals. How fast it runs is no business of a test's.

use crate::net::*;

#[test]
fn each_workload_runs_to_its_confirmed_totals() {
    let net = Net::empty();
    for (workload, count) in [("issue", 230), ("transfer", 1_100), ("purchase", 20), ("latency", 5), ("sync", 230)] {
        let measured = net.ok(&format!("bench {workload} --validators 2 --count {count}"));
        let [rate, median, tail] = ["per_second", "p50_ms", "p99_ms"].map(|name| measured[name].as_f64().unwrap());
        assert!(measured["count"] == count && rate > 0.0 && 0.0 < median && median <= tail, "{measured}");
    }
    net.fails(1, "bench purchase --count 1001", "from 1 to 1000 lines");
}
