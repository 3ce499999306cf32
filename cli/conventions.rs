//! The options of every command that reads a table.

use daucus_client::table::{self, Conventions, Zone};

/// Settles what a file alone does not.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading tables")]
pub struct TableOptions {
    /// The decimal mark, if the file does not show it (as with 1.234 alone)
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// The order of dates, if the file does not show it (as with 03/04/2026 alone)
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// The zone of times that name none: America/Sao_Paulo, or -03:00 [default: UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    timezone: Option<Zone>,
    /// The encoding of a text file that is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The sheet to read, if a workbook has several that fit
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DateOrder {
    /// Day first
    Dmy,
    /// Month first
    Mdy,
}

impl TableOptions {
    pub fn conventions(&self) -> Conventions {
        let mut conventions = Conventions::default();
        conventions.decimal = self.decimal.map(|mark| match mark {
            Decimal::Point => table::Decimal::Point,
            Decimal::Comma => table::Decimal::Comma,
        });
        conventions.date_order = self.date_order.map(|order| match order {
            DateOrder::Dmy => table::DateOrder::Dmy,
            DateOrder::Mdy => table::DateOrder::Mdy,
        });
        conventions.timezone = self.timezone.clone();
        conventions.encoding = self.encoding.clone();
        conventions.sheet = self.sheet.clone();
        conventions
    }
}
