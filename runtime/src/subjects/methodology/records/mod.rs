//! Methodologies, and the rules, formulas and splits that they are made of.

mod definition;
mod finding;
mod formula;
mod rows;
mod rule;
mod share;
mod split;

pub use definition::{Methodology, MethodologyRecord};
pub use finding::Finding;
pub use formula::{EmissionFactor, Formula};
pub use rows::Rows;
pub(crate) use rule::Dossier;
pub use rule::{Rule, SubtypeCodes};
pub use share::{Payee, RewardRole, Share};
pub use split::{RewardTable, Split, SubtypeSplit};
