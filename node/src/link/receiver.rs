//! The receiving end of a link.

use daucus_runtime::value::decode;

use super::{Ack, Broken, FRAME_BYTES, Heading, Lane, PACKET_BYTES};

#[derive(Default)]
pub struct Receiver {
    /// The start of a frame whose end has not come yet.
    unread: Vec<u8>,
    /// Each lane's packet so far.
    partial: [Vec<u8>; Lane::ALL.len()],
    frames: u64,
}

/// What some bytes of the stream brought.
#[derive(Default)]
pub struct Arrivals {
    pub packets: Vec<Vec<u8>>,
    /// By lane, whether or not they ended a packet.
    pub bytes: [u64; Lane::ALL.len()],
    /// To send back, if any frame was completed.
    pub ack: Option<Ack>,
}

impl Receiver {
    /// Takes the next bytes of the stream, however it has cut them.
    pub fn read(&mut self, bytes: &[u8], now: u64) -> Result<Arrivals, Broken> {
        self.unread.extend(bytes);
        let mut arrivals = Arrivals::default();
        let mut rest = &self.unread[..];
        while let Some((heading, after)) = rest.split_at_checked(Heading::BYTES) {
            let Heading { lane, ends_packet, length } = decode(heading).map_err(|_| Broken::Protocol)?;
            let lane = usize::from(lane);
            let length = usize::from(length);
            let fits = |partial: &&mut Vec<u8>| length <= FRAME_BYTES && partial.len() + length <= PACKET_BYTES;
            let partial = self.partial.get_mut(lane).filter(fits).ok_or(Broken::Protocol)?;
            let Some((frame, after)) = after.split_at_checked(length) else { break };
            partial.extend(frame);
            if ends_packet {
                arrivals.packets.push(std::mem::take(partial));
            }
            self.frames += 1;
            arrivals.bytes[lane] += length as u64;
            arrivals.ack = Some(Ack { frames: self.frames, at: now });
            rest = after;
        }
        self.unread.drain(..self.unread.len() - rest.len());
        Ok(arrivals)
    }
}
