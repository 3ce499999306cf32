//! Plain `GET` requests: health checks, provenance documents and the explorer.

use std::net::SocketAddr;
use std::sync::Arc;
use std::task::{self, Poll};

use futures::future::{BoxFuture, Either};
use http::{HeaderValue, Method, StatusCode, Uri, header};
use jsonrpsee::RpcModule;
use jsonrpsee::server::{HttpBody, HttpRequest, HttpResponse, Server, ServerConfig};

use super::{Context, Running, explorer, registry};
use crate::ApiError;
use crate::api::GetDocument;

/// Nothing that a page holds may run as a script, or load from elsewhere.
const CONTENT_POLICY: &str =
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'";

pub struct Page {
    status: StatusCode,
    content_type: &'static str,
    body: Vec<u8>,
    location: Option<HeaderValue>,
}

impl Page {
    pub fn new(content_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: StatusCode::OK, content_type, body: body.into(), location: None }
    }

    pub(super) fn redirect(to: &str) -> Self {
        Self { location: to.parse().ok(), ..Self::text(StatusCode::SEE_OTHER, to) }
    }

    pub(super) fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    fn text(status: StatusCode, text: impl std::fmt::Display) -> Self {
        Self::new("text/plain; charset=utf-8", format!("{text}\n")).with_status(status)
    }

    fn into_response(self) -> HttpResponse {
        let mut response = HttpResponse::new(HttpBody::from(self.body));
        *response.status_mut() = self.status;
        for (name, value) in [
            (header::CONTENT_TYPE, self.content_type),
            (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ] {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response.headers_mut().extend(self.location.map(|to| (header::LOCATION, to)));
        response
    }
}

impl ApiError {
    pub(super) fn http_status(&self) -> StatusCode {
        match self {
            Self::NotFound { .. } => StatusCode::NOT_FOUND,
            Self::InvalidParams { .. } => StatusCode::BAD_REQUEST,
            Self::Busy { .. } => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

async fn route(context: Context, uri: Uri) -> Result<Page, ApiError> {
    match uri.path() {
        "/health" => Ok(Page::text(StatusCode::OK, "ok")),
        "/ready" if context.backend.status().ready => Ok(Page::text(StatusCode::OK, "ready")),
        "/ready" => Ok(Page::text(StatusCode::SERVICE_UNAVAILABLE, "not ready: catching up, or too few peers")),
        path => {
            let _held_until_answered = context.admit(0)?;
            let Some(cid) = path.strip_prefix("/ipfs/") else {
                return context.read(move |view| Ok(explorer::page(view, &uri))).await;
            };
            let cid = cid.parse().map_err(|bad| ApiError::InvalidParams { reason: format!("{bad}") })?;
            let document = context.read(move |view| registry::document(view, GetDocument { cid })).await?;
            Ok(Page::new(
                "application/json",
                document.ok_or_else(|| ApiError::not_found(format_args!("document {cid}")))?,
            ))
        }
    }
}

pub(super) fn layer_for(context: Context) -> PagesLayer {
    PagesLayer(Arc::new(move |uri| {
        let page = route(context.clone(), uri);
        Box::pin(async { page.await.unwrap_or_else(|error| Page::text(error.http_status(), error)) })
    }))
}

/// Serves one page at every path, on a port of its own.
pub async fn serve_pages(
    address: SocketAddr,
    page: impl Fn() -> Page + Send + Sync + 'static,
) -> std::io::Result<Running> {
    let layer = PagesLayer(Arc::new(move |_| Box::pin(std::future::ready(page()))));
    let config = ServerConfig::builder().http_only().max_connections(16).max_request_body_size(1 << 10).build();
    let builder = Server::builder().set_config(config).set_http_middleware(tower::ServiceBuilder::new().layer(layer));
    let server = builder.build(address).await?;
    Ok(Running { address: server.local_addr()?, _handle: server.start(RpcModule::new(())) })
}

/// Answers `GET` requests ahead of the JSON-RPC service, and lets all others through.
#[derive(Clone)]
pub(super) struct PagesLayer(Arc<dyn Fn(Uri) -> BoxFuture<'static, Page> + Send + Sync>);

impl<S> tower::Layer<S> for PagesLayer {
    type Service = Pages<S>;

    fn layer(&self, rpc: S) -> Pages<S> {
        Pages { pages: self.clone(), rpc }
    }
}

#[derive(Clone)]
pub(super) struct Pages<S> {
    pages: PagesLayer,
    rpc: S,
}

impl<S, Body> tower::Service<HttpRequest<Body>> for Pages<S>
where
    S: tower::Service<HttpRequest<Body>, Response = HttpResponse>,
{
    type Response = HttpResponse;
    type Error = S::Error;
    type Future = Either<BoxFuture<'static, Result<HttpResponse, S::Error>>, S::Future>;

    fn poll_ready(&mut self, task: &mut task::Context<'_>) -> Poll<Result<(), S::Error>> {
        self.rpc.poll_ready(task)
    }

    fn call(&mut self, request: HttpRequest<Body>) -> Self::Future {
        if !matches!(*request.method(), Method::GET | Method::HEAD)
            || jsonrpsee::server::ws::is_upgrade_request(&request)
        {
            return Either::Right(self.rpc.call(request));
        }
        let page = (self.pages.0)(request.uri().clone());
        Either::Left(Box::pin(async { Ok(page.await.into_response()) }))
    }
}
