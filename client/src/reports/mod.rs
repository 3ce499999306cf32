//! Sustainability reports, and retirement certificates.

mod lines;
mod receipt;
mod totals;
mod undertakings;

pub use lines::{LineParty, ReportLine, held_by, lines_as_csv, retired};
pub use receipt::ReceiptPdf;
pub use totals::{Total, totals};
pub use undertakings::Undertakings;
