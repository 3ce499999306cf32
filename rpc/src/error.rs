//! The API's errors. Their codes and names never change.

use daucus_runtime::chain::Rejection;
use daucus_runtime::state::Fault;
use daucus_runtime::value::Hash;
use jsonrpsee::types::ErrorObjectOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const REJECTION_BASE: i32 = 1_000;

/// Why a call failed. An action's refusal is not among these: that transaction is in a block, and has a receipt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ApiError {
    /// A parameter is missing, unknown, malformed or out of range.
    #[error("the parameters are wrong: {reason}")]
    InvalidParams {
        /// What is wrong, in words.
        reason: String,
    },
    /// The fault is the node's own, such as a database that it cannot read.
    #[error("the node failed: {reason}")]
    Internal {
        /// What went wrong, in words.
        reason: String,
    },
    /// The node has no room for the call just now. It may be tried again.
    #[error("the node is busy: {reason}; try again shortly")]
    Busy {
        /// What it has run short of, in words.
        reason: String,
    },
    /// The call names something that this node does not hold.
    #[error("there is no {what}")]
    NotFound {
        /// The missing thing, in words.
        what: String,
    },
    /// The wait ended before the transaction got into a block. It may yet.
    #[error("transaction {transaction} is still waiting for a block; sending it again is harmless")]
    StillPending {
        /// Its id, to ask `tx_getStatus` with.
        transaction: Hash,
    },
    /// The mempool holds another transaction with the same sender, lane and nonce.
    #[error("another waiting transaction, {other}, has that nonce")]
    NonceTaken {
        /// The id of that transaction.
        other: Hash,
    },
    /// The transaction may not be in a block.
    #[error(transparent)]
    #[serde(untagged)]
    Rejected(#[from] Rejection),
}

impl ApiError {
    /// The JSON-RPC error code. A rejection's is its own number plus 1,000.
    pub fn code(&self) -> i32 {
        match self {
            Self::InvalidParams { .. } => jsonrpsee::types::error::INVALID_PARAMS_CODE,
            Self::Internal { .. } => jsonrpsee::types::error::INTERNAL_ERROR_CODE,
            Self::Busy { .. } => 2_001,
            Self::NotFound { .. } => 2_002,
            Self::StillPending { .. } => 2_003,
            Self::NonceTaken { .. } => 2_004,
            Self::Rejected(rejection) => REJECTION_BASE + i32::from(rejection.code()),
        }
    }

    /// An [`ApiError::Busy`], which tells the caller to try again.
    pub fn busy(reason: impl ToString) -> Self {
        Self::Busy { reason: reason.to_string() }
    }

    /// An [`ApiError::Internal`], for a fault that is not the caller's.
    pub fn internal(reason: impl ToString) -> Self {
        Self::Internal { reason: reason.to_string() }
    }

    /// An [`ApiError::NotFound`]. `what` must read well after "there is no".
    pub fn not_found(what: impl ToString) -> Self {
        Self::NotFound { what: what.to_string() }
    }

    pub(crate) fn from_object(error: &ErrorObjectOwned) -> Option<Self> {
        let data = serde_json::from_str(error.data()?.get()).ok()?;
        serde_json::from_value(renamed(data, "name", "type")).ok()
    }
}

fn renamed(mut data: Value, from: &str, to: &str) -> Value {
    if let Some(fields) = data.as_object_mut()
        && let Some(value) = fields.shift_remove(from)
    {
        fields.shift_insert(0, to.into(), value);
    }
    data
}

impl From<ApiError> for ErrorObjectOwned {
    fn from(error: ApiError) -> Self {
        let data = serde_json::to_value(&error).ok().map(|data| renamed(data, "type", "name"));
        Self::owned(error.code(), error.to_string(), data)
    }
}

impl From<Fault> for ApiError {
    fn from(fault: Fault) -> Self {
        if fault.is_not_yet() { Self::busy(fault) } else { Self::internal(fault) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_reaches_the_client_with_its_code_name_and_figures() {
        let error = ApiError::from(Rejection::WrongNonce { lane: 3, expected: 1, given: 7 });
        let object = ErrorObjectOwned::from(error.clone());
        assert_eq!(object.code(), 1_009);
        assert_eq!(object.data().unwrap().get(), r#"{"name":"wrong_nonce","lane":3,"expected":1,"given":7}"#);
        assert_eq!(ApiError::from_object(&object), Some(error));
        assert_eq!(ApiError::from_object(&ApiError::busy("full").into()), Some(ApiError::busy("full")));
    }
}
