//! Links, what they have proved of the far side, and the certificates that cross them.

mod far;
mod passport;
mod record;

pub use far::{Anchor, FarHeader, FarValidators};
pub use passport::{Mirror, Passport, Source};
pub use record::{Link, LinkLimits, LinkTerms};
