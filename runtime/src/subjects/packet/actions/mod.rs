//! A packet's life: it is sent, it arrives, and its sender learns what came of it.

mod arriving;
mod mirroring;
mod sending;
mod settling;

pub use arriving::ReceivePacket;
pub use mirroring::ShowPassport;
pub use sending::SendOverLink;
pub use settling::{AcknowledgePacket, TimeOutPacket};
