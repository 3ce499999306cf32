//! The libp2p protocols that a node speaks. Each name holds the genesis hash, so two chains never mix.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use daucus_runtime::value::{Hash, SecretKey};
use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use libp2p::allow_block_list::{self, AllowedPeers};
use libp2p::connection_limits::{self, ConnectionLimits};
use libp2p::gossipsub::{self, IdentTopic, MessageAuthenticity, MessageId, ValidationMode};
use libp2p::identity::Keypair;
use libp2p::request_response::{self, ProtocolSupport};
use libp2p::swarm::NetworkBehaviour;
use libp2p::{StreamProtocol, Swarm, identify, ping};

use super::streams::Streams;
use super::transport::transport;
use crate::backend::VERSION;
use crate::replica::MESSAGE_BYTES;

/// Handshakes in progress, which is all that a stranger can take up.
const PENDING_CONNECTIONS: u32 = 64;
/// Both ends may dial at once, and a dead connection may not have been noticed yet.
pub(super) const CONNECTIONS_PER_PEER: u32 = 4;
const STREAMS_PER_PEER: usize = 8;
/// Gossip messages that may wait for a slow peer. We publish, and pass on, only small ones.
const QUEUED_PER_PEER: usize = 256;
const GOSSIP_FRAMING_BYTES: usize = 1 << 10;
const COUNTED_BYTES: u64 = 8 << 10;

#[derive(NetworkBehaviour)]
pub(super) struct Behaviour {
    /// First, so that a stranger is refused before any other protocol hears of it.
    pub allowed: allow_block_list::Behaviour<AllowedPeers>,
    limits: connection_limits::Behaviour,
    /// Version 2.
    streams: Streams,
    /// This and the next two are version 1.
    pub consensus: gossipsub::Behaviour,
    pub transactions: gossipsub::Behaviour,
    pub direct: request_response::Behaviour<OneWay>,
    identify: identify::Behaviour,
    ping: ping::Behaviour,
}

pub(super) fn topic() -> IdentTopic {
    IdentTopic::new("daucus")
}

pub(super) fn swarm(key: &SecretKey, chain: Hash, direct_received: Arc<AtomicU64>) -> anyhow::Result<Swarm<Behaviour>> {
    let keypair = Keypair::ed25519_from_bytes(*key.seed())?;
    let limits = ConnectionLimits::default()
        .with_max_pending_incoming(Some(PENDING_CONNECTIONS))
        .with_max_established_per_peer(Some(CONNECTIONS_PER_PEER));
    let direct = request_response::Behaviour::with_codec(
        OneWay(direct_received),
        [(StreamProtocol::try_from_owned(format!("/daucus/{chain}/direct/1"))?, ProtocolSupport::Full)],
        request_response::Config::default()
            .with_max_concurrent_streams(STREAMS_PER_PEER)
            .with_request_timeout(Duration::from_secs(60)),
    );
    let behaviour = Behaviour {
        allowed: allow_block_list::Behaviour::default(),
        limits: connection_limits::Behaviour::new(limits),
        streams: Streams::new(StreamProtocol::try_from_owned(format!("/daucus/{chain}/link/2"))?),
        consensus: gossip(format!("/daucus/{chain}/consensus/1"))?,
        transactions: gossip(format!("/daucus/{chain}/transactions/1"))?,
        direct,
        identify: identify::Behaviour::new(
            identify::Config::new(chain.to_string(), keypair.public()).with_agent_version(VERSION.into()),
        ),
        ping: ping::Behaviour::new(
            ping::Config::new().with_interval(Duration::from_secs(5)).with_timeout(Duration::from_secs(10)),
        ),
    };
    let config = libp2p::swarm::Config::with_tokio_executor().with_idle_connection_timeout(Duration::from_secs(3_600));
    Ok(Swarm::new(transport(&keypair)?, behaviour, keypair.public().to_peer_id(), config))
}

/// What matters is signed inside the message, so gossip adds no signature of its own.
fn gossip(protocol: String) -> anyhow::Result<gossipsub::Behaviour> {
    let config = gossipsub::ConfigBuilder::default()
        .protocol_id(protocol, gossipsub::Version::V1_1)
        .validation_mode(ValidationMode::Anonymous)
        .message_id_fn(|message| MessageId::new(&Hash::of_bytes("daucus/gossip", &message.data).0))
        .validate_messages()
        .max_transmit_size(MESSAGE_BYTES + GOSSIP_FRAMING_BYTES)
        .connection_handler_queue_len(QUEUED_PER_PEER)
        .heartbeat_initial_delay(Duration::from_millis(100))
        .heartbeat_interval(Duration::from_millis(500))
        .history_length(2)
        .history_gossip(1)
        .duplicate_cache_time(Duration::from_secs(10))
        .build()?;
    let mut gossip = gossipsub::Behaviour::new(MessageAuthenticity::Anonymous, config).map_err(anyhow::Error::msg)?;
    gossip.subscribe(&topic())?;
    Ok(gossip)
}

/// One message a stream, answered with a bare acknowledgement. The replica matches answers to questions itself.
/// It counts the bytes of long messages as they come.
#[derive(Clone)]
pub(super) struct OneWay(Arc<AtomicU64>);

impl request_response::Codec for OneWay {
    type Protocol = StreamProtocol;
    type Request = Vec<u8>;
    type Response = ();

    async fn read_request<T: AsyncRead + Unpin + Send>(
        &mut self,
        _: &StreamProtocol,
        io: &mut T,
    ) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut message = io.take(MESSAGE_BYTES as u64);
        while (&mut message).take(COUNTED_BYTES).read_to_end(&mut bytes).await? as u64 == COUNTED_BYTES {
            self.0.fetch_add(COUNTED_BYTES, Ordering::Relaxed);
        }
        Ok(bytes)
    }

    async fn read_response<T: AsyncRead + Unpin + Send>(&mut self, _: &StreamProtocol, io: &mut T) -> io::Result<()> {
        io.read_exact(&mut [0]).await
    }

    async fn write_request<T: AsyncWrite + Unpin + Send>(
        &mut self,
        _: &StreamProtocol,
        io: &mut T,
        bytes: Vec<u8>,
    ) -> io::Result<()> {
        io.write_all(&bytes).await
    }

    async fn write_response<T: AsyncWrite + Unpin + Send>(
        &mut self,
        _: &StreamProtocol,
        io: &mut T,
        (): (),
    ) -> io::Result<()> {
        io.write_all(&[0]).await
    }
}
