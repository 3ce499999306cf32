//! The server: JSON-RPC over HTTP and WebSocket, and a few plain pages, on one port.

mod backend;
mod blocks;
mod books;
mod budget;
mod calls;
mod catalogue;
mod earnings;
mod links;
mod listener;
pub mod lists;
pub mod markets;
mod pages;
mod proofs;
pub mod registry;
mod requests;
mod seats;
pub mod stock;
mod trail;
mod transactions;
mod websocket;

use std::net::SocketAddr;
use std::sync::Arc;

pub use backend::{Activity, Backend, Fate, Location, View};
use budget::{Budget, Charge};
pub use earnings::Earnings;
pub use listener::Running;
pub use pages::{Page, serve_pages};
pub use proofs::proof_file;
use tokio::sync::Semaphore;
pub use trail::{Topic, Trail};

use crate::ApiError;

const ARRIVING_MIB: usize = 256;
const IN_PROGRESS_MIB: usize = 128;
const REPLIES_MIB: usize = 256;
/// A request on its way in, or a reply on its way out, is charged only for what it has beyond this.
const FREE_BYTES: usize = 32 << 10;
/// What a request in progress holds beyond its own bytes.
const REQUEST_OVERHEAD_BYTES: usize = 32 << 10;
/// Threads that read the database or check signatures at once. Consensus has a thread of its own.
const WORKERS: usize = 4;
/// On a busy core, a page gets about a tenth of the time that consensus does.
#[cfg(target_os = "linux")]
const PAGE_NICENESS: i32 = 10;
/// Between tries, for a reply that must not be refused and finds no memory.
const BUSY_PAUSE: std::time::Duration = std::time::Duration::from_millis(250);

/// Starts serving the API and the explorer at `address`, until the result is dropped.
pub async fn serve(backend: Arc<dyn Backend>, address: SocketAddr, max_connections: u32) -> std::io::Result<Running> {
    let context = Context {
        backend,
        methods: Arc::new(catalogue::methods()),
        arriving: Budget::new(ARRIVING_MIB, FREE_BYTES, "too many large requests are arriving"),
        in_progress: Budget::new(IN_PROGRESS_MIB, 0, "too many requests are in progress"),
        replies: Budget::new(REPLIES_MIB, FREE_BYTES, "too many large replies are waiting to be read"),
        workers: Arc::new(Semaphore::new(WORKERS)),
        page_workers: Arc::new(Semaphore::new(WORKERS)),
    };
    listener::listen(address, max_connections as usize, Arc::new(context)).await
}

/// What every handler works with.
#[derive(Clone)]
struct Context {
    backend: Arc<dyn Backend>,
    methods: Arc<catalogue::Methods>,
    arriving: Budget,
    in_progress: Budget,
    replies: Budget,
    workers: Arc<Semaphore>,
    /// Apart from the others, so that no number of pages keeps a transaction waiting.
    page_workers: Arc<Semaphore>,
}

impl Context {
    fn admit(&self, request_bytes: usize) -> Result<Charge, ApiError> {
        self.in_progress.charge(request_bytes + REQUEST_OVERHEAD_BYTES, None)
    }

    /// Runs slow work off the async threads.
    async fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let worker = self.workers.clone().acquire_owned().await.map_err(ApiError::internal)?;
        let job = move || {
            let _held_until_done = worker;
            job()
        };
        tokio::task::spawn_blocking(job).await.map_err(ApiError::internal)?
    }

    /// Makes a page from one snapshot, on a thread that gives way to every other.
    async fn render(&self, page: impl FnOnce(&dyn View) -> Option<Page> + Send + 'static) -> Result<Page, ApiError> {
        let worker = self.page_workers.clone().acquire_owned().await.map_err(ApiError::internal)?;
        let backend = self.backend.clone();
        let (done, made) = tokio::sync::oneshot::channel();
        let job = move || {
            let _held_until_done = worker;
            // Only Linux has a priority for each thread. A thread cannot raise it again, so this one is not reused.
            #[cfg(target_os = "linux")]
            rustix::process::nice(PAGE_NICENESS).ok();
            done.send(backend.view().map(|view| page(&*view))).ok();
        };
        std::thread::Builder::new().name("page".into()).spawn(job).map_err(ApiError::internal)?;
        made.await.map_err(ApiError::internal)??.ok_or_else(|| ApiError::not_found("such page"))
    }

    /// Answers from one snapshot of the database.
    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&dyn View) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let backend = self.backend.clone();
        self.work(move || query(&*backend.view()?)).await
    }
}

/// A panic in one connection must not stop the others.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
