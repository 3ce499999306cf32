//! The proxy. Bytes pass through the sender's line, wait out the delay and any stall, and pass through the receiver's.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::{Links, Order, PROXY_PATIENCE, Pipe, Route, Wiring};

/// Bytes move in chunks that take the line about 4 ms: smaller ones would cost more time than they simulate.
const CHUNK_BYTES: std::ops::RangeInclusive<usize> = 1_448..=16 << 10;
/// What one connection may have on its way, which is about what Linux lets TCP have.
const CHUNKS_UNDER_WAY: usize = 512;
/// A router's buffer. Past it the proxy reads no more, and the sender's socket fills.
const QUEUE_MICROS: u64 = 250_000;
const MICROS_BETWEEN_STALLS: u64 = 10_000_000;
/// When Linux would give up on a connection that has gone silent.
const SILENT_FOR: Duration = Duration::from_secs(15 * 60);
/// A call to a site that has no power is made again each second, as TCP does.
const CALLS: u32 = 30;
const ORDER_BYTES: u64 = 1 << 10;

struct Site {
    address: std::net::SocketAddr,
    up: Mutex<Pipe>,
    down: Mutex<Pipe>,
    power_cuts: watch::Sender<()>,
    is_off: AtomicBool,
}

struct Proxy {
    links: Links,
    sites: Vec<Site>,
    started: Instant,
    carried: AtomicU64,
}

pub(super) async fn serve(Wiring { links, control, nodes, routes, .. }: Wiring) -> anyhow::Result<()> {
    let pipe = || Mutex::new(Pipe::new(links.kbit.map(Into::into)));
    let site = |address| Site {
        address,
        up: pipe(),
        down: pipe(),
        power_cuts: watch::Sender::new(()),
        is_off: AtomicBool::new(false),
    };
    let sites = nodes.into_iter().map(site).collect();
    let proxy = Arc::new(Proxy { links, sites, started: Instant::now(), carried: AtomicU64::new(0) });
    daucus_node::raise_file_limit();
    for route in routes {
        anyhow::ensure!(route.from.max(route.to) < proxy.sites.len(), "a link names a node that is not there");
        tokio::spawn(proxy.clone().accept(listen(route.listen).await?, route));
    }
    let orders = listen(control).await?;
    loop {
        let (stream, _) = orders.accept().await?;
        if let Ok(Ok(Order::Stop)) = timeout(PROXY_PATIENCE, proxy.obey(stream)).await {
            return Ok(());
        }
    }
}

async fn listen(address: std::net::SocketAddr) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

impl Proxy {
    async fn obey(&self, mut stream: TcpStream) -> anyhow::Result<Order> {
        let mut bytes = Vec::new();
        (&mut stream).take(ORDER_BYTES).read_to_end(&mut bytes).await?;
        let order = serde_json::from_slice(&bytes)?;
        if let Order::CutPower(node) = order {
            let site = self.sites.get(node).context("there is no such node")?;
            site.is_off.store(true, Ordering::Relaxed);
            site.power_cuts.send_replace(());
        }
        stream.write_all(self.carried.load(Ordering::Relaxed).to_string().as_bytes()).await?;
        Ok(order)
    }

    async fn accept(self: Arc<Self>, listener: TcpListener, route: Route) {
        loop {
            match listener.accept().await {
                Ok((caller, _)) => drop(tokio::spawn(self.clone().connect(caller, route))),
                Err(_) => sleep(Duration::from_millis(100)).await,
            }
        }
    }

    async fn connect(self: Arc<Self>, mut caller: TcpStream, route: Route) -> std::io::Result<()> {
        let from = &self.sites[route.from];
        let to = &self.sites[route.to];
        let mut caller_cut = from.power_cuts.subscribe();
        // TCP's own handshake.
        sleep(2 * Duration::from_millis(self.links.delay_ms.into())).await;
        let mut called = to.call().await?;
        let mut called_cut = to.power_cuts.subscribe();
        caller.set_nodelay(true)?;
        called.set_nodelay(true)?;

        let (from_caller, to_caller) = caller.split();
        let (from_called, to_called) = called.split();
        let both_ways = async {
            tokio::try_join!(self.carry(from_caller, from, to_called, to), self.carry(from_called, to, to_caller, from))
        };
        tokio::select! {
            biased;
            _ = caller_cut.changed() => {}
            _ = called_cut.changed() => {}
            closed = both_ways => return closed.map(drop),
        }
        // Both sockets stay open, and nobody reads them.
        sleep(SILENT_FOR).await;
        Ok(())
    }

    /// Carries one direction of a connection, until its sender closes it.
    async fn carry(
        &self,
        mut reader: ReadHalf<'_>,
        from: &Site,
        mut writer: WriteHalf<'_>,
        to: &Site,
    ) -> std::io::Result<()> {
        let (under_way, mut arriving) = mpsc::channel(CHUNKS_UNDER_WAY);
        let send = async move {
            let mut buffer = vec![0; self.chunk_bytes()];
            while let Ok(length @ 1..) = reader.read(&mut buffer).await {
                let left = pass(&from.up, length, self.now());
                self.carried.fetch_add(length as u64, Ordering::Relaxed);
                let arrives = left + 1_000 * u64::from(self.links.delay_ms);
                under_way.send((arrives, buffer[..length].to_vec())).await.map_err(std::io::Error::other)?;
                self.wait_for(left.saturating_sub(QUEUE_MICROS)).await;
            }
            Ok(())
        };
        let receive = async {
            let mut stalls = Stalls::new(self.links.stall_ms, self.now());
            while let Some((arrives, chunk)) = arriving.recv().await {
                let arrives = stalls.hold(arrives);
                self.wait_for(arrives).await;
                self.wait_for(pass(&to.down, chunk.len(), arrives)).await;
                writer.write_all(&chunk).await?;
            }
            writer.shutdown().await
        };
        tokio::try_join!(send, receive).map(drop)
    }

    fn chunk_bytes(&self) -> usize {
        self.links.kbit.map_or(usize::MAX, |kbit| kbit as usize / 2).clamp(*CHUNK_BYTES.start(), *CHUNK_BYTES.end())
    }

    fn now(&self) -> u64 {
        self.started.elapsed().as_micros().try_into().unwrap_or(u64::MAX)
    }

    /// Timers count whole milliseconds, so a shorter wait would be stretched to one.
    async fn wait_for(&self, micros: u64) {
        if micros > self.now() + 500 {
            sleep_until(self.started + Duration::from_micros(micros - 500)).await;
        }
    }
}

fn pass(pipe: &Mutex<Pipe>, bytes: usize, now: u64) -> u64 {
    pipe.lock().unwrap_or_else(PoisonError::into_inner).carry(bytes, now)
}

impl Site {
    /// A site without power does not even refuse a call.
    async fn call(&self) -> std::io::Result<TcpStream> {
        for _ in 0..CALLS {
            match TcpStream::connect(self.address).await {
                Err(_) if self.is_off.load(Ordering::Relaxed) => sleep(Duration::from_secs(1)).await,
                answered => {
                    self.is_off.store(false, Ordering::Relaxed);
                    return answered;
                }
            }
        }
        Err(std::io::ErrorKind::TimedOut.into())
    }
}

/// The times at which one direction of a connection delivers nothing, as when TCP waits to send a lost packet again.
struct Stalls {
    longest_micros: u64,
    rng: ChaCha8Rng,
    next: std::ops::Range<u64>,
}

impl Stalls {
    fn new(longest_ms: u32, now: u64) -> Self {
        Self { longest_micros: 1_000 * u64::from(longest_ms), rng: ChaCha8Rng::seed_from_u64(now), next: now..now }
    }

    /// When bytes that are due at `arrives` get through.
    fn hold(&mut self, arrives: u64) -> u64 {
        while self.next.end <= arrives {
            let start = self.next.end + self.rng.random_range(1..2 * MICROS_BETWEEN_STALLS);
            self.next = start..start + self.rng.random_range(0..=self.longest_micros);
        }
        if self.next.contains(&arrives) { self.next.end } else { arrives }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stall_holds_bytes_back_in_order_and_for_no_longer_than_asked() {
        let times = || (0..100_000).map(|millisecond| millisecond * 1_000);
        let mut stalls = Stalls::new(2_000, 0);
        let mut none = Stalls::new(0, 0);
        let through: Vec<_> = times().map(|due| stalls.hold(due)).collect();
        let longest = through.iter().zip(times()).map(|(through, due)| through - due).max().unwrap();
        assert!(through.is_sorted() && (500_000..=2_000_000).contains(&longest), "{longest}");
        assert!(times().all(|due| none.hold(due) == due));
    }
}
