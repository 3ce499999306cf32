//! Methodologies, and the rules, formulas and splits that they are made of.

mod definition;
mod finding;
mod formula;
mod judging;
mod rows;
mod rule;
mod share;
mod split;
mod words;

pub use definition::{Methodology, MethodologyRecord};
pub use finding::Finding;
pub use formula::{CarbonLine, CarbonModel, EmissionFactor, Formula};
pub(crate) use judging::{Dossier, Quota};
pub use rows::Rows;
pub use rule::{Payload, Rule, SubtypeCodes, VehiclePayload};
pub use share::{Payee, RewardRole, Share};
pub use split::{RewardTable, Split, SubtypeSplit};
