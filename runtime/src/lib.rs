//! The Daucus state machine, and everything that is hashed or signed.
//!
//! The same state and the same block always give the same result: there is no I/O, clock, float, randomness or
//! hash-ordered iteration here. Storage is reached through [`state::State`].
//!
//! - [`value`] holds the bounded building blocks, and [`state`] the tables that records live in.
//! - [`chain`] holds transactions, blocks and votes, and executes blocks.
//! - Each other module is one subject of the registry, with its records and its actions. An action reads like its
//!   rule: authorise, load, check, write, emit.

#![warn(clippy::float_arithmetic)]

#[macro_use]
mod derives;

pub mod account;
pub mod action;
pub mod bridge;
pub mod certificate;
pub mod chain;
pub mod collection;
pub mod credit;
pub mod custody;
pub mod document;
pub mod event;
pub mod founding;
pub mod governance;
mod ledger;
pub mod limits;
pub mod mass_id;
pub mod methodology;
pub mod offer;
pub mod participant;
pub mod project;
pub mod promises;
pub mod purchase;
pub mod refusal;
pub mod retirement;
pub mod revocation;
pub mod reward;
pub mod state;
pub mod usdc;
pub mod value;
