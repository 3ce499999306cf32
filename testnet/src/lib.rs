//! Local Daucus networks, for demos, tests and benchmarks.

mod founding;
mod ports;
mod processes;

pub use ports::free_addresses;
pub use processes::{Testnet, Tether};
