//! `tx_*`: sending transactions, and learning what became of them.

use daucus_runtime::action::Action;
use daucus_runtime::chain::Receipt;
use daucus_runtime::limits;
use daucus_runtime::value::{Address, Bytes, Hash, List, Reference, Timestamp};

use crate::ApiError;

method! {
    /// What a sender needs in order to sign its next transaction.
    "tx_getNonce" GetNonce {
        /// The account that will send it.
        pub account: Address,
        /// Which of the account's 256 independent sequences of nonces; 0 if absent.
        #[serde(default)]
        pub lane: u8,
    } -> NextNonce
}

method! {
    /// Hands over a signed transaction. Sending the same one again is harmless.
    "tx_submit" Submit {
        /// Its encoded bytes, signatures included, in hexadecimal.
        pub transaction: Bytes,
    } -> TxStatus
}

method! {
    /// Hands over a signed transaction, and replies once it is in a final block.
    "tx_submitAndWait" SubmitAndWait {
        /// Its encoded bytes, signatures included, in hexadecimal.
        pub transaction: Bytes,
    } -> TxReceipt
}

method! {
    /// Hands over many signed transactions, in order, and replies once each is in a final block or has failed to get
    /// there.
    "tx_submitMany" SubmitMany {
        /// At most 256, each as `tx_submit` takes it. The reply is in the same order.
        pub transactions: List<Bytes, { crate::limits::SUBMITTED_AT_ONCE }>,
    } -> Vec<Submitted>
}

method! {
    /// What some actions would do in the next block. It needs no signature, and changes nothing.
    "tx_simulate" Simulate {
        /// The account to run them as.
        pub sender: Address,
        /// The sender's own name for the transaction. One that it has already used is refused.
        pub reference: Option<Reference>,
        /// They run in order, and one refusal undoes them all.
        pub actions: List<Action, { limits::ACTIONS_PER_TRANSACTION }>,
    } -> TxReceipt
}

method! {
    /// What this node knows of a transaction.
    "tx_getStatus" GetTxStatus {
        /// The hash of its body, which is also what its keys sign.
        pub id: Hash,
    } -> TxStatus
}

reply! {
    /// What a sender puts in the body of its next transaction.
    pub struct NextNonce {
        /// The genesis hash, which the transaction must name.
        pub chain: Hash,
        /// The one after the lane's last committed nonce, or 0. Waiting transactions are not counted.
        pub nonce: u64,
        /// The node's clock, to set an expiry by.
        pub now: Timestamp,
    }

    /// How far a transaction has come, as far as this node knows.
    pub struct TxStatus {
        /// The hash of the transaction's body, by which `tx_getStatus` finds it.
        pub id: Hash,
        /// Whether it is in a block, waiting for one, or unknown here.
        pub status: Progress,
        /// Set once it is committed.
        pub receipt: Option<TxReceipt>,
    }

    /// Where a node has a transaction, if anywhere.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Progress {
        /// In neither this node's blocks nor its mempool. Another node may still hold it.
        Unknown,
        /// In this node's mempool, waiting for a block.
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
        /// That refusal or error in words.
        pub message: Option<String>,
    }

    /// A receipt, with its place in the chain.
    pub struct TxReceipt {
        /// The height of its block or, for a simulation, of the next block.
        pub height: u64,
        /// Its place in that block, counted from 0.
        pub index: u32,
        /// False if it was refused. Then only its nonce advanced.
        pub success: bool,
        /// The refusal's fixed number.
        pub code: Option<u8>,
        /// The refusal in words.
        pub message: Option<String>,
        /// The part that the block's header commits to.
        #[serde(flatten)]
        pub receipt: Receipt,
    }
}

impl TxReceipt {
    /// Places a receipt in the chain, and spells out its refusal if it has one.
    pub fn new(height: u64, index: u32, receipt: Receipt) -> Self {
        let refusal = receipt.failure.as_ref().map(|failure| &failure.refusal);
        let code = refusal.map(|refusal| refusal.code());
        let message = refusal.map(ToString::to_string);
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
    /// The status of the transaction that got this receipt.
    pub fn committed(receipt: TxReceipt) -> Self {
        Self { id: receipt.receipt.transaction, status: Progress::Committed, receipt: Some(receipt) }
    }
}
