//! One node, as a client talks to it.

use std::cell::Cell;
use std::time::Duration;

use jsonrpsee::core::client::{ClientT, Error as RpcError};
use jsonrpsee::core::traits::ToRpcParams;
use jsonrpsee::http_client::{HttpBackend, HttpClient, HttpRequest, RpcLogger, RpcService, transport};
use serde_json::value::RawValue;
use tower::util::MapResponse;

use super::ClientError;
use crate::api::Method;
use crate::{ApiError, STALE_HEADER, limits};

/// A host that has lost power does not refuse a call. It says nothing.
const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
const TIMED_OUT: u16 = 408;
const TOO_LARGE: u16 = 413;
const TOO_MANY: u16 = 429;

type Response = <HttpBackend as tower::Service<HttpRequest>>::Response;
type Peek = fn(Response) -> Response;

tokio::task_local! {
    /// jsonrpsee gives its caller no headers, so a layer under it leaves this one here.
    static STALE_AT: Cell<Option<u64>>;
}

fn note_staleness(response: Response) -> Response {
    let height =
        response.headers().get(STALE_HEADER).map(|it| it.to_str().ok().and_then(|it| it.parse().ok()).unwrap_or(0));
    STALE_AT.try_with(|stale_at| stale_at.set(height)).ok();
    response
}

pub(super) struct Node {
    pub url: String,
    http: HttpClient<RpcLogger<RpcService<MapResponse<HttpBackend, Peek>>>>,
}

impl Node {
    pub fn new(url: &str) -> Result<Self, ClientError> {
        let builder = HttpClient::builder()
            .max_request_size(limits::REQUEST_BYTES)
            .max_response_size(limits::RESPONSE_BYTES)
            .request_timeout(Duration::from_millis(limits::WAIT_MS * 2))
            .connect_timeout(CONNECT_PATIENCE)
            .set_http_middleware(tower::ServiceBuilder::new().map_response(note_staleness as Peek));
        let http =
            builder.build(url).map_err(|error| ClientError::BadUrl { url: url.into(), reason: root_cause(&error) })?;
        Ok(Self { url: url.into(), http })
    }

    /// What the node answers and, if it says that it may be out of date, its height.
    pub async fn call<M: Method>(&self, method: &M) -> (Result<M::Reply, ClientError>, Option<u64>) {
        let call = async {
            let reply = self.http.request(M::NAME, Named(method)).await;
            (reply.map_err(|error| explain(&self.url, error)), STALE_AT.with(Cell::get))
        };
        STALE_AT.scope(Cell::new(None), call).await
    }
}

pub(super) struct Named<'a, M>(pub &'a M);

impl<M: Method> ToRpcParams for Named<'_, M> {
    fn to_rpc_params(self) -> Result<Option<Box<RawValue>>, serde_json::Error> {
        serde_json::value::to_raw_value(self.0).map(Some)
    }
}

pub(super) fn explain(url: &str, error: RpcError) -> ClientError {
    let status = match &error {
        RpcError::Transport(cause) => match cause.downcast_ref() {
            Some(transport::Error::Rejected { status_code }) => Some(*status_code),
            Some(transport::Error::RequestTooLarge) => Some(TOO_LARGE),
            _ => None,
        },
        _ => None,
    };
    match (error, status) {
        (RpcError::Call(error), _) => {
            ApiError::from_object(&error).map_or_else(|| ClientError::BadReply(error.message().into()), Into::into)
        }
        (RpcError::ParseError(error), _) => ClientError::BadReply(error.to_string()),
        (_, Some(status @ 400..500)) if status != TIMED_OUT && status != TOO_MANY => {
            ClientError::HttpRefusal { url: url.into(), status }
        }
        (error, _) => ClientError::Unreachable { url: url.into(), reason: root_cause(&error) },
    }
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
