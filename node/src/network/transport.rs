//! TCP, Noise and Yamux.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use libp2p::core::muxing::{StreamMuxer, StreamMuxerBox, StreamMuxerEvent, StreamMuxerExt, SubstreamBox};
use libp2p::core::transport::Boxed;
use libp2p::core::upgrade::Version;
use libp2p::identity::Keypair;
use libp2p::{PeerId, Transport, noise, tcp, yamux};

/// A handshake takes four round trips.
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(15);

pub(super) fn transport(keypair: &Keypair) -> Result<Boxed<(PeerId, StreamMuxerBox)>, noise::Error> {
    Ok(tcp::tokio::Transport::new(tcp::Config::default().nodelay(true))
        .upgrade(Version::V1Lazy)
        .authenticate(noise::Config::new(keypair)?)
        .multiplex(yamux::Config::default())
        .timeout(HANDSHAKE_PATIENCE)
        .map(|(peer, muxer), _| (peer, StreamMuxerBox::new(Abrupt(StreamMuxerBox::new(muxer)))))
        .boxed())
}

/// A connection that closes at once. Yamux would first wait to flush, which to a dead peer takes a quarter of an hour.
struct Abrupt(StreamMuxerBox);

impl StreamMuxer for Abrupt {
    type Substream = SubstreamBox;
    type Error = std::io::Error;

    fn poll_inbound(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<std::io::Result<SubstreamBox>> {
        self.0.poll_inbound_unpin(task)
    }

    fn poll_outbound(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<std::io::Result<SubstreamBox>> {
        self.0.poll_outbound_unpin(task)
    }

    fn poll_close(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<std::io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<std::io::Result<StreamMuxerEvent>> {
        self.0.poll_unpin(task)
    }
}
