//! Tests on other people's files, which are not part of this project. `DAUCUS_SAMPLES` names their folder.

use serde_json::json;

use crate::net::*;

#[test]
#[ignore = "needs DAUCUS_SAMPLES"]
fn carrots_example_imports_and_fails_exactly_five_rules() {
    let net = Net::up(1);
    let samples = std::path::PathBuf::from(std::env::var_os("DAUCUS_SAMPLES").unwrap());
    std::fs::copy(samples.join("carrot/mass-id.example.json"), net.path("theirs.json")).unwrap();
    let read = net.ok("massid import theirs.json --from integrator --dry-run")["mass_ids"][0].take();
    assert_eq!((&read["weight_kg"], read["events"].as_array().unwrap().len()), (&json!("3250.500"), 5));

    net.ok("massid import theirs.json --from integrator");
    for methodology in ["bold-recycling", "bold-carbon"] {
        let failed =
            net.ok(&format!("massid audit --all --methodology {methodology} --attest --from verifier"))["failed"]
                .take();
        let rules = ["waste-code", "weights", "composting-time", "project-period", "accreditation"];
        assert_eq!(failed, json!([{ "mass_id": read["id"], "ticket": null, "rules": rules }]));
    }
}

#[test]
#[ignore = "needs DAUCUS_SAMPLES"]
fn the_registries_own_exports_give_their_known_totals() {
    let samples = std::path::PathBuf::from(std::env::var_os("DAUCUS_SAMPLES").unwrap()).join("registries");
    for (files, amount, spent) in [
        ("verra-vcus.csv", "3891681.000000", "137546.000000"),
        ("gold-standard-issuances.csv", "5380873.000000", "0.000000"),
        ("gold-standard-retirements.csv", "0.000000", "1968759.000000"),
        ("gold-standard-issuances.csv gold-standard-retirements.csv", "5363380.000000", "1968759.000000"),
    ] {
        let net = Net::up(1);
        for file in files.split(' ') {
            std::fs::copy(samples.join(file), net.path(file)).unwrap();
        }
        let import = format!("bridge import {files} --to buyer --attest --from bridge");
        let imported = net.ok(&import);
        assert_eq!((&imported["amount"], &imported["spent"]), (&json!(amount), &json!(spent)), "{files}");
        assert_eq!(net.ok(&import)["transactions"], json!([]));
        net.ok(&format!("bridge reconcile {files}"));
        net.ok("audit --genesis genesis.json");
    }
}
