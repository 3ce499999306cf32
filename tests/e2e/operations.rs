use std::process::{Command, Stdio};

use daucus_testnet::free_addresses;
use serde_json::json;

use crate::net::*;

#[test]
fn four_members_found_a_network_by_following_the_manual() {
    let manual = include_str!("../../docs/operating.md");
    let steps: Vec<_> = manual.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let net = Net::empty();
    let addresses = free_addresses(8).unwrap();
    let path =
        format!("{}:{}", std::path::Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let shell = |member: usize, script: &str| {
        let home = net.path(&format!("member{member}"));
        let mut shell = Command::new("bash");
        shell
            .args(["-euo", "pipefail", "-c", script])
            .env("PATH", &path)
            .env("HOME", &home)
            .env("NAME", format!("member{member}"));
        shell
            .env("DAUCUS_PASSPHRASE_FILE", home.join("passphrase"))
            .env("PUBLIC", net.path("public"))
            .env("PRIVATE", net.path("private"));
        shell.env("ADDRESS", addresses[member].to_string()).env("RPC", addresses[4 + member].to_string());
        shell
            .env("DAUCUS_RPC", format!("http://{}", addresses[4 + member]))
            .env_remove("DAUCUS_KEYS")
            .env_remove("DAUCUS_HOME");
        shell
    };
    let run = |member, script: &str| {
        let output = shell(member, script).output().unwrap();
        assert!(output.status.success(), "{script}{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    (0..4).for_each(|member| {
        drop(run(member, r#"mkdir -p ~ "$PUBLIC" "$PRIVATE"; echo "secret of $NAME" > ~/passphrase"#))
    });

    let mut nodes = Vec::new();
    for step in steps {
        match step.lines().next().unwrap() {
            "# Every member" => (0..4).for_each(|member| drop(run(member, step))),
            "# One member" => drop(run(0, step)),
            "# The other members" => (1..4).for_each(|member| drop(run(member, step))),
            "# Every member, from now on" => {
                nodes.extend((0..4).map(|it| Stopping(shell(it, step).stderr(Stdio::null()).spawn().unwrap())))
            }
            other => panic!("who runs {other}?"),
        }
    }
    let hashes: Vec<_> =
        (0..4).map(|member| run(member, "daucus genesis inspect ~/.daucus/node/genesis.json | grep Hash")).collect();
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
    assert_eq!(run(0, r#"grep -rlE 'seed|ciphertext' "$PUBLIC" || true"#), "");
    wait_until("all four are ready", || {
        addresses[4..]
            .iter()
            .all(|it| std::net::TcpStream::connect(it).is_ok() && http(&it.to_string(), "GET /ready", b"").0 == 200)
    });
    assert!(run(2, "daucus gov propose grant-role council registrar --from council").contains("Opened proposal 1"));
}

#[test]
fn a_live_backup_restores_to_the_same_root_and_a_foreign_one_is_refused() {
    let net = Net::up(4);
    net.stock(2, 1_000);
    net.ok("buy C-BIOW 1.5 --max-cost 75 --from buyer");
    net.ok("usdc withdraw 5 --to Bank --from buyer");
    net.agree(&[0, 1]);
    net.ok("snapshot create backup --home node1");
    net.fails(1, "db check --home node1", "is in use");
    net.pay(0);

    net.ok("testnet kill 1 --dir .");
    net.fails(1, "snapshot restore backup --home node1", "move it away first");
    std::fs::remove_dir_all(net.path("node1/data")).unwrap();
    let restored = net.ok("snapshot restore backup --home node1");
    assert_eq!(
        restored["state_root"],
        net.call(0, "chain_getBlock", json!({ "height": restored["height"] }))["result"]["state_root"]
    );
    net.ok("db reindex --home node1");
    assert_eq!(net.ok("db check --home node1"), restored);

    // With another down, no block is made without the restored one.
    net.ok("testnet start 1 --dir .");
    net.ok("testnet kill 2 --dir .");
    net.pay(1);
    net.agree(&[1, 0, 3]);

    let other = Net::up(1);
    other.ok("testnet down --dir .");
    std::fs::copy(net.path("genesis.json"), other.path("node0/genesis.json")).unwrap();
    other.fails(3, "run --home node0", "but the genesis file is of chain");
    std::fs::rename(other.path("node0/data"), net.path("foreign")).unwrap();
    std::fs::remove_dir_all(net.path("node2/data")).unwrap();
    net.fails(1, "snapshot restore foreign --home node2", "the backup cannot be used");
    assert!(!net.path("node2/data").exists());
}

#[test]
fn the_alert_rules_name_only_metrics_that_the_node_serves() {
    let net = Net::up(2);
    let height = net.pay(0)["height"].take();
    let rules = include_str!("../../deploy/alerts.yml").split(|it: char| !it.is_alphanumeric() && it != '_');
    let names: Vec<_> = rules.filter(|word| word.starts_with("daucus_")).collect();
    let is_served = |name: &&str| [" ", "{"].iter().any(|next| net.metrics(0).contains(&format!("\n{name}{next}")));
    wait_until("the round trip is known", || is_served(&"daucus_validator_round_trip_seconds"));
    assert_eq!(names.into_iter().find(|name| !is_served(name)), None);

    let metrics = net.metrics(0);
    for line in [
        &format!("daucus_height {height}"),
        &format!("daucus_block_bytes_count {height}"),
        "daucus_ready 1",
        "daucus_validators_connected 2",
        "daucus_transactions_total 1",
        r#"daucus_mempool_offers_total{outcome="admitted"} 1"#,
        r#"daucus_rpc_calls_total{method="tx_submitAndWait",outcome="ok"} 1"#,
    ] {
        assert!(metrics.lines().any(|served| served == line), "{line}: {metrics}");
    }
}

#[test]
fn promtool_accepts_the_alert_rules_and_they_fire_when_they_should() {
    let Some(promtool) = on_path("promtool") else { return };
    for arguments in [["check", "rules", "deploy/alerts.yml"], ["test", "rules", "deploy/alerts.test.yml"]] {
        let said = output_of(Command::new(&promtool).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")));
        assert!(said.contains("SUCCESS"), "{said}");
    }
}

#[test]
fn a_validator_and_an_account_sign_inside_an_hsm() {
    let folders = ["/usr/lib/softhsm", "/usr/lib64/pkcs11", "/usr/local/lib/softhsm", "/opt/homebrew/lib/softhsm"];
    let Some(module) = outside_program(&folders.map(|folder| std::path::Path::new(folder).join("libsofthsm2.so")))
    else {
        return;
    };
    let net = Net::up(1);
    std::fs::create_dir(net.path("tokens")).unwrap();
    net.write("softhsm2.conf", format!("directories.tokendir = {}\n", net.path("tokens").display()));
    net.write("pin", "4321");
    let mut init_token = Command::new("softhsm2-util");
    init_token
        .args("--init-token --free --label vault --pin 4321 --so-pin 1234".split(' '))
        .env("SOFTHSM2_CONF", net.path("softhsm2.conf"));
    assert!(init_token.output().unwrap().status.success());
    let in_hsm = format!("--pkcs11-module {} --pkcs11-token vault --passphrase-file pin", module.display());

    net.ok(&format!("keys new guarded {in_hsm}"));
    net.ok("account open guarded --country BR --from registrar");
    net.ok("transfer guarded USDC 5 --from buyer");
    net.ok("transfer buyer2 USDC 5 --from guarded --passphrase-file pin");
    net.fails(1, "keys export guarded --passphrase-file pin", "never gives it out");

    let (node, key) = net.init(&format!("--genesis genesis.json {in_hsm}"));
    net.allow(0, &key);
    let start = || {
        Stopping(
            net.command("run --home node1 --passphrase-file pin")
                .stderr(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let mut running = start();
    net.govern("add-validator node1/member.json");
    // Of two validators, both must sign.
    net.pay(0);

    std::fs::rename(net.path("tokens"), net.path("unplugged")).unwrap();
    net.fails(1, "transfer buyer2 USDC 1 --from buyer --reference later --timeout 2", "not in a block yet");
    wait_until("the validator has stopped", || running.0.try_wait().unwrap().is_some());
    assert!(std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap().contains("once the signer is back"));
    net.fails(1, "run --home node1 --passphrase-file pin", "the signer failed");

    std::fs::rename(net.path("unplugged"), net.path("tokens")).unwrap();
    let _running = start();
    net.pay(0);
    net.agree(&[0, node]);
}
