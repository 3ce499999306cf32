//! JSON-RPC 2.0: from a message to its reply.
//!
//! jsonrpsee's server is not used, since it builds the replies to a WebSocket's calls however few have been read.

use std::sync::Arc;
use std::time::Instant;

use jsonrpsee::types::error::{self, ErrorCode, reject_too_big_batch_request, reject_too_big_batch_response};
use jsonrpsee::types::{ErrorObject, ErrorObjectOwned, Id, InvalidRequest, Notification, Request};
use serde::Serialize;
use serde_json::value::RawValue;

use super::budget::{Charge, Charged};
use super::seats::Seat;
use super::websocket::Turn;
use super::{Activity, BUSY_PAUSE, Context};
use crate::api::{Method, Submit, SubmitAndWait, SubmitMany, SubscribeBlocks};
use crate::{ApiError, limits};

const ID_BYTES: usize = 1 << 10;

/// A result, as JSON.
pub(super) type Served = Result<String, ErrorObjectOwned>;

/// The reply to a call or a batch, unless it holds only notifications. `turn` is set if it came over a WebSocket.
pub(super) async fn answer(
    context: &Context,
    seat: &Arc<Seat>,
    message: &[u8],
    arriving: Charge,
    mut turn: Option<&mut Turn>,
) -> Option<Charged> {
    let admitted = context.admit(message.len());
    drop(arriving);
    let mut answering =
        Answering { context, busy: admitted.as_ref().err(), charge: context.replies.nothing(Some(seat)), bytes: 0 };
    let reply = if message.trim_ascii_start().starts_with(b"[") {
        answering.batch(message, turn).await?
    } else {
        answering.one(message, &mut turn).await?
    };
    Some(Charged { bytes: reply.into_bytes(), _charge: answering.charge })
}

struct Answering<'a> {
    context: &'a Context,
    /// Set if the message was not admitted. Each of its calls is told so.
    busy: Option<&'a ApiError>,
    /// For the replies so far, and their size.
    charge: Charge,
    bytes: usize,
}

impl Answering<'_> {
    /// In order, one after the other, so that a call can count on those before it.
    async fn batch(&mut self, message: &[u8], mut turn: Option<&mut Turn>) -> Option<String> {
        let calls = match serde_json::from_slice::<Vec<&RawValue>>(message) {
            Ok(calls) if calls.is_empty() => return Some(failure(&Id::Null, ErrorCode::InvalidRequest)),
            Ok(calls) if calls.len() > limits::BATCH_CALLS as usize => {
                return Some(failure(&Id::Null, reject_too_big_batch_request(limits::BATCH_CALLS as usize)));
            }
            Ok(calls) => calls,
            Err(_) => return Some(failure(&Id::Null, ErrorCode::ParseError)),
        };
        let mut replies = Vec::new();
        for call in calls {
            replies.extend(self.one(call.get().as_bytes(), &mut turn).await);
            if self.bytes > limits::RESPONSE_BYTES as usize {
                return Some(failure(&Id::Null, reject_too_big_batch_response(limits::RESPONSE_BYTES as usize)));
            }
        }
        (!replies.is_empty()).then(|| format!("[{}]", replies.join(",")))
    }

    async fn one(&mut self, message: &[u8], turn: &mut Option<&mut Turn>) -> Option<String> {
        if let Ok(Request { id, method, params, .. }) = serde_json::from_slice(message) {
            if !is_short(&id) {
                return Some(failure(&Id::Null, ErrorCode::InvalidRequest));
            }
            let reply = match self.run(&method, params.as_deref(), turn).await {
                Ok(result) => format!(r#"{{"jsonrpc":"2.0","id":{},"result":{result}}}"#, json(&id)),
                Err(error) => failure(&id, error),
            };
            return Some(self.afford(reply, &method).await.unwrap_or_else(|error| failure(&id, error)));
        }
        if let Ok(Notification { method, params, .. }) =
            serde_json::from_slice::<Notification<Option<&RawValue>>>(message)
        {
            // Its sender has asked not to hear how it went.
            self.run(&method, params, turn).await.ok();
            return None;
        }
        Some(match serde_json::from_slice(message) {
            Ok(InvalidRequest { id }) if is_short(&id) => failure(&id, ErrorCode::InvalidRequest),
            _ if serde_json::from_slice::<&RawValue>(message).is_ok() => failure(&Id::Null, ErrorCode::InvalidRequest),
            _ => failure(&Id::Null, ErrorCode::ParseError),
        })
    }

    async fn run(&self, method: &str, params: Option<&RawValue>, turn: &mut Option<&mut Turn>) -> Served {
        let context = self.context;
        match (method, turn, self.busy) {
            (.., Some(busy)) => {
                context.note_call("unadmitted", Some(busy), Instant::now());
                return Err(busy.clone().into());
            }
            (SubscribeBlocks::NAME, Some(turn), _) => return turn.subscribe(parse(params)?),
            (SubscribeBlocks::UNSUBSCRIBE, Some(turn), _) => return Ok(json(&turn.unsubscribe(params))),
            (SubscribeBlocks::NAME | SubscribeBlocks::UNSUBSCRIBE, None, _) => {
                return Err(ErrorObject::owned::<()>(
                    error::INTERNAL_ERROR_CODE,
                    "a subscription needs a WebSocket",
                    None,
                ));
            }
            (SubmitAndWait::NAME | SubmitMany::NAME, Some(turn), _) => turn.step_aside(),
            _ => {}
        }
        let (name, handler) = context.methods.get_key_value(method).ok_or(ErrorCode::MethodNotFound)?;
        let started = Instant::now();
        let result = async { handler(context.clone(), params)?.await }.await;
        context.note_call(name, result.as_ref().err(), started);
        Ok(result?)
    }

    async fn afford(&mut self, reply: String, method: &str) -> Served {
        if reply.len() > limits::RESPONSE_BYTES as usize {
            let limit = format!("Exceeded max limit of {}", limits::RESPONSE_BYTES);
            return Err(ErrorObject::owned(error::OVERSIZED_RESPONSE_CODE, error::OVERSIZED_RESPONSE_MSG, Some(limit)));
        }
        while let Err(busy) = self.charge.raise_to(self.bytes + reply.len()) {
            // "Busy" would tell a sender that nothing was done.
            if !method.starts_with(Submit::NAME) {
                return Err(busy.into());
            }
            tokio::time::sleep(BUSY_PAUSE).await;
        }
        self.bytes += reply.len();
        Ok(reply)
    }
}

/// Every reply repeats the id, even one that says that there is no memory for it.
fn is_short(id: &Id) -> bool {
    id.as_str().is_none_or(|text| text.len() <= ID_BYTES)
}

impl Context {
    pub(super) fn note_call(&self, method: &'static str, error: Option<&ApiError>, started: Instant) {
        let outcome = match error {
            None => "ok",
            Some(ApiError::Busy { .. }) => "busy",
            Some(ApiError::Internal { .. }) => "failed",
            Some(_) => "refused",
        };
        self.backend.note(Activity::Call { method, outcome, took: started.elapsed() });
    }
}

pub(super) fn parse<M: Method>(params: Option<&RawValue>) -> Result<M, ApiError> {
    // Libraries differ in what they send for no parameters.
    let json = params.map(RawValue::get).filter(|json| !matches!(*json, "[]" | "null")).unwrap_or("{}");
    serde_json::from_str(json)
        .map_err(|error| ApiError::InvalidParams { reason: error.to_string().chars().take(500).collect() })
}

pub(super) fn failure(id: &Id, error: impl Into<ErrorObjectOwned>) -> String {
    format!(r#"{{"jsonrpc":"2.0","id":{},"error":{}}}"#, json(id), json(&error.into()))
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("ids, errors and flags are plain data")
}
