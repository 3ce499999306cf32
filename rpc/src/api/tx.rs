//! `tx_*`: sending transactions, and learning what became of them.

use daucus_runtime::action::Action;
use daucus_runtime::chain::Receipt;
use daucus_runtime::limits;
use daucus_runtime::value::{Address, Bytes, Hash, List, Reference, Timestamp};

use crate::ApiError;

method! {
    /// What a sender needs in order to sign its next transaction.
    "tx_getNonce" GetNonce {
        pub account: Address,
        #[serde(default)]
        pub lane: u8,
    } -> NextNonce
}

method! {
    /// Hands over a signed transaction. Sending the same one again is harmless.
    "tx_submit" Submit { pub transaction: Bytes } -> TxStatus
}

method! {
    /// Hands over a signed transaction, and replies once it is in a final block.
    "tx_submitAndWait" SubmitAndWait { pub transaction: Bytes } -> TxReceipt
}

method! {
    /// Hands over many signed transactions, in order, and replies once each is in a final block or has failed to get
    /// there.
    "tx_submitMany" SubmitMany { pub transactions: List<Bytes, { crate::limits::SUBMITTED_AT_ONCE }> } -> Vec<Submitted>
}

method! {
    /// What some actions would do in the next block. It needs no signature, and changes nothing.
    "tx_simulate" Simulate {
        pub sender: Address,
        pub reference: Option<Reference>,
        pub actions: List<Action, { limits::ACTIONS_PER_TRANSACTION }>,
    } -> TxReceipt
}

method! {
    /// What this node knows of a transaction.
    "tx_getStatus" GetTxStatus { pub id: Hash } -> TxStatus
}

reply! {
    pub struct NextNonce {
        pub chain: Hash,
        pub nonce: u64,
        /// The node's clock, to set an expiry by.
        pub now: Timestamp,
    }

    pub struct TxStatus {
        pub id: Hash,
        pub status: Progress,
        /// Set once it is committed.
        pub receipt: Option<TxReceipt>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Progress {
        Unknown,
        Pending,
        /// In a final block, whether it succeeded or was refused.
        Committed,
    }

    /// What became of one of many transactions. `tx_getStatus` gives its whole receipt.
    pub struct Submitted {
        /// Whether it is in a final block, and was not refused there.
        pub success: bool,
        /// Set if it is in a final block.
        pub height: Option<u64>,
        /// The number of its refusal or, if it is in no block, of the API's error.
        pub code: Option<i32>,
        pub message: Option<String>,
    }

    /// A receipt, with its place in the chain.
    pub struct TxReceipt {
        pub height: u64,
        pub index: u32,
        pub success: bool,
        /// The refusal's fixed number.
        pub code: Option<u8>,
        /// The refusal in words.
        pub message: Option<String>,
        #[serde(flatten)]
        pub receipt: Receipt,
    }
}

impl TxReceipt {
    pub fn new(height: u64, index: u32, receipt: Receipt) -> Self {
        let refusal = receipt.failure.as_ref().map(|failure| &failure.refusal);
        let (code, message) = (refusal.map(|refusal| refusal.code()), refusal.map(ToString::to_string));
        Self { height, index, success: refusal.is_none(), code, message, receipt }
    }
}

impl From<Result<TxReceipt, ApiError>> for Submitted {
    fn from(fate: Result<TxReceipt, ApiError>) -> Self {
        match fate {
            Ok(TxReceipt { height, success, code, message, .. }) => {
                Self { success, height: Some(height), code: code.map(Into::into), message }
            }
            Err(error) => {
                Self { success: false, height: None, code: Some(error.code()), message: Some(error.to_string()) }
            }
        }
    }
}

impl TxStatus {
    pub fn committed(receipt: TxReceipt) -> Self {
        Self { id: receipt.receipt.transaction, status: Progress::Committed, receipt: Some(receipt) }
    }
}
