//! Knowing by name the credits that are not bridged.

use std::path::Path;

use crate::table::{Conventions, Survey};

/// How their serials start.
const SERIALS: [(&str, &str); 7] = [
    ("ACR-", "the credits of ACR, the American Carbon Registry"),
    ("CAR-", "the Climate Action Reserve's credits"),
    ("ART-", "the credits of ART TREES"),
    ("PURO_", "Puro.earth's credits"),
    ("ISO-", "Isometric's credits"),
    ("CDC_", "Cercarbono's credits"),
    ("PV-PV", "Plan Vivo's credits"),
];

pub fn kind_of(serial: &str) -> Option<&'static str> {
    let serial = serial.to_ascii_uppercase();
    if !serial.contains(|c: char| c.is_ascii_digit()) {
        None
    } else if ["-PWRP-", "-WRC-", "-WCC-"].iter().any(|mark| serial.contains(mark)) {
        Some("Verra's plastic credits")
    } else {
        SERIALS.iter().find(|(start, _)| serial.starts_with(start)).map(|(_, kind)| *kind)
    }
}

/// What a file is of, if a column of serials has none but those of one such kind.
pub fn kind_in(path: &Path, conventions: &Conventions) -> Option<&'static str> {
    let survey = Survey::of(path, conventions).ok()?;
    let mut of_serials = survey.columns.iter().filter(|column| column.header.to_lowercase().contains("serial"));
    of_serials.find_map(|column| {
        let kind = kind_of(column.texts().next()?)?;
        column.texts().all(|serial| kind_of(serial) == Some(kind)).then_some(kind)
    })
}
