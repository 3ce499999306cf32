//! Opening one stream of version 2 on each connection, and taking the one that the other side opens.
//!
//! libp2p's own stream behaviour picks a connection at random, and that may be a dead one.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::task::{Context, Poll};

use libp2p::core::Endpoint;
use libp2p::core::transport::PortUse;
use libp2p::core::upgrade::ReadyUpgrade;
use libp2p::swarm::handler::{ConnectionEvent, DialUpgradeError};
use libp2p::swarm::{
    ConnectionDenied, ConnectionHandler, ConnectionHandlerEvent, ConnectionId, FromSwarm, NetworkBehaviour,
    StreamUpgradeError, SubstreamProtocol, ToSwarm,
};
use libp2p::{Multiaddr, PeerId, Stream, StreamProtocol};

#[derive(Debug)]
pub(super) enum Opened {
    /// For us to send on.
    Outbound(Stream),
    /// For the peer to send on.
    Inbound(Stream),
    /// The peer speaks version 1 only.
    Refused,
    Failed,
}

pub(super) struct Streams {
    protocol: StreamProtocol,
    events: VecDeque<(PeerId, ConnectionId, Opened)>,
}

impl Streams {
    pub fn new(protocol: StreamProtocol) -> Self {
        Self { protocol, events: VecDeque::new() }
    }

    fn handler(&self) -> Result<Handler, ConnectionDenied> {
        Ok(Handler { protocol: self.protocol.clone(), has_asked: false, has_taken: false, events: VecDeque::new() })
    }
}

impl NetworkBehaviour for Streams {
    type ConnectionHandler = Handler;
    type ToSwarm = (PeerId, ConnectionId, Opened);

    fn handle_established_inbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<Handler, ConnectionDenied> {
        self.handler()
    }

    fn handle_established_outbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: Endpoint,
        _: PortUse,
    ) -> Result<Handler, ConnectionDenied> {
        self.handler()
    }

    fn on_swarm_event(&mut self, _: FromSwarm) {}

    fn on_connection_handler_event(&mut self, peer: PeerId, connection: ConnectionId, opened: Opened) {
        self.events.push_back((peer, connection, opened));
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ToSwarm<Self::ToSwarm, Infallible>> {
        self.events.pop_front().map_or(Poll::Pending, |event| Poll::Ready(ToSwarm::GenerateEvent(event)))
    }
}

pub(super) struct Handler {
    protocol: StreamProtocol,
    has_asked: bool,
    /// Each stream gets buffers of its own, so a peer may open only one.
    has_taken: bool,
    events: VecDeque<Opened>,
}

type Negotiation = ReadyUpgrade<StreamProtocol>;

impl ConnectionHandler for Handler {
    type FromBehaviour = Infallible;
    type ToBehaviour = Opened;
    type InboundProtocol = Negotiation;
    type OutboundProtocol = Negotiation;
    type InboundOpenInfo = ();
    type OutboundOpenInfo = ();

    fn listen_protocol(&self) -> SubstreamProtocol<Negotiation> {
        SubstreamProtocol::new(ReadyUpgrade::new(self.protocol.clone()), ())
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ConnectionHandlerEvent<Negotiation, (), Opened>> {
        if !std::mem::replace(&mut self.has_asked, true) {
            return Poll::Ready(ConnectionHandlerEvent::OutboundSubstreamRequest { protocol: self.listen_protocol() });
        }
        self.events
            .pop_front()
            .map_or(Poll::Pending, |event| Poll::Ready(ConnectionHandlerEvent::NotifyBehaviour(event)))
    }

    fn on_behaviour_event(&mut self, never: Infallible) {
        match never {}
    }

    fn on_connection_event(&mut self, event: ConnectionEvent<Negotiation, Negotiation>) {
        let opened = match event {
            ConnectionEvent::FullyNegotiatedOutbound(stream) => Opened::Outbound(stream.protocol),
            ConnectionEvent::FullyNegotiatedInbound(stream) if !self.has_taken => {
                self.has_taken = true;
                Opened::Inbound(stream.protocol)
            }
            ConnectionEvent::DialUpgradeError(DialUpgradeError {
                error: StreamUpgradeError::NegotiationFailed,
                ..
            }) => Opened::Refused,
            ConnectionEvent::DialUpgradeError(_) => Opened::Failed,
            _ => return,
        };
        self.events.push_back(opened);
    }
}
