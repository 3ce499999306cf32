//! Accepting connections, and speaking HTTP on them.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::BoxFuture;
use http::{HeaderValue, StatusCode, header};
use hyper::body::{Bytes, Incoming};
use hyper_util::rt::{TokioExecutor, TokioIo};
use hyper_util::server::conn::auto;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::seats::{Seat, Seats, Socket};
use super::{Activity, Page};

/// Connections beyond the limit that are told so at once. Any more are closed without a word.
const TURNED_AWAY_AT_ONCE: usize = 16;
const TURNING_AWAY: Duration = Duration::from_secs(1);
const FAILED_ACCEPT_PAUSE: Duration = Duration::from_millis(100);
const HEAD_BYTES: usize = 64 << 10;
/// Requests at once on one connection of HTTP/2.
const STREAMS: u32 = 32;

pub(super) type Request = http::Request<Incoming>;
pub(super) type Response = http::Response<http_body_util::Full<Bytes>>;

/// What a request is answered with.
pub(super) struct Answer {
    pub response: Response,
    /// What takes the connection over, once HTTP is done with it.
    pub sequel: Option<BoxFuture<'static, ()>>,
}

impl From<Response> for Answer {
    fn from(response: Response) -> Self {
        Self { response, sequel: None }
    }
}

/// What is served on a port.
pub(super) trait Site: Send + Sync {
    fn answer(&self, request: Request, seat: Arc<Seat>) -> BoxFuture<'static, Answer>;

    fn note(&self, _: Activity) {}
}

/// A running server, which stops when this is dropped.
pub struct Running {
    /// Where it listens, with the real port if port 0 was asked for.
    pub address: SocketAddr,
    task: JoinHandle<()>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.task.abort();
    }
}

pub(super) async fn listen(
    address: SocketAddr,
    most_connections: usize,
    site: Arc<dyn Site>,
) -> std::io::Result<Running> {
    let listener = TcpListener::bind(address).await?;
    Ok(Running {
        address: listener.local_addr()?,
        task: tokio::spawn(accept(listener, Seats::new(most_connections), site)),
    })
}

async fn accept(listener: TcpListener, mut seats: Seats, site: Arc<dyn Site>) {
    let mut connections = JoinSet::new();
    let doormen = Arc::new(Semaphore::new(TURNED_AWAY_AT_ONCE));
    loop {
        site.note(Activity::Connections(seats.count()));
        let accepted = tokio::select! {
            // Those that have ended give their files back first.
            biased;
            Some(_) = connections.join_next() => continue,
            accepted = listener.accept() => accepted,
        };
        let Ok((stream, _)) = accepted.inspect_err(|error| tracing::warn!("cannot accept a client: {error}")) else {
            sleep(FAILED_ACCEPT_PAUSE).await;
            continue;
        };
        if let Some(seat) = seats.take() {
            connections.spawn(converse(stream, seat, site.clone()));
        } else {
            site.note(Activity::Dropped("full"));
            if let Ok(doorman) = doormen.clone().try_acquire_owned() {
                let full = Arc::new(Full(site.clone()));
                connections.spawn(async move {
                    timeout(TURNING_AWAY, converse(stream, Seat::new(), full)).await.ok();
                    drop(doorman);
                });
            }
        }
        // An evicted connection must close before the next is taken, or a burst could use up the process's files.
        tokio::task::yield_now().await;
    }
}

async fn converse(stream: TcpStream, seat: Arc<Seat>, site: Arc<dyn Site>) {
    stream.set_nodelay(true).ok();
    let sequel = Arc::new(Mutex::new(None));
    let service = hyper::service::service_fn(|request| {
        let answer = site.answer(request, seat.clone());
        let sequel = sequel.clone();
        async move {
            let answer = answer.await;
            *super::lock(&sequel) = answer.sequel;
            Ok::<_, Infallible>(answer.response)
        }
    });
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder.http1().max_buf_size(HEAD_BYTES).http2().max_concurrent_streams(STREAMS);
    let whole = async {
        // A client that breaks off, or talks nonsense, has only itself to blame.
        builder.serve_connection_with_upgrades(TokioIo::new(Socket(stream, seat.clone())), service).await.ok();
        let sequel = super::lock(&sequel).take();
        futures::future::OptionFuture::from(sequel).await
    };
    tokio::select! {
        _ = whole => {}
        reason = seat.lost() => site.note(Activity::Dropped(reason)),
    }
}

/// A site that has no seat left. It still says that it is alive, or a probe would have a busy node restarted.
struct Full(Arc<dyn Site>);

impl Site for Full {
    fn answer(&self, request: Request, seat: Arc<Seat>) -> BoxFuture<'static, Answer> {
        let is_probe = request.method() == http::Method::GET && matches!(request.uri().path(), "/health" | "/ready");
        let probed = is_probe.then(|| self.0.answer(request, seat));
        Box::pin(async {
            let mut response = match probed {
                Some(answer) => answer.await.response,
                None => Page::text(StatusCode::TOO_MANY_REQUESTS, "too many connections; try again shortly")
                    .with_header(header::RETRY_AFTER, "1")
                    .into_response(),
            };
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
            response.into()
        })
    }
}
