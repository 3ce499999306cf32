//! Running a gateway: its connections, the headers of every reply, and its housekeeping.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use daucus_rpc::Client;
use daucus_rpc::api::GetStatus;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{Notify, Semaphore};
use tower::Layer;

use crate::access::Rates;
use crate::database::{Database, stored};
use crate::documents::outbox;
use crate::failure::{Failure, Outcome};
use crate::{Gateway, GatewayConfig, GatewayFolder, limits, now, people, routes, store};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const SWEEP_EVERY: Duration = Duration::from_secs(60);

impl GatewayFolder {
    /// Runs the gateway until this is dropped. All that it has acknowledged is on the disk, so that may be at any time.
    pub async fn serve(&self) -> anyhow::Result<()> {
        let tables = self.open()?;
        let _lock = self.lock()?;
        let config = GatewayConfig::read(&self.config())?;
        let (chain, participant_key) = tables.network()?;
        for url in &config.nodes {
            // One that is down now is no reason to turn integrators away.
            if let Ok(status) = Client::new(url)?.call(&GetStatus {}).await {
                ensure!(
                    status.chain == chain,
                    "the node at {url} is of chain {}, and this gateway is of {chain}",
                    status.chain
                );
            }
        }
        let listener =
            TcpListener::bind(config.listen).await.with_context(|| format!("cannot listen on {}", config.listen))?;
        tracing::info!("serving {} on {}", config.origin, config.listen);
        let gateway = Arc::new(Gateway {
            nodes: Client::new(&config.nodes.join(","))?,
            database: Database::start(tables)?,
            participant_key,
            rates: Rates::new(&config),
            news: Notify::new(),
            heavy_workers: Arc::new(Semaphore::new(limits::HEAVY_WORKERS)),
            large_bodies: Semaphore::new(limits::LARGE_BODIES),
            origins: store::Origins::default(),
            config,
        });
        let router = routes::router(&gateway).layer(from_fn(frame));
        tokio::select! {
            failed = accept(listener, router) => failed,
            () = outbox::run(&gateway, chain) => Ok(()),
            () = sweep(&gateway) => Ok(()),
        }
    }
}

/// axum's own loop would wait for ever for a request's headers, on any number of connections.
async fn accept(listener: TcpListener, router: Router) -> anyhow::Result<()> {
    let seats = Arc::new(Semaphore::new(limits::CONNECTIONS));
    loop {
        let seat = seats.clone().acquire_owned().await?;
        let Ok((stream, peer)) = listener.accept().await.inspect_err(|error| tracing::warn!("cannot accept: {error}"))
        else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        stream.set_nodelay(true).ok();
        let service = TowerToHyperService::new(Extension(peer).layer(router.clone()));
        tokio::spawn(async move {
            let mut http = hyper::server::conn::http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(limits::HEADER_TIME);
            http.serve_connection(TokioIo::new(stream), service).await.ok();
            drop(seat);
        });
    }
}

async fn frame(request: Request, next: Next) -> Response {
    let method = request.method().clone();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let late =
        || Failure::new(StatusCode::SERVICE_UNAVAILABLE, "timed_out", "the request took too long").into_response();
    let response = tokio::time::timeout(limits::REQUEST_TIME, next.run(request)).await.unwrap_or_else(|_| late());
    let mut response = Failure::reshape(response).await;
    // The path itself may hold a token, or a file's name.
    tracing::debug!("{method} {} {}", route.as_ref().map_or("?", MatchedPath::as_str), response.status().as_u16());
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn sweep(gateway: &Gateway) {
    loop {
        gateway.rates.forget_the_idle();
        // Whatever fails here is logged, or is a node that is down, and the next sweep does it.
        delete_the_expired(gateway).await.ok();
        tokio::time::sleep(SWEEP_EVERY).await;
    }
}

async fn delete_the_expired(gateway: &Gateway) -> Outcome<()> {
    let deleting = gateway.database.run(|tables| {
        for table in ["challenges", "sessions", "tokens", "invitations"] {
            tables.change(&format!("DELETE FROM {table} WHERE expires_at < ?"), [stored(now())])?;
        }
        Ok(tables.forget_revoked_keys()?)
    });
    deleting.await?;
    people::privacy::forget_old_applications(gateway).await
}
