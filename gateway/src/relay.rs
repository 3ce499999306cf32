//! The few calls of a node's that a page needs in order to sign and send.

use axum::Json;
use axum::extract::State;
use daucus_rpc::api::{GetAccount, GetNonce, GetReference, GetStatus, GetTxStatus, Method, Simulate, SubmitAndWait};
use daucus_rpc::{ApiError, Client, ClientError};
use jsonrpsee::types::{ErrorCode, ErrorObjectOwned};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::failure::Outcome;
use crate::{Reply, Shared};

#[derive(Deserialize)]
pub struct Call {
    id: Value,
    method: String,
    #[serde(default)]
    params: Map<String, Value>,
}

async fn pass_on<M: Method>(nodes: &Client, params: Value) -> Outcome<Result<Value, ErrorObjectOwned>> {
    let method = match serde_json::from_value::<M>(params) {
        Ok(method) => method,
        Err(error) => return Ok(Err(ApiError::InvalidParams { reason: error.to_string() }.into())),
    };
    match nodes.call(&method).await {
        Err(ClientError::Api(error)) => Ok(Err(error.into())),
        reply => Ok(Ok(json!(reply?))),
    }
}

pub async fn call(State(gateway): Shared, Json(Call { id, method, params }): Json<Call>) -> Reply {
    let nodes = &gateway.nodes;
    let params = Value::Object(params);
    let reply = match &*method {
        GetStatus::NAME => pass_on::<GetStatus>(nodes, params).await?,
        GetAccount::NAME => pass_on::<GetAccount>(nodes, params).await?,
        GetReference::NAME => pass_on::<GetReference>(nodes, params).await?,
        GetNonce::NAME => pass_on::<GetNonce>(nodes, params).await?,
        GetTxStatus::NAME => pass_on::<GetTxStatus>(nodes, params).await?,
        Simulate::NAME => pass_on::<Simulate>(nodes, params).await?,
        SubmitAndWait::NAME => pass_on::<SubmitAndWait>(nodes, params).await?,
        _ => Err(ErrorCode::MethodNotFound.into()),
    };
    Ok(Json(match reply {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
    }))
}
