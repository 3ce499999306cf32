use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::net::*;

#[test]
fn kubo_computes_the_same_cids_and_returns_the_same_bytes() {
    let cache =
        std::env::var_os("XDG_CACHE_HOME").map_or_else(|| std::env::home_dir().unwrap().join(".cache"), PathBuf::from);
    let on_path =
        std::env::split_paths(&std::env::var_os("PATH").unwrap()).map(|folder| folder.join("ipfs")).collect::<Vec<_>>();
    let Some(kubo) = outside_program(&[on_path, vec![cache.join("daucus/kubo/bin/ipfs")]].concat()) else { return };
    let net = Net::up(1);
    let command = |repository: &str, line: &str| {
        let mut command = Command::new(&kubo);
        command
            .args(line.split(' '))
            .env("IPFS_PATH", net.path(repository))
            .env("IPFS_TELEMETRY", "off")
            .current_dir(net.path(""));
        command
    };
    let ipfs =
        |repository: &str, line: &str| String::from_utf8(command(repository, line).output().unwrap().stdout).unwrap();

    // The pinner starts while IPFS is down, and the chain goes on.
    let api = daucus_testnet::free_addresses(1).unwrap()[0];
    let _pinner = Stopping(
        net.command(&format!("ipfs pin --api http://{api}"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    net.stock(12, 1_000);
    net.ok("buy C-BIOW 1.5 --max-cost 75 --retire --beneficiary Café --from buyer");
    let exported = net.ok("ipfs export --out all.car --per-file 20");
    assert_eq!([&exported["documents"], &exported["files"]], [&json!(26), &json!(["all.car", "all.2.car"])]);
    for repository in ["live", "archive"] {
        ipfs(repository, "init --profile test --empty-repo");
    }
    ipfs("archive", "--offline dag import all.car all.2.car");
    ipfs("live", &format!("config Addresses.API /ip4/127.0.0.1/tcp/{}", api.port()));
    let _daemon = Stopping(command("live", "daemon --offline").stdout(Stdio::null()).spawn().unwrap());
    wait_until("the daemon listens", || net.path("live/api").exists());

    let trace = net.ok("trace 1");
    for cid in [&trace["retirement"], &trace["purchase"], &trace["certificates"][0], &trace["mass_ids"][0]["recording"]]
    {
        let cid = cid["document"].as_str().unwrap();
        let (status, served) = http(&net.url(0), &format!("GET /ipfs/{cid}"), b"");
        net.write("document.json", &served);
        assert_eq!(
            (status, ipfs("archive", "add --only-hash --cid-version 1 --raw-leaves --quiet document.json").trim()),
            (200, cid)
        );
        assert_eq!(ipfs("archive", &format!("--offline cat {cid}")), served);
        wait_until("it is pinned", || ipfs("live", "pin ls --quiet").contains(cid));
        assert_eq!(ipfs("live", &format!("cat {cid}")), served);
    }

    net.fails(1, "ipfs pin --once --api https://127.0.0.1:1", "an http:// address");
    net.fails(1, &format!("ipfs pin --once --api http://{api}/elsewhere"), "it answered 404");

    let other = Net::up(1);
    crate::evidence::import_with_evidence(&other, &format!("--evidence-ipfs http://{api}"));
    let photo =
        ipfs("archive", &format!("add --only-hash --cid-version 1 --quiet {}", other.path("in/photo.jpg").display()));
    assert_eq!(other.ok("massid show T-1")["batch"]["evidence"][1], photo.trim());
    assert!(ipfs("live", "pin ls --quiet").contains(photo.trim()));
    let fetched =
        other.ok(&format!("evidence fetch T-1 --out papers --evidence-dir empty --evidence-ipfs http://{api}"));
    assert_eq!(other.read(fetched[0]["file"].as_str().unwrap()), "Ticket 1");
}
