//! End-to-end tests: the real `daucus` binary, real processes, real sockets on loopback.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod bench;
mod bridge;
mod browser;
mod clients;
mod connections;
mod custody;
mod damage;
mod demo;
mod distant;
mod evidence;
mod explorer;
mod exports;
mod faults;
mod gateway;
mod golden;
mod governance;
mod importing;
mod index;
mod ipfs;
mod joining;
mod library;
mod life_cycle;
mod links;
mod markets;
mod mending;
mod net;
mod network;
mod onboarding;
mod operations;
mod overload;
mod proofs;
mod quarter;
mod questions;
mod releases;
mod repeating;
mod reports;
mod rpc;
mod samples;
mod scales;
mod slips;
mod subscriber;
mod upgrades;
mod verdicts;
