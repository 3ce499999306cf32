use daucus_runtime::credit::Holder;
use daucus_runtime::mass_id::{Batch, MassId, MassIdRecord};
use serde_json::{Value, json};

use crate::registry::*;

fn revoke_batch(r: &mut Registry) {
    r.ok("operator", json!({ "type": "revoke_mass_id", "mass_id": r.batch(1).id, "reason": "A forged ticket" }));
}

fn audit_twin(r: &mut Registry, id: u8) -> Vec<String> {
    let id = r.submit(&Batch { id: MassId([id; 16]), ..r.batch_of(1, 100_000) });
    r.audit(id, "recycling", json!([]))
}

/// 100 issued, 100 sold, 60 retired, and then revoked.
fn short() -> Registry {
    let mut r = Registry::with_stock(100);
    r.ok("buyer", json!([buy(1, "100"), retire("60")]));
    revoke_batch(&mut r);
    r
}

fn cover(tonnes: &str, holder: Value) -> Value {
    json!([{ "type": "cover", "certificate": 1, "amount": tonnes, "holder": holder }])
}

#[test]
fn revoking_freezes_what_is_held_and_the_batch_can_never_count_again() {
    let mut r = short();
    assert_eq!((r.holds(address("buyer"), "certificate:1"), r.certificate(1).shortfall), (amount("40"), amount("100")));
    r.refused("buyer", retire("1"), "insufficient");
    r.refused("buyer", with(retire("1"), "certificates", json!([1])), "certificate_revoked");
    r.refused("buyer", with(transfer("buyer2", "C-BIOW", "1"), "certificates", json!([1])), "certificate_revoked");
    assert_eq!(audit_twin(&mut r, 9), ["unique"]);
}

#[test]
fn what_never_left_the_vault_may_be_credited_again() {
    let mut r = Registry::with_stock(100);
    r.ok("operator", revoke(1));
    assert_eq!((r.certificate(1).cancelled, r.certificate(1).shortfall), (amount("100"), amount("0")));
    assert_eq!(audit_twin(&mut r, 8), ["unique"], "the MassID still has the load");
    r.ok("operator", issue(r.batch(1).id, "recycling"));
    revoke_batch(&mut r);
    assert_eq!(audit_twin(&mut r, 9), ["unique"], "a revoked load needs a verifier's word");
    let corrected = json!([{ "rule": "unique", "pass": true, "reason": "The corrected ticket" }]);
    assert!(r.audit(MassId([9; 16]), "recycling", corrected).is_empty());
    assert!(r.record::<MassIdRecord>(&MassId([9; 16])).unwrap().claim.is_some());
}

#[test]
fn cover_replaces_frozen_credits_and_cancels_against_retired_ones_but_frees_no_origin() {
    let mut r = short();
    r.certify(&[r.batch_of(2, 150_000)]);
    r.ok("buyer2", json!([buy(1, "150"), { "type": "donate_to_buffer", "symbol": "C-BIOW", "amount": "120" }]));
    r.ok("buyer", json!({ "type": "sweep_revoked", "certificates": [1] }));
    let too_much = json!({ "type": "propose", "title": "Cover", "changes": cover("61", Value::Null) });
    assert_eq!(r.refused("council1", too_much, "cover_too_large")["open"], "60.000000");

    r.govern(cover("40", json!("@buyer")));
    r.govern(cover("60", Value::Null));
    assert_eq!(
        (r.holds(address("buyer"), "certificate:2"), r.holds(Holder::Buffer, "certificate:2")),
        (amount("40"), amount("20"))
    );
    assert_eq!(r.certificate(1).shortfall, amount("0"));
    assert_eq!(audit_twin(&mut r, 9), ["unique"]);

    r.ok("operator", revoke(2));
    assert_eq!(r.certificate(2).shortfall, amount("130"), "what was used as cover is short too");
    r.ok(
        "buyer",
        json!({
            "type": "cancel_credits", "symbol": "C-BIOW", "amount": "40", "certificates": [2], "reason": "Revoked",
        }),
    );
}
