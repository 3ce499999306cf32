//! Writing CSV that a spreadsheet opens safely.

/// Text that would run as a formula gets the apostrophe that keeps it text. Our reader takes that off again.
pub(super) fn defused(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
/// A table as CSV, in which no cell can run as a formula.
pub fn to_csv<Cells: IntoIterator<Item = String>>(
    header: &[&str],
    rows: impl IntoIterator<Item = Cells>,
) -> anyhow::Result<String> {
    // Quoted throughout, so that a spreadsheet which expects semicolons cannot start a new cell inside one of ours.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row.into_iter().map(defused))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
