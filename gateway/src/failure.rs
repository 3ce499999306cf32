//! Why a request fails, in the one shape that every route answers with.

use std::fmt::Display;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use daucus_rpc::{ApiError, ClientError};
use schemars::JsonSchema;
use serde::Serialize;

pub type Outcome<T> = Result<T, Failure>;

/// Why a request failed.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    /// The same as the reply's HTTP status.
    status_code: u16,
    errors: Vec<Cause>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Cause {
    /// A word that never changes.
    code: &'static str,
    message: String,
}

impl Failure {
    pub fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status_code: status.as_u16(), errors: vec![Cause { code, message: message.to_string() }] }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "invalid", message)
    }

    pub fn unauthorized(message: impl Display) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
    }

    pub fn forbidden(code: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, code, message)
    }

    /// Also for what is somebody else's, so that nobody learns that it exists.
    pub fn not_found(what: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", format_args!("there is no {what}"))
    }

    pub fn conflict(code: &'static str, message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, code, message)
    }

    /// Says which part of the request it is about.
    pub fn at(mut self, place: impl Display) -> Self {
        self.errors.iter_mut().for_each(|cause| cause.message = format!("{place}: {}", cause.message));
        self
    }

    pub fn message(&self) -> &str {
        self.errors.first().map_or("", |cause| &cause.message)
    }

    /// Gives this shape to a refusal of axum's own, which is plain text.
    pub async fn reshape(response: Response) -> Response {
        let status = response.status();
        let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == "application/json");
        if is_json || !status.is_client_error() {
            return response;
        }
        let said = axum::body::to_bytes(response.into_body(), crate::limits::UPLOAD_BYTES).await.unwrap_or_default();
        let failure = match status {
            StatusCode::NOT_FOUND => Self::not_found("such route"),
            StatusCode::METHOD_NOT_ALLOWED => Self::new(status, "wrong_method", "this route does not take that method"),
            StatusCode::PAYLOAD_TOO_LARGE => Self::new(status, "too_large", "the request is over this route's limit"),
            _ => Self::invalid(format_args!("{:.500}", String::from_utf8_lossy(&said))),
        };
        failure.into_response()
    }
}

/// What nobody foresaw is logged, and its details are kept from the caller.
impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        match error.downcast_ref() {
            Some(ClientError::Api(ApiError::NotFound { what })) => Self::not_found(what),
            Some(ClientError::Api(ApiError::InvalidParams { reason })) => Self::invalid(reason),
            Some(
                ClientError::Unreachable { .. }
                | ClientError::Unconfirmed { .. }
                | ClientError::Api(ApiError::Busy { .. }),
            ) => Self::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "no_node",
                "the registry is not answering; try again shortly",
            ),
            _ => {
                tracing::error!("{error:#}");
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, "failed", "the gateway failed; its log says why")
            }
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status_code).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, Json(self)).into_response();
        if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(1));
        }
        response
    }
}

/// Fails unless the condition holds.
macro_rules! require {
    ($condition:expr, $failure:expr $(,)?) => {
        if !$condition {
            return Err($failure);
        }
    };
}
pub(crate) use require;
