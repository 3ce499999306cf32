//! The Daucus state machine, and everything that is hashed or signed.
//!
//! The same state and the same block always give the same result: there is no I/O, clock, float, randomness or
//! hash-ordered iteration here. Storage is reached through [`state::State`].
//!
//! - [`value`] holds the bounded building blocks, and [`state`] the tables that records live in.
//! - [`chain`] holds transactions, blocks and votes, and executes blocks.
//! - Most other modules give out one subject of the registry, with its records and its actions.

#![warn(clippy::float_arithmetic)]

// The modules stand in layers, lowest first. A file imports only from what stands before it, as a test checks.

#[macro_use]
mod derives;

pub mod limits;

pub mod value;

mod merkle;

mod names;

mod rules;

pub mod refusal;

mod checked;

pub mod state;

// Each part of a subject stands in a layer of its own. Here: records.
mod subjects;

pub mod event;

mod receipt;

mod breach;

// Here: promises.
pub mod promises;

mod ledger;

mod rendering;

// Here: document, actions.
mod tables;

pub mod action;

pub mod document;

pub mod chain;

pub mod founding;

mod public;

pub use public::*;
