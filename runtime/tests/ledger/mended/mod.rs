//! What protocol 2 mends. Each fault is played under both protocols, and protocol 1 must still give its old result.

mod audits;
mod bridge;
mod custody;
mod duplicates;
mod governance;
mod inquiries;
mod money;
mod payees;
pub mod projects;
mod stories;

use crate::registry::Registry;

/// What a story comes to under protocol 1, and under protocol 2.
fn both<T>(story: impl Fn(&mut Registry) -> T) -> [T; 2] {
    [Registry::pinned(), Registry::new()].map(|mut r| story(&mut r))
}
