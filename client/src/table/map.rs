//! A map from someone else's table to ours.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use daucus_runtime::value::listed;
use serde::Deserialize;

use super::cell::{Cell, squeezed};
use super::problems::quoted;
use super::{Conventions, DateOrder, Decimal, Kind, read_text};

/// What a drafted map has wherever its user must decide.
pub const UNKNOWN: &str = "?";

/// Says which of a file's columns are which of ours, what it leaves unsaid, and what its words stand for.
#[derive(Clone, Debug)]
pub struct ColumnMap {
    pub(super) columns: BTreeMap<String, Vec<String>>,
    pub(super) constants: BTreeMap<String, String>,
    pub(super) values: BTreeMap<String, Values>,
    /// Under each of some of their headers, the values that mark a row as one to pass over.
    pub(super) leave_out: BTreeMap<String, Vec<String>>,
}

/// Our value for each of theirs, whatever its case, accents and punctuation.
#[derive(Clone, Debug)]
pub(super) struct Values(BTreeMap<String, String>);

impl Values {
    fn new(column: &str, table: BTreeMap<String, String>) -> anyhow::Result<Self> {
        let mut values = BTreeMap::new();
        for (theirs, ours) in &table {
            let earlier = values.insert(squeezed(theirs), ours.clone());
            ensure!(earlier.is_none_or(|it| it == *ours), "values.{column} has {theirs:?} twice, with two meanings");
        }
        for ours in table.into_values() {
            values.entry(squeezed(&ours)).or_insert(ours);
        }
        Ok(Self(values))
    }

    pub fn translate(&self, cell: Cell, kind: Kind) -> Option<Cell> {
        let theirs = cell.spelt();
        match self.0.get(&squeezed(&theirs)) {
            _ if matches!(cell, Cell::Broken(_)) => Some(cell),
            Some(ours) => Cell::text(ours),
            None if kind != Kind::Text => Some(cell),
            None => Some(Cell::Broken(format!("{}, which the map's table of values lacks", quoted(&theirs)).into())),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a header in quotes, or a list of them")]
enum Headers {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MapFile {
    timezone: Option<String>,
    decimal: Option<String>,
    date_order: Option<String>,
    encoding: Option<String>,
    sheet: Option<String>,
    #[serde(default)]
    columns: BTreeMap<String, Headers>,
    #[serde(default)]
    constants: BTreeMap<String, toml::Value>,
    #[serde(default)]
    values: BTreeMap<String, BTreeMap<String, String>>,
    #[serde(default)]
    leave_out: BTreeMap<String, Vec<String>>,
}

/// The keys that still have a draft's mark.
fn undecided(table: &toml::Table) -> Vec<String> {
    let within = |(key, value): (&String, &toml::Value)| match value {
        toml::Value::Table(inner) => undecided(inner).into_iter().map(|inner| format!("{key}.{inner}")).collect(),
        value if value.as_str() == Some(UNKNOWN) => vec![key.clone()],
        _ => Vec::new(),
    };
    table.iter().flat_map(within).collect()
}

fn one_of<T: Copy>(key: &str, stated: Option<String>, choices: [(&str, T); 2]) -> anyhow::Result<Option<T>> {
    let Some(stated) = stated else { return Ok(None) };
    let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&stated));
    chosen.map(|(_, it)| Some(*it)).with_context(|| format!("{key} must be {:?} or {:?}", choices[0].0, choices[1].0))
}

impl Conventions {
    /// Reads a map. What is settled here already goes before what the map says.
    pub fn with_map(self, path: &Path) -> anyhow::Result<Self> {
        let text = read_text(path)?;
        self.mapped(&text).with_context(|| format!("cannot use the map {}", path.display()))
    }

    /// As [`Conventions::with_map`], from the map's text.
    pub fn mapped(self, text: &str) -> anyhow::Result<Self> {
        let left = undecided(&text.parse()?);
        ensure!(left.is_empty(), "it still has {UNKNOWN:?} for {}; fill each in, or delete its line", listed(left));
        let file: MapFile = toml::from_str(text)?;

        let mut map = ColumnMap {
            columns: BTreeMap::new(),
            constants: BTreeMap::new(),
            values: BTreeMap::new(),
            leave_out: file.leave_out,
        };
        for (key, headers) in file.columns {
            let headers = match headers {
                Headers::One(only) => vec![only],
                Headers::Several(all) => all,
            };
            map.columns.insert(key, headers);
        }
        for (key, constant) in file.constants {
            let constant = match constant {
                toml::Value::String(text) => text,
                toml::Value::Integer(number) => number.to_string(),
                _ => bail!("write the constant {key} in quotes, as a cell of the file would have it"),
            };
            map.constants.insert(key, constant);
        }
        for (key, table) in file.values.into_iter().filter(|(_, table)| !table.is_empty()) {
            map.values.insert(key.clone(), Values::new(&key, table)?);
        }

        let zone = |name: String| name.parse().map_err(|why| anyhow::anyhow!("timezone is {name:?}: {why}"));
        let decimal = one_of("decimal", file.decimal, [("point", Decimal::Point), ("comma", Decimal::Comma)])?;
        let date_order = one_of("date_order", file.date_order, [("dmy", DateOrder::Dmy), ("mdy", DateOrder::Mdy)])?;
        Ok(Self {
            stands_alone: self.stands_alone,
            decimal: self.decimal.or(decimal),
            date_order: self.date_order.or(date_order),
            timezone: self.timezone.or(file.timezone.map(zone).transpose()?),
            encoding: self.encoding.or(file.encoding),
            sheet: self.sheet.or(file.sheet),
            skip_bad_rows: self.skip_bad_rows,
            map: Some(Arc::new(map)),
        })
    }

    pub(crate) fn has_map(&self) -> bool {
        self.map.is_some()
    }
}
