//! What the simulator, the chaos run and the benchmarks all ask of a sandbox.

use daucus_runtime::action::Action;
use daucus_runtime::certificate::IssueCertificate;
use daucus_runtime::mass_id::{AuditMassId, Batch, RecordMassId, SubmitMassId};
use daucus_runtime::methodology::MethodologyId;
use daucus_runtime::offer::OfferId;
use daucus_runtime::purchase::{Buy, Order, RetireOnPurchase};
use daucus_runtime::retirement::Dedication;
use daucus_runtime::value::{Amount, List, Name};

pub fn name(text: &str) -> Name {
    text.parse().expect("our own names are well formed")
}

/// Who sends what, to take a batch to its C-BIOW certificate.
pub fn certification(batch: Batch) -> [(&'static str, Vec<Action>); 3] {
    let mass_id = batch.id;
    let methodology = MethodologyId { name: name("bold-recycling"), version: 1 };
    [
        ("integrator", vec![SubmitMassId { batch }.into()]),
        (
            "verifier",
            vec![
                AuditMassId { mass_id, methodology: methodology.clone(), attest: true, decisions: List::default() }
                    .into(),
            ],
        ),
        ("operator", vec![RecordMassId { mass_id }.into(), IssueCertificate { mass_id, methodology }.into()]),
    ]
}

pub fn buy_and_retire(amount: Amount) -> Action {
    buy_and_retire_for(amount, "A beneficiary")
}

pub fn buy_and_retire_for(amount: Amount, beneficiary: &str) -> Action {
    let retire = Some(RetireOnPurchase { amount: None, dedication: Dedication::to(name(beneficiary)) });
    Buy { orders: [Order { offer: OfferId(1), amount }].into(), max_cost: Amount::MAX, retire }.into()
}
