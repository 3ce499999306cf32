//! The parameters, the pause and the protocol.

mod parameters;
mod pause;
mod protocol;

pub use parameters::Parameters;
pub use pause::{Pause, PausedTime};
pub use protocol::{Protocol, Upgrade};
