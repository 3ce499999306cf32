//! What the simulator, the chaos run and the benchmarks all ask of a sandbox.

use daucus_genesis::Genesis;
use daucus_runtime::action::Action;
use daucus_runtime::certificate::IssueCertificate;
use daucus_runtime::credit::Portion;
use daucus_runtime::governance::{CastVote, Change, ExecuteProposal, ProposalId, Propose};
use daucus_runtime::link::{Anchor, LinkLimits, LinkName, LinkTerms};
use daucus_runtime::mass_id::{AuditMassId, Batch, RecordMassId, SubmitMassId};
use daucus_runtime::methodology::MethodologyId;
use daucus_runtime::offer::OfferId;
use daucus_runtime::pool::{PoolLimits, PoolName, PoolTerms};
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

pub fn buy(amount: Amount) -> Action {
    Buy { orders: [Order { offer: OfferId(1), amount }].into(), max_cost: Amount::MAX, retire: None }.into()
}

pub fn buy_and_retire(amount: Amount) -> Action {
    buy_and_retire_for(amount, "A beneficiary")
}

pub fn buy_and_retire_for(amount: Amount, beneficiary: &str) -> Action {
    let retire = Some(RetireOnPurchase { amount: None, dedication: Dedication::to(name(beneficiary)) });
    Buy { orders: [Order { offer: OfferId(1), amount }].into(), max_cost: Amount::MAX, retire }.into()
}

pub fn pool() -> PoolName {
    "P-BIOW".parse().expect("it is a symbol")
}

/// Makes [`pool`], for any C-BIOW.
pub fn add_pool() -> Change {
    let symbol = "C-BIOW".parse().expect("it is a symbol");
    let terms = PoolTerms { name: pool(), symbol, vintages: List::default(), methodologies: List::default() };
    Change::AddPool { terms, limits: PoolLimits::default() }
}

/// Who sends what, to vote a network's first proposal through. The last must wait for the timelock.
pub fn first_proposal(changes: Vec<Change>) -> [(&'static str, Vec<Action>); 3] {
    let changes = changes.try_into().expect("there are few");
    let propose = Propose { title: name("A change"), description: None, changes };
    let proposal = ProposalId(1);
    [
        ("council1", vec![propose.into(), CastVote { proposal }.into()]),
        ("council2", vec![CastVote { proposal }.into()]),
        ("council3", vec![ExecuteProposal { proposal }.into()]),
    ]
}

/// What each of two sandboxes calls its link to the other.
pub fn link() -> LinkName {
    "OTHER".parse().expect("it is a symbol")
}

pub fn credits(symbol: &str, amount: Amount) -> Portion {
    Portion { symbol: symbol.parse().expect("our own symbols are well formed"), amount, certificates: List::default() }
}

/// Opens [`link`], for any amount of C-BIOW, trusting the validators that `other` was founded with.
pub fn open_link(other: &Genesis, trusting_period_ms: u64) -> Change {
    let terms = LinkTerms { name: link(), chain: other.hash(), network: other.founding().name.clone() };
    let limits = LinkLimits {
        symbols: ["C-BIOW".parse().expect("it is a symbol")].into(),
        cap: Amount::MAX,
        trusting_period_ms,
    };
    Change::OpenLink { terms, limits, anchor: Anchor { height: 0, validators: other.state().1.validators } }
}
