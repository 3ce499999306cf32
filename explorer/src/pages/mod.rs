//! A page for each kind of record, and the parts that several of them share.

pub mod account;
pub mod bridge;
pub mod certificate;
pub mod chain;
mod chart;
pub mod custody;
pub mod earnings;
mod holdings;
pub mod link;
pub mod loan;
pub mod mass_id;
pub mod offer;
pub mod overview;
pub mod participant;
pub mod pool;
mod prices;
pub mod project;
pub mod proposal;
pub mod receipt;
