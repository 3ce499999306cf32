//! Plain `GET` requests: health checks, provenance documents and the backend's own pages.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use futures::future::BoxFuture;
use http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use hyper::body::Bytes;

use super::budget::Charged;
use super::listener::{self, Answer, Request, Response, Site};
use super::seats::Seat;
use super::{Context, Running, registry};
use crate::ApiError;
use crate::api::GetDocument;

const METRICS_CONNECTIONS: usize = 16;
/// Nothing that a page holds may run as a script, or load from elsewhere.
const CONTENT_POLICY: &str =
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'";

/// The reply to a plain HTTP request.
pub struct Page {
    status: StatusCode,
    content_type: &'static str,
    body: Bytes,
    headers: Vec<(HeaderName, HeaderValue)>,
}

impl Page {
    /// A page with the status 200.
    pub fn new(content_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: StatusCode::OK, content_type, body: body.into().into(), headers: Vec::new() }
    }

    /// A page for Prometheus, in the OpenMetrics format.
    pub fn metrics(text: String) -> Self {
        Self::new("application/openmetrics-text; version=1.0.0; charset=utf-8", text)
    }

    pub(super) fn charged(content_type: &'static str, body: Charged) -> Self {
        Self { body: Bytes::from_owner(body), ..Self::new(content_type, "") }
    }

    /// Sends the browser on to another address.
    pub fn redirect(to: &str) -> Self {
        Self::text(StatusCode::SEE_OTHER, to).with_header(header::LOCATION, to)
    }

    /// The same page, under another status than 200.
    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    /// The same page, for the browser to save under this name, which must need no quoting.
    pub fn saved_as(self, file: &str) -> Self {
        self.with_header(header::CONTENT_DISPOSITION, &format!("attachment; filename=\"{file}\""))
    }

    /// The same page, under a content security policy of its own.
    pub fn with_policy(self, policy: &str) -> Self {
        self.with_header(header::CONTENT_SECURITY_POLICY, policy)
    }

    /// A value that no header can hold is left out.
    pub(super) fn with_header(mut self, name: HeaderName, value: &str) -> Self {
        if let Ok(value) = value.parse() {
            self.headers.push((name, value));
        }
        self
    }

    pub(super) fn text(status: StatusCode, text: impl std::fmt::Display) -> Self {
        Self::new("text/plain; charset=utf-8", format!("{text}\n")).with_status(status)
    }

    pub(super) fn into_response(self) -> Response {
        let mut response = Response::new(self.body.into());
        *response.status_mut() = self.status;
        for (name, value) in [
            (header::CONTENT_TYPE, self.content_type),
            (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ] {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        // Each replaces any header of that name. A browser would obey both of two policies.
        for (name, value) in self.headers {
            response.headers_mut().insert(name, value);
        }
        response
    }
}

impl ApiError {
    /// The status of a page that fails with it.
    pub fn http_status(&self) -> StatusCode {
        match self {
            Self::NotFound { .. } => StatusCode::NOT_FOUND,
            Self::InvalidParams { .. } => StatusCode::BAD_REQUEST,
            Self::Busy { .. } => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

pub(super) async fn get(context: Context, seat: &Arc<Seat>, uri: Uri) -> Page {
    match uri.path() {
        "/health" => Page::text(StatusCode::OK, "ok"),
        "/ready" => match context.backend.status() {
            status if status.ready => Page::text(StatusCode::OK, "ready"),
            status => {
                let why = status.why_not_ready.unwrap_or_default();
                Page::text(StatusCode::SERVICE_UNAVAILABLE, format_args!("not ready: {why}"))
            }
        },
        _ => {
            let started = Instant::now();
            let page = read(&context, seat, uri).await;
            context.note_call("page", page.as_ref().err(), started);
            page.unwrap_or_else(|error| Page::text(error.http_status(), error))
        }
    }
}

async fn read(context: &Context, seat: &Arc<Seat>, uri: Uri) -> Result<Page, ApiError> {
    let _held_until_answered = context.admit(0)?;
    let page = match uri.path().strip_prefix("/ipfs/") {
        Some(cid) => {
            let cid = cid.parse().map_err(|bad| ApiError::InvalidParams { reason: format!("{bad}") })?;
            let document = context.read(move |view| registry::document(view, GetDocument { cid })).await?;
            Page::new("application/json", document.ok_or_else(|| ApiError::not_found(format_args!("document {cid}")))?)
        }
        None => {
            let backend = context.backend.clone();
            context.render(move |view| backend.page(view, &uri)).await?
        }
    };
    let _charge = context.replies.charge(page.body.len(), Some(seat))?;
    Ok(Page { body: Bytes::from_owner(Charged { bytes: page.body.into(), _charge }), ..page })
}

/// Serves one page at every path, on a port of its own.
pub async fn serve_pages(
    address: SocketAddr,
    page: impl Fn() -> Page + Send + Sync + 'static,
) -> std::io::Result<Running> {
    listener::listen(address, METRICS_CONNECTIONS, Arc::new(OnePage(page))).await
}

struct OnePage<Make>(Make);

impl<Make: Fn() -> Page + Send + Sync> Site for OnePage<Make> {
    fn answer(&self, _: Request, seat: Arc<Seat>) -> BoxFuture<'static, Answer> {
        seat.note_progress();
        Box::pin(std::future::ready(self.0().into_response().into()))
    }
}
