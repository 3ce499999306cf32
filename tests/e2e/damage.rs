//! Damage to a node's files is named, with its mend, and never passed on to a backup.

use std::path::PathBuf;

use serde_json::json;

use crate::net::*;

/// A node's largest database file whose name holds `part`.
fn file(net: &Net, node: usize, part: &str) -> PathBuf {
    let files = net.nodes.home(node).data().read_dir().unwrap().map(|file| file.unwrap().path());
    let named = files.filter(|path| path.file_name().unwrap().to_string_lossy().contains(part));
    named.max_by_key(|path| path.metadata().unwrap().len()).unwrap()
}

fn change(path: &PathBuf, how: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = std::fs::read(path).unwrap();
    how(&mut bytes);
    std::fs::write(path, bytes).unwrap();
}

fn flip(path: &PathBuf, percent: usize) {
    change(path, |bytes| {
        let place = (bytes.len() - 1) * percent / 100;
        bytes[place] ^= 0x10;
    });
}

fn copy_folder(from: PathBuf, to: PathBuf) {
    std::fs::remove_dir_all(&to).ok();
    output_of(std::process::Command::new("cp").arg("-r").args([from, to]));
}

#[test]
fn a_log_that_has_lost_acknowledged_blocks_stops_the_node_and_one_with_a_torn_tail_does_not() {
    let net = Net::up(1);
    (0..8).for_each(|_| drop(net.pay(0)));
    let height = net.height(0);
    net.ok("testnet kill 0 --dir .");
    copy_folder(net.path("node0/data"), net.path("whole"));
    let log = file(&net, 0, ".log");
    let damages: [&dyn Fn(); 4] =
        [&|| flip(&log, 97), &|| flip(&log, 100), &|| change(&log, |bytes| bytes.truncate(bytes.len() - 1)), &|| {
            std::fs::remove_file(&log).unwrap()
        }];
    for damage in damages {
        damage();
        let said = net.fails(3, "run --home node0", &format!("but this node acknowledged block {height}"));
        assert!(said.contains("daucus db salvage"), "{said}");
        net.fails(1, "db check --home node0", "is damaged");
        copy_folder(net.path("whole"), net.path("node0/data"));
    }

    // What a power cut leaves of a write that was never acknowledged.
    change(&log, |bytes| bytes.extend([0x5a; 700]));
    net.ok("testnet up --dir .");
    assert!(net.height(0) == height && net.log(0).contains("dropped a write that was cut short"));

    // A lone validator that gives blocks up knows that it has signed beyond them.
    net.ok("testnet kill 0 --dir .");
    copy_folder(net.path("whole"), net.path("node0/data"));
    flip(&log, 90);
    assert!(net.ok("db salvage --home node0")["lost_blocks"].as_u64() > Some(1));
    net.ok("testnet up --dir .");
    assert!(net.status(0)["why_not_ready"].as_str().unwrap().contains("Blocks are missing"));

    let next = net.height(0) + 1;
    net.ok("testnet down --dir .");
    net.fails(1, &format!("voting resume --home node0 --height {next}"), "voting resume --help");
    std::fs::rename(net.path("node0/voting"), net.path("old-voting")).unwrap();
    net.ok(&format!("voting resume --home node0 --height {next}"));
    net.ok("testnet up --dir .");
    net.pay(0);
}

#[test]
fn a_validator_with_a_damaged_log_salvages_it_and_fetches_the_rest() {
    let net = Net::up(2);
    (0..4).for_each(|_| drop(net.pay(1)));
    net.ok("testnet kill 1 --dir .");
    flip(&file(&net, 1, ".log"), 90);
    net.fails(3, "run --home node1", "daucus db salvage");
    assert!(net.ok("db salvage --home node1")["lost_blocks"].as_u64() > Some(0));
    net.ok("testnet start 1 --dir .");
    net.pay(1);
    net.agree(&[1, 0]);
}

#[test]
fn a_database_that_cannot_be_opened_is_a_stop_for_good_and_is_left_as_it_was() {
    let net = Net::up(1);
    net.ok("snapshot create flushed --home node0");
    net.ok("testnet down --dir .");
    copy_folder(net.path("node0/data"), net.path("whole"));
    let remove = |part| std::fs::remove_file(file(&net, 0, part)).unwrap();
    let damages: [&dyn Fn(); 5] = [
        &|| flip(&file(&net, 0, "MANIFEST"), 50),
        &|| flip(&file(&net, 0, ".sst"), 100),
        &|| remove(".sst"),
        &|| remove("MANIFEST"),
        &|| remove("CURRENT"),
    ];
    for damage in damages {
        damage();
        let table = file(&net, 0, ".sst");
        (0..2).for_each(|_| drop(net.fails(3, "run --home node0", "restore a backup")));
        assert!(table.exists());
        copy_folder(net.path("whole"), net.path("node0/data"));
    }
}

#[test]
fn a_corrupt_table_is_not_backed_up_and_a_query_that_meets_it_raises_the_alarm() {
    let net = Net::up(1);
    net.stock(300, 1_000);
    assert_eq!(net.ok("snapshot create good --home node0")["height"], net.height(0));
    net.ok("testnet down --dir .");
    // A table names its column, and the blocks' is one that a node can start without reading all of.
    let tables = net.nodes.home(0).data().read_dir().unwrap().map(|file| file.unwrap().path());
    let of_blocks = |path: &PathBuf| std::fs::read(path).unwrap().windows(6).any(|bytes| bytes == b"blocks");
    let is_table = |path: &PathBuf| path.extension().is_some_and(|kind| kind == "sst");
    tables.filter(is_table).filter(of_blocks).for_each(|table| flip(&table, 40));
    net.fails(1, "snapshot create bad --home node0", "), so no backup was made");
    net.fails(1, "db check --home node0", "restore a backup");

    net.ok("testnet up --dir .");
    net.fails(1, "snapshot create bad --home node0", "), so no backup was made");
    let left: Vec<_> = [".", "node0"].iter().flat_map(|folder| net.path(folder).read_dir().unwrap()).collect();
    assert!(!format!("{left:?}").contains("bad") && !format!("{left:?}").contains("/.daucus-"), "{left:?}");

    assert_eq!(net.call(0, "chain_getBlocks", json!({ "from": 0 }))["error"]["data"]["name"], "internal");
    let (code, why) = http(&net.url(0), "GET /ready", b"");
    assert!(code == 503 && why.contains("restore a backup"), "{why}");
    assert!(net.log(0).contains("the database is damaged") && net.metrics(0).contains("\ndaucus_database_damaged 1\n"));

    // The earlier backup shares no file with the database.
    net.ok("testnet down --dir .");
    std::fs::remove_dir_all(net.path("node0/data")).unwrap();
    net.ok("snapshot restore good --home node0");
}

#[test]
fn backups_touch_no_folder_of_the_users_and_sweep_up_their_own() {
    let net = Net::up(1);
    let theirs = ["bk.tmp/notes", "node0/restoring-drill/notes"];
    let partial = format!(".daucus-backup-{}/file", net.status(0)["node_key"].as_str().unwrap());
    let ours = ["node0/.daucus-checkpoint-1/file", &partial, "node0/.daucus-restore-abc123/file"];
    for path in theirs.iter().chain(&ours) {
        std::fs::create_dir_all(net.path(path).parent().unwrap()).unwrap();
        net.write(path, "text");
    }
    net.ok("snapshot create bk --home node0");
    net.fails(1, "snapshot create bk --home node0", "already exists");
    net.ok("testnet down --dir .");
    std::fs::remove_dir_all(net.path("node0/data")).unwrap();
    net.ok("snapshot restore bk --home node0");
    assert!(theirs.iter().all(|path| net.path(path).exists()) && !net.path("bk/file").exists());
    assert!(!ours.iter().any(|path| net.path(path).exists()));
}
