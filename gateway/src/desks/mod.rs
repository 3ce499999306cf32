//! What each officer may see. The pages sign whatever follows from it.

pub mod council;
pub mod integrator;
pub mod registrar;
pub mod treasurer;
mod upload;
pub mod verifier;
