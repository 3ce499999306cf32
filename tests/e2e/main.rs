//! End-to-end tests: the real `daucus` binary, real processes, real sockets on loopback.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod demo;
mod faults;
mod governance;
mod importing;
mod ipfs;
mod life_cycle;
mod net;
mod network;
mod operations;
mod overload;
mod proofs;
mod rpc;
mod samples;
