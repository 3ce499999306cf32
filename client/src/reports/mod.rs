//! Sustainability reports, and retirement certificates.

mod attached;
mod lines;
mod paper;
mod receipt;
mod stakes;
mod totals;
mod undertakings;
mod year;

pub use attached::read_proof;
pub use lines::{LineParty, ReportLine, held_by, lines_as_csv, lines_of, replacements, retired, retired_for};
pub use paper::{Listing, Paper};
pub use receipt::ReceiptPdf;
pub use stakes::Provided;
pub use totals::{Total, totals};
pub use undertakings::Undertakings;
pub use year::retirements_paper;
