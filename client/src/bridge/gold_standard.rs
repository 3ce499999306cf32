//! The rows of Gold Standard's exports.

use daucus_runtime::bridge::{Serial, SourceFacts};
use daucus_runtime::value::{BadValue, Name};

use super::columns::{self, ARTICLE_6, CORSIA, STATUS, hold, hold_number, names, shortened, whole_number};
use crate::table::Row;

/// Its products that are not carbon credits, or not yet.
const OTHER_PRODUCTS: [(&str, &str); 4] = [
    ("PER", "planned units (PER), which are not credits yet"),
    ("REC", "renewable energy certificates (REC), which are not bridged"),
    ("WBC", "water benefit certificates (WBC), which are not bridged"),
    ("ADALY", "health impacts (ADALY), which are not bridged"),
];

/// What the row is of, if that is no carbon credit.
pub fn other_product(row: &Row) -> Option<&'static str> {
    let product = row.peek("Product Type")?;
    OTHER_PRODUCTS.iter().find(|(code, _)| code.eq_ignore_ascii_case(&product)).map(|(_, what)| *what)
}

pub fn seems_spent(row: &Row) -> bool {
    let status = row.peek(STATUS).unwrap_or_default().to_lowercase();
    status.starts_with("retire") || status.starts_with("cancel") || row.peek("Retirement Date").is_some()
}

pub fn is_spent(row: &Row) -> Option<bool> {
    let status = |text: &str| match &*text.to_lowercase() {
        "issued" => Ok(false),
        "retired" | "canceled" | "cancelled" => Ok(true),
        _ => Err(BadValue::expected(text, "Issued, Retired or Cancelled")),
    };
    Some(row.parsed(STATUS, status).required()? || row.is_filled("Retirement Date")?)
}

/// Holds a row against its serial, and gives its vintage.
pub fn check(row: &Row, serial: &Serial) -> Option<u16> {
    let year = |text: &str| whole_number(text).ok().and_then(|year| u16::try_from(year).ok()).ok_or("it is not a year");
    let vintage = row.parsed("Vintage", year).required();
    // A CDM serial has no vintage, and names the project by the CDM's number, which the export does not have.
    if let Some(years) = &serial.vintages {
        hold_number(row, "GSID", serial.range.numbering.project());
        hold(row, "Vintage", vintage, *years.end());
    }
    vintage
}

pub fn facts(row: &Row) -> Option<SourceFacts> {
    let product = |text: &str| {
        let is_credit = ["VER", "CER"].contains(&&*text.to_uppercase());
        is_credit.then_some(()).ok_or_else(|| BadValue::expected(text, "VER or CER"))
    };
    row.parsed("Product Type", product).optional()?;
    columns::facts(row, "Project Name", labels(row))
}

fn labels(row: &Row) -> Option<Vec<Name>> {
    let mut labels = names(row, "Label", ',')?;
    let authorisation =
        row.text::<String>(ARTICLE_6).optional()?.filter(|it| !it.eq_ignore_ascii_case("Not Applicable"));
    labels.extend(authorisation.and_then(|it| shortened(&format!("{ARTICLE_6}: {it}")).ok()));
    let eligibility = row.text::<String>(CORSIA).optional()?.and_then(|answer| match &*answer.to_lowercase() {
        "no" | "false" => None,
        "yes" | "true" => Some("CORSIA Eligible".into()),
        _ => Some(format!("CORSIA: {answer}")),
    });
    labels.extend(eligibility.and_then(|label| shortened(&label).ok()));
    Some(labels)
}
