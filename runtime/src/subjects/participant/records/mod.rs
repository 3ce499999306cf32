//! Participants, and what endorsers say of them.

mod business;
mod figures;

pub use business::{Accreditation, Baseline, BusinessSize, Participant, RecyclerTerms};
pub use figures::{Analysis, Ceiling, Measure, Tally};
