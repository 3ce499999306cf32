//! Opening a link, keeping up with the far chain, and putting something in the post.

mod following;
mod governing;
mod outbox;
mod passports;

pub use following::{ReportFork, UpdateLink};
