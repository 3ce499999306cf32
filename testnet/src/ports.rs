//! Finding loopback ports that will stay free.

use std::io::{Seek, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::ops::Range;
use std::os::unix::fs::OpenOptionsExt;

use anyhow::{Context, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Below the ports that the system hands to outgoing connections, one of which could otherwise take a node's port
/// while that node is down.
const PORTS: Range<u16> = 14_000..30_000;

/// Addresses that nothing listens on. This user's testnets take ports in turn, so two never pick the same.
pub fn free_addresses(count: usize) -> anyhow::Result<Vec<SocketAddr>> {
    let path = std::env::temp_dir().join(format!("daucus-ports-{}", rustix::process::getuid().as_raw()));
    let no_links = rustix::fs::OFlags::NOFOLLOW.bits().cast_signed();
    let turn =
        std::fs::File::options().custom_flags(no_links).read(true).write(true).create(true).truncate(false).open(&path);
    let mut turn = turn.with_context(|| format!("cannot open {}", path.display()))?;
    turn.lock()?;

    let last = std::io::read_to_string(&turn)?.parse().ok().filter(|port| PORTS.contains(port));
    // Testnets with different temporary folders do not share the turn, so each starts somewhere else.
    let last = last.unwrap_or_else(|| ChaCha8Rng::seed_from_u64(std::process::id().into()).random_range(PORTS));
    let ports =
        (last + 1..PORTS.end).chain(PORTS.start..last).map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let free: Vec<_> = ports.filter(|address| TcpListener::bind(address).is_ok()).take(count).collect();
    ensure!(free.len() == count, "fewer than {count} ports are free between {} and {}", PORTS.start, PORTS.end);

    turn.rewind()?;
    write!(turn, "{}", free.last().map_or(last, SocketAddr::port))?;
    Ok(free)
}
