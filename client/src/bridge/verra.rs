//! The rows of Verra's exports.

use daucus_runtime::bridge::{Serial, SourceFacts};
use daucus_runtime::value::BadValue;

use super::columns::{SPENT_ON, facts, hold, hold_number, names};
use crate::table::Row;

/// In the single export, a spent range has a date.
pub fn is_spent_by_date(row: &Row) -> Option<bool> {
    let is_spent = row.is_filled(SPENT_ON)?;
    if !is_spent && row.is_filled("Retirement Reason")? {
        return row.refuse(SPENT_ON, "it is empty, but the row has a reason for retiring");
    }
    Some(is_spent)
}

pub fn is_spent_by_state(row: &Row) -> Option<bool> {
    let state = |text: &str| match &*text.to_lowercase() {
        "issued" | "active" => Ok(false),
        "retired" | "canceled" | "cancelled" => Ok(true),
        _ => Err(BadValue::expected(text, "Issued, Retired or Cancelled")),
    };
    let is_dated = row.is_filled("Retirement Date")? || row.is_filled("cancellation_date")?;
    Some(is_dated || row.parsed("stateCode", state).required()?)
}

/// An account report is of what is held, unless it is of a sub-account that retired credits go to.
pub fn is_spent_in_account(row: &Row) -> Option<bool> {
    if row.is_filled("Retirement Date")? || row.is_filled("cancellation_date")? || row.is_filled("stateCode")? {
        return is_spent_by_state(row);
    }
    let name = row.peek("Sub-Account Name").unwrap_or_default().to_lowercase();
    if name.contains("retire") || name.contains("cancel") {
        return row
            .refuse("Sub-Account Name", "it suggests spent credits; add a column Status, with Issued or Retired");
    }
    Some(false)
}

/// Holds a row of the single export against its serial, and gives its vintage.
pub fn check_days(row: &Row, serial: &Serial) -> Option<u16> {
    let [start, end] = serial.days?;
    hold_number(row, "ID", serial.range.numbering.project());
    for (column, (year, month, day)) in [("Vintage Start", start), ("Vintage End", end)] {
        hold(
            row,
            column,
            row.time(column).required().map(|time| time.date()),
            format!("{year:04}-{month:02}-{day:02}"),
        );
    }
    Some(end.0)
}

/// The same for the other exports, whose vintage is `2006`, `2005 - 2006` or `01/07/2014-31/12/2014`.
pub fn check_years(row: &Row, serial: &Serial) -> Option<u16> {
    let [_, (year, ..)] = serial.days?;
    let project = if row.peek("vcsProjectId").is_some() { "vcsProjectId" } else { "Project ID" };
    hold_number(row, project, serial.range.numbering.project());
    let last_year = |text: &str| {
        let year = text.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4);
        year.and_then(|year| year.parse::<u16>().ok()).ok_or("it names no year")
    };
    hold(row, "Vintage", row.parsed("Vintage", last_year).required(), year);
    Some(year)
}

pub fn facts_of_single(row: &Row) -> Option<SourceFacts> {
    facts(row, "Name", names(row, "Additional Certifications", ';'))
}

/// These exports list labels with commas, and in three columns.
pub fn facts_of_others(row: &Row) -> Option<SourceFacts> {
    let lists = ["Additional Certifications", "complianceEligibility", "corrAdjustmentName"].map(|column| {
        names(row, column, if row.peek(column).is_some_and(|cell| cell.contains(';')) { ';' } else { ',' })
    });
    facts(row, "Project Name", lists.into_iter().collect::<Option<Vec<_>>>().map(|lists| lists.concat()))
}
