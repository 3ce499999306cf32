//! Local Daucus networks, for demos, tests and benchmarks.

mod actions;
pub mod bench;
mod chaos;
mod founding;
mod gateway;
mod links;
mod ports;
mod processes;
pub mod simulator;

pub use chaos::{ChaosLimits, ChaosReport, FullChaosReport};
pub use gateway::SandboxGateway;
pub use links::Links;
pub use ports::free_addresses;
pub use processes::{Testnet, Tether};
