//! Registering and accrediting participants, and vouching for their figures.

mod accreditation;
mod figures;
mod registration;

pub use accreditation::{Accredit, WithdrawAccreditation};
pub use figures::{RecordAnalysis, SetCeiling};
pub use registration::{DeclareAlias, MoveLink, RegisterParticipant};
