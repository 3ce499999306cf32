//! The API's port: which requests are pages, calls or WebSockets, and how long a client has to send one.

use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use http::{HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use jsonrpsee::types::error::{ErrorCode, reject_too_big_request};
use tokio::time::{Instant, timeout_at};

use super::budget::Charge;
use super::listener::{Answer, Request, Site};
use super::seats::Seat;
use super::{Activity, Context, Page, calls, pages, websocket};
use crate::{STALE_HEADER, limits};

/// A body must keep coming: each [`STRIDE_BYTES`] of it within this long.
const STRIDE_TIME: Duration = Duration::from_secs(10);
const STRIDE_BYTES: usize = 16 << 10;
const JSON: &str = "application/json; charset=utf-8";

impl Site for Context {
    fn answer(&self, request: Request, seat: Arc<Seat>) -> BoxFuture<'static, Answer> {
        let context = self.clone();
        Box::pin(async move {
            let origin = welcome_origin(&context, &request);
            if soketto::handshake::http::is_upgrade_request(&request) {
                // A browser opens these for any page, and leaves the check to us.
                if origin.is_none() && is_from_another_site(&request) {
                    return Page::text(StatusCode::FORBIDDEN, "this node does not answer that origin")
                        .into_response()
                        .into();
                }
                return websocket::accept(context, request, seat);
            }
            let stale_at = context.backend.staleness().map(|_| *context.backend.heights().borrow());
            let mut response = route(context, request, &seat).await.into_response();
            let headers = response.headers_mut();
            headers.extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
            headers.insert(header::VARY, HeaderValue::from_static("origin"));
            headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(STALE_HEADER));
            if let Some(height) = stale_at {
                headers.insert(HeaderName::from_static(STALE_HEADER), height.into());
            }
            response.into()
        })
    }

    fn note(&self, activity: Activity) {
        self.backend.note(activity);
    }
}

/// What lets the page that made this request read the reply, if it may.
fn welcome_origin(context: &Context, request: &Request) -> Option<HeaderValue> {
    let Some(allowed) = context.backend.allowed_origins() else { return Some(HeaderValue::from_static("*")) };
    let origin = request.headers().get(header::ORIGIN)?;
    allowed.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(origin.as_bytes())).then(|| origin.clone())
}

fn text_of<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name)?.to_str().ok()
}

fn is_from_another_site(request: &Request) -> bool {
    text_of(request, "origin")
        .is_some_and(|origin| origin.split_once("://").map(|(_, site)| site) != text_of(request, "host"))
}

/// The whole address that the client asked for, so that a page can say where it is found.
fn address_of(request: &Request) -> Uri {
    let scheme = if text_of(request, "x-forwarded-proto") == Some("https") { "https" } else { "http" };
    let whole = text_of(request, "host").zip(request.uri().path_and_query()).and_then(|(host, path)| {
        Uri::builder().scheme(scheme).authority(host).path_and_query(path.clone()).build().ok()
    });
    whole.unwrap_or_else(|| request.uri().clone())
}

async fn route(context: Context, request: Request, seat: &Arc<Seat>) -> Page {
    match *request.method() {
        Method::GET | Method::HEAD => {
            let _working = seat.work();
            pages::get(context, seat, address_of(&request)).await
        }
        Method::POST if is_json(&request) => call(&context, request.into_body(), seat).await,
        Method::POST => Page::text(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a call needs Content-Type: application/json"),
        Method::OPTIONS => Page::new("text/plain", "")
            .with_status(StatusCode::NO_CONTENT)
            .with_header(header::ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST")
            .with_header(header::ACCESS_CONTROL_ALLOW_HEADERS, "content-type, authorization")
            .with_header(header::ACCESS_CONTROL_MAX_AGE, "86400"),
        _ => Page::text(StatusCode::METHOD_NOT_ALLOWED, "use POST for a call, and GET for a page"),
    }
}

fn is_json(request: &Request) -> bool {
    let kind = text_of(request, "content-type").and_then(|value| value.split(';').next()).unwrap_or_default().trim();
    ["application/json", "application/json-rpc"].iter().any(|json| kind.eq_ignore_ascii_case(json))
}

async fn call(context: &Context, body: Incoming, seat: &Arc<Seat>) -> Page {
    let (message, charge) = match read_body(context, body, seat).await {
        Ok(body) => body,
        // The rest of the body is still on its way, so the connection cannot be used again.
        Err(refusal) => return refusal.with_header(header::CONNECTION, "close"),
    };
    if !matches!(message.trim_ascii_start().first(), Some(b'{' | b'[')) {
        return error(StatusCode::BAD_REQUEST, ErrorCode::ParseError);
    }
    let _working = seat.work();
    match calls::answer(context, seat, &message, charge, None).await {
        Some(reply) => Page::charged(JSON, reply),
        None => Page::new(JSON, "null"),
    }
}

async fn read_body(context: &Context, mut body: Incoming, seat: &Arc<Seat>) -> Result<(Vec<u8>, Charge), Page> {
    let mut bytes = Vec::new();
    let mut charge = context.arriving.nothing(Some(seat));
    let mut deadline = Instant::now() + STRIDE_TIME;
    seat.note_progress();
    loop {
        if bytes.len() as u64 + body.size_hint().lower() > limits::REQUEST_BYTES.into() {
            return Err(error(StatusCode::PAYLOAD_TOO_LARGE, reject_too_big_request(limits::REQUEST_BYTES)));
        }
        let frame = match timeout_at(deadline, body.frame()).await {
            Ok(Some(Ok(frame))) => frame,
            Ok(None) => return Ok((bytes, charge)),
            Ok(Some(Err(cause))) => return Err(Page::text(StatusCode::BAD_REQUEST, cause)),
            Err(_) => {
                context.backend.note(Activity::Dropped("stalled"));
                return Err(Page::text(StatusCode::REQUEST_TIMEOUT, "the request's body stopped coming"));
            }
        };
        let strides = bytes.len() / STRIDE_BYTES;
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
        charge.raise_to(bytes.len()).map_err(|busy| error(StatusCode::SERVICE_UNAVAILABLE, busy))?;
        if bytes.len() / STRIDE_BYTES > strides {
            deadline = Instant::now() + STRIDE_TIME;
            seat.note_progress();
        }
    }
}

fn error(status: StatusCode, error: impl Into<jsonrpsee::types::ErrorObjectOwned>) -> Page {
    Page::new(JSON, calls::failure(&jsonrpsee::types::Id::Null, error)).with_status(status)
}
