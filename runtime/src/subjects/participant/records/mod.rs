//! Participants, and what endorsers say of them.

mod business;
mod figures;
mod payee;

pub use business::{Accreditation, Baseline, BusinessSize, Participant, RecyclerTerms};
pub use figures::{Analysis, Ceiling, Measure, Tally};
pub use payee::{Alias, FreshLink};
