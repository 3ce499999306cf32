//! Clients that do not read their replies, or never finish their requests. They speak by hand, since no library would.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use daucus_node::Config;
use daucus_rpc::Client;
use daucus_rpc::api::GetStatus;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::{Measurement, process};
use crate::Testnet;

const STALLED_REQUESTS: usize = 600;
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(100);
const TEXT_FRAME: u8 = 0x81;

/// `calls` go over one WebSocket. The wait is that of another client, once the stalled requests are in place.
pub async fn run(testnet: &Testnet, calls: u32) -> anyhow::Result<Measurement> {
    daucus_node::raise_file_limit();
    let address = Config::read(&testnet.home(0).config())?.rpc_listen;
    let started = Instant::now();
    let before_mib = process::peak_resident_mib(testnet)?;
    timeout(10 * PATIENCE, read_late(testnet, address, calls)).await.context("some calls got no reply")??;
    let time = started.elapsed();
    let peak_mib = process::peak_resident_mib(testnet)?;

    let mut stalled = Vec::new();
    for _ in 0..STALLED_REQUESTS {
        let mut stream = TcpStream::connect(address).await?;
        let head =
            "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 999\r\n\r\n{";
        // The node may have turned it away already.
        stream.write_all(head.as_bytes()).await.ok();
        stalled.push(stream);
    }
    let client = Client::new(&testnet.url(0)?)?;
    let started = Instant::now();
    while client.call(&GetStatus {}).await.is_err() {
        ensure!(started.elapsed() < PATIENCE, "stalled requests locked a client out for {PATIENCE:?}");
        sleep(POLL).await;
    }
    let served = started.elapsed();
    let endings = stalled.iter_mut().map(async |stream| drop(stream.read_to_end(&mut Vec::new()).await));
    timeout(PATIENCE, futures::future::join_all(endings)).await.context("a stalled request was never dropped")?;
    Ok(Measurement::new(calls, time, vec![served]).with([
        ("peak_resident_mib", peak_mib),
        ("grown_mib", peak_mib - before_mib),
        ("stalled_dropped_ms", started.elapsed().as_secs_f64() * 1e3),
    ]))
}

/// Sends every call, and reads the replies only once the node has done all that it will.
async fn read_late(testnet: &Testnet, address: SocketAddr, calls: u32) -> anyhow::Result<()> {
    let (reader, mut writer) = TcpStream::connect(address).await?.into_split();
    let mut reader = BufReader::new(reader);
    let mut line = String::new();
    let upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13";
    let head =
        format!("GET / HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\nSec-WebSocket-Key: {}==\r\n\r\n", "A".repeat(22));
    writer.write_all(head.as_bytes()).await?;
    while !line.ends_with("\r\n\r\n") {
        ensure!(reader.read_line(&mut line).await? > 0, "the node refused the WebSocket");
    }

    let call = br#"{"jsonrpc":"2.0","id":1,"method":"rpc.discover"}"#;
    // Masked with zeros.
    let frames =
        [&[TEXT_FRAME, 0x80 | u8::try_from(call.len())?, 0, 0, 0, 0], &call[..]].concat().repeat(calls as usize);
    let read = async {
        wait_until_idle(testnet).await?;
        let mut replies = 0;
        while replies < calls {
            let kind = reader.read_u8().await?;
            let length = match reader.read_u8().await? {
                126 => reader.read_u16().await?.into(),
                127 => reader.read_u64().await?,
                short => short.into(),
            };
            let mut payload = Vec::new();
            (&mut reader).take(length).read_to_end(&mut payload).await?;
            if kind == TEXT_FRAME {
                ensure!(payload.windows(7).any(|word| word == b"openrpc"), "a call failed");
                replies += 1;
            }
        }
        Ok(())
    };
    tokio::try_join!(async { anyhow::Ok(writer.write_all(&frames).await?) }, read).map(drop)
}

async fn wait_until_idle(testnet: &Testnet) -> anyhow::Result<()> {
    loop {
        let before = process::processor_ms(testnet)?;
        sleep(5 * POLL).await;
        if process::processor_ms(testnet)? - before < 25.0 {
            return Ok(());
        }
    }
}
