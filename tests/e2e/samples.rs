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
        assert_eq!(failed, json!([{ "mass_id": read["id"], "rules": rules }]));
    }
}
