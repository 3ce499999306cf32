//! The few calls of a node's that a page needs in order to sign and send, and to show pools and loans.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use daucus_rpc::api::*;
use daucus_rpc::{ApiError, Client, ClientError};
use daucus_runtime::chain::Transaction;
use jsonrpsee::types::{ErrorCode, ErrorObjectOwned};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::shallow::Shallow;
use crate::{Reply, Shared};

/// Less than a page waits for an answer.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
pub struct Call {
    id: Value,
    method: String,
    #[serde(default)]
    params: Map<String, Value>,
}

fn read<M: Method>(params: Value) -> Result<M, ApiError> {
    serde_json::from_value(params).map_err(|error| ApiError::InvalidParams { reason: error.to_string() })
}

async fn pass_on<M: Method>(nodes: &Client, params: Value) -> Result<Value, ClientError> {
    Ok(json!(nodes.call(&read::<M>(params)?).await?))
}

/// A page sees one address, so it could not tell a lagging node's rejection from a final one. The client can.
async fn submit(nodes: &Client, params: Value) -> Result<Value, ClientError> {
    let transaction = Transaction::decode(&read::<SubmitAndWait>(params)?.transaction.0).map_err(ApiError::from)?;
    Ok(json!(nodes.clone().with_patience(PATIENCE).submit(&transaction).await?))
}

pub async fn call(State(gateway): Shared, Shallow(Call { id, method, params }): Shallow<Call>) -> Reply {
    let nodes = &gateway.nodes;
    let params = Value::Object(params);
    let reply = match &*method {
        GetStatus::NAME => pass_on::<GetStatus>(nodes, params).await,
        GetAccount::NAME => pass_on::<GetAccount>(nodes, params).await,
        GetReference::NAME => pass_on::<GetReference>(nodes, params).await,
        GetNonce::NAME => pass_on::<GetNonce>(nodes, params).await,
        GetTxStatus::NAME => pass_on::<GetTxStatus>(nodes, params).await,
        Simulate::NAME => pass_on::<Simulate>(nodes, params).await,
        GetBalances::NAME => pass_on::<GetBalances>(nodes, params).await,
        GetPool::NAME => pass_on::<GetPool>(nodes, params).await,
        ListPools::NAME => pass_on::<ListPools>(nodes, params).await,
        ListPoolStocks::NAME => pass_on::<ListPoolStocks>(nodes, params).await,
        GetMarket::NAME => pass_on::<GetMarket>(nodes, params).await,
        ListMarkets::NAME => pass_on::<ListMarkets>(nodes, params).await,
        ListLiquidity::NAME => pass_on::<ListLiquidity>(nodes, params).await,
        ListSwaps::NAME => pass_on::<ListSwaps>(nodes, params).await,
        GetLoan::NAME => pass_on::<GetLoan>(nodes, params).await,
        ListLoans::NAME => pass_on::<ListLoans>(nodes, params).await,
        SubmitAndWait::NAME => submit(nodes, params).await,
        _ => return Ok(refusal(&id, ErrorCode::MethodNotFound)),
    };
    match reply {
        Err(ClientError::Api(error)) => Ok(refusal(&id, error)),
        reply => Ok(Json(json!({ "jsonrpc": "2.0", "id": id, "result": reply? }))),
    }
}

fn refusal(id: &Value, error: impl Into<ErrorObjectOwned>) -> Json<Value> {
    Json(json!({ "jsonrpc": "2.0", "id": id, "error": error.into() }))
}
