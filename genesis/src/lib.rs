//! The genesis file: what a network starts from, and all that an outsider needs to trust about it.

pub mod bold;
mod file;
mod participant_key;
pub mod sandbox;
mod settings;

pub use file::{Genesis, GenesisError};
pub use participant_key::ParticipantKey;
pub use settings::Settings;
