//! The `state_*` handler.

use daucus_runtime::state::{Fault, StateProof, Table};
use daucus_runtime::value::Bytes;

use super::View;
use crate::ApiError;
use crate::api::{CertifiedHeader, GetProof, GetTrace, ProvenEntry, StateProofs, Subject, ValidatorChange};
use crate::verify::ProofFile;

pub(super) fn proof(view: &dyn View, GetProof { keys }: GetProof) -> Result<StateProofs, ApiError> {
    let height = view.tip().height;
    let certified = |height| view.header(height)?.ok_or_else(|| Fault::new("a header is missing from the database"));
    let mut validator_changes = Vec::new();
    for (changed_at, next) in view.validator_changes()?.into_iter().filter(|(at, _)| (1..height).contains(at)) {
        let (header, commit) = certified(changed_at)?;
        validator_changes.push(ValidatorChange { header, commit, next });
    }
    let entries = keys.iter().map(|key| {
        let not_a_record = || ApiError::InvalidParams { reason: "a key does not start with a table's number".into() };
        Table::of(&key.0).ok_or_else(not_a_record)?;
        let (value, proof) = StateProof::new(view.state(), height, &key.0)?;
        Ok(ProvenEntry { value: value.map(Bytes), proof: Bytes::of(&proof) })
    });
    let (header, commit) = certified(height)?;
    Ok(StateProofs {
        certified: CertifiedHeader { header, commit, validator_changes },
        entries: entries.collect::<Result<_, ApiError>>()?,
    })
}

/// The proof of `subject`, as `daucus proof export` writes it.
pub fn proof_file(view: &dyn View, subject: Subject) -> Result<ProofFile, ApiError> {
    let trace = super::registry::trace(view, GetTrace { subject })?;
    let keys = ProofFile::keys_for(&trace);
    let proofs = proof(view, GetProof { keys: keys.clone().try_into().map_err(ApiError::internal)? })?;
    ProofFile::gathered(subject, &trace, &keys, proofs).ok_or_else(|| ApiError::internal("a record has no proof"))
}
