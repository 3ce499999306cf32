//! Working out which of a file's columns feed each of ours.

use anyhow::{Context, bail, ensure};
use daucus_runtime::value::listed;

use super::cell::{Cell, RawRow, squeezed};
use super::grid::Form;
use super::map::{ColumnMap, Values};
use super::problems::quoted;
use super::{Column, Kind, Presence, REASON, Unit, time};

/// Where one of our columns comes from.
#[derive(Default)]
pub(super) struct Feed {
    /// Its cells' places in a row. A date and a time of day are two.
    pub places: Vec<usize>,
    /// What stands for an empty cell, or for all of them if it has no place.
    pub constant: Option<Cell>,
    /// That of a weight whose cell names none.
    pub unit: Option<Unit>,
    /// What a problem calls the column.
    pub label: String,
    pub values: Option<Values>,
}

impl Feed {
    pub fn is_present(&self) -> bool {
        !self.places.is_empty() || self.constant.is_some()
    }

    pub fn cell(&self, kind: Kind, row: &[Option<Cell>], form: Form) -> Option<Cell> {
        let at = |place: &usize| row.get(*place)?.as_ref().filter(|cell| !cell.is_placeholder());
        let found = match &self.places[..] {
            [] => None,
            [only] => at(only).cloned(),
            [day, clock] if kind == Kind::Time => time::joined(at(day), at(clock), form),
            several => {
                let cells: Vec<_> = several.iter().filter_map(at).collect();
                let broken = cells.iter().find(|cell| matches!(cell, Cell::Broken(_))).map(|cell| (*cell).clone());
                broken.or_else(|| Cell::text(&cells.iter().map(|cell| cell.spelt()).collect::<Vec<_>>().join(" ")))
            }
        };
        let found = match (found, &self.values) {
            (Some(cell), Some(values)) => values.translate(cell, kind),
            (found, _) => found,
        };
        found.or_else(|| self.constant.clone())
    }
}

/// How well a header names a column. The best is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Exact,
    Respelt,
    AnotherName,
}

impl Column {
    /// Whether `header` names it and, if it is a weight, in which unit.
    fn named_by(&self, header: &str) -> Option<(Likeness, Option<Unit>)> {
        let plain = squeezed(header);
        if plain == squeezed(self.name()) {
            let likeness = if header == self.name() { Likeness::Exact } else { Likeness::Respelt };
            return Some((likeness, (self.1 == Kind::Weight).then_some(Unit::Kilogram)));
        }
        self.0.split('|').find_map(|name| {
            if self.1 != Kind::Weight {
                return (plain == squeezed(name)).then_some((Likeness::AnotherName, None));
            }
            let rest = plain.strip_prefix(&squeezed(name.trim_end_matches("_kg")))?;
            let rest = rest.trim_start_matches("weight").trim_start_matches("in").trim_start_matches("em");
            // Only the names that a column lists without a unit can stand alone: "share" might be of anything.
            let unit = if rest.is_empty() && !name.ends_with("_kg") { None } else { Some(Unit::named(rest)?) };
            Some((Likeness::AnotherName, unit))
        })
    }
}

/// The columns that are wanted, and the user's word on where they are.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub columns: &'static [Column],
    pub map: Option<&'a ColumnMap>,
}

/// A file whose columns are not the ones that were wanted.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct LacksColumns(String);

/// What a header turned out to hold.
pub(super) struct Placed {
    /// One for each column that was wanted.
    pub feeds: Vec<Feed>,
    pub unknown: Vec<String>,
    /// Each place in a row, with a value there that leaves the row out.
    marks: Vec<(usize, String)>,
}

impl Placed {
    pub fn leaves_out(&self, row: &[Option<Cell>]) -> bool {
        let has = |(place, mark): &(usize, String)| {
            row.get(*place).into_iter().flatten().any(|cell| squeezed(&cell.spelt()) == *mark)
        };
        self.marks.iter().any(has)
    }
}

impl Wanted<'_> {
    pub fn is_name(&self, text: &str) -> bool {
        let mut mapped = self.map.iter().flat_map(|map| map.columns.values().flatten());
        mapped.any(|name| squeezed(name) == squeezed(text)) || self.columns.iter().any(|it| it.named_by(text).is_some())
    }

    /// How many names a header must have.
    pub fn required(&self) -> usize {
        let own = self.columns.iter().filter(|column| column.2 == Presence::Required).count();
        self.map.map_or(own, |map| map.columns.len())
    }

    pub fn place(&self, (line, cells): &RawRow) -> anyhow::Result<Placed> {
        let header: Vec<_> = cells.iter().map(|cell| cell.as_ref().and_then(Cell::as_text)).collect();
        let mut feeds: Vec<_> =
            self.columns.iter().map(|it| Feed { label: it.name().into(), ..Feed::default() }).collect();
        if let Some(map) = self.map {
            self.follow(map, *line, &header, &mut feeds)?;
        }
        let mut taken: Vec<_> = feeds.iter().flat_map(|feed| feed.places.clone()).collect();
        for (column, feed) in self.columns.iter().zip(&mut feeds).filter(|(_, feed)| feed.places.is_empty()) {
            let free = header.iter().enumerate().filter(|(place, _)| !taken.contains(place));
            let mut found: Vec<_> =
                free.filter_map(|(place, text)| Some((column.named_by((*text)?)?, place))).collect();
            found.sort_by_key(|((likeness, _), _)| *likeness);
            // An export may give a project's name twice, spelt in two ways. A weight given twice needs a choice.
            let may_repeat = column.1 == Kind::Text && column.2 == Presence::Optional;
            if let [((best, _), first), ((next, _), second), ..] = found[..] {
                let is_clear = if may_repeat {
                    header[first] != header[second]
                } else {
                    best < next && next == Likeness::AnotherName
                };
                ensure!(is_clear, "line {line} has two columns named {}", column.name());
            }
            if let Some(&((likeness, unit), place)) = found.first() {
                if likeness == Likeness::AnotherName {
                    feed.label = header[place].unwrap_or_default().into();
                }
                feed.unit = unit.or(feed.unit);
                feed.places.push(place);
                taken.push(place);
            }
        }

        // A tare or a net weight that names no unit is in that of the gross weight beside it.
        let first_unit = feeds.iter().find_map(|feed| feed.unit);
        feeds.iter_mut().for_each(|feed| feed.unit = feed.unit.or(first_unit));

        let mut marks = Vec::new();
        for (name, values) in self.map.iter().flat_map(|map| &map.leave_out) {
            let place = place_of(name, *line, &header)?;
            marks.extend(values.iter().map(|value| (place, squeezed(value))));
            taken.push(place);
        }
        let others =
            header.iter().enumerate().filter(|(place, _)| !taken.contains(place)).filter_map(|(_, text)| *text);
        let placed = Placed { unknown: others.filter(|text| *text != REASON).map(quoted).collect(), feeds, marks };
        self.check(*line, &placed)?;
        Ok(placed)
    }

    fn follow(&self, map: &ColumnMap, line: usize, header: &[Option<&str>], feeds: &mut [Feed]) -> anyhow::Result<()> {
        let ours = |key: &str| {
            let found = self.columns.iter().enumerate().find_map(|(place, it)| Some((place, it.named_by(key)?.1)));
            let names = || listed(self.columns.iter().map(Column::name));
            found.with_context(|| format!("the map names {key:?}, which is none of {}", names()))
        };
        for (key, theirs) in &map.columns {
            let (place, unit) = ours(key)?;
            let feed = &mut feeds[place];
            ensure!(feed.places.is_empty(), "the map gives {} twice", self.columns[place].name());
            for name in theirs {
                feed.places.push(place_of(name, line, header)?);
            }
            feed.label = theirs.join(" and ");
            let stated = Unit::in_header(&feed.label).filter(|_| self.columns[place].1 == Kind::Weight);
            if let Some((unit, stated)) = unit.zip(stated).filter(|(unit, stated)| unit != stated) {
                bail!("the map reads {:?} as {key}, in {unit}, and that header says {stated}", feed.label);
            }
            feed.unit = unit.or(stated);
        }
        for (key, constant) in &map.constants {
            let (place, unit) = ours(key)?;
            let with_unit = unit.map_or(constant.clone(), |unit| format!("{constant} {unit}"));
            feeds[place].constant = Cell::text(&with_unit);
        }
        for (key, values) in &map.values {
            feeds[ours(key)?.0].values = Some(values.clone());
        }
        Ok(())
    }

    fn check(&self, line: usize, Placed { feeds, unknown, .. }: &Placed) -> anyhow::Result<()> {
        let absent = |presence| -> Vec<_> {
            let lacking = self.columns.iter().zip(feeds).filter(|(it, feed)| it.2 == presence && !feed.is_present());
            lacking.map(|(it, _)| it.name()).collect()
        };
        let required = absent(Presence::Required);
        let needs = listed(&required);
        let has_header = feeds.iter().any(|feed| !feed.places.is_empty());
        ensure!(has_header, LacksColumns(format!("no header was found; it needs the columns {needs}")));
        if self.map.is_some() {
            ensure!(
                required.is_empty(),
                LacksColumns(format!("the map gives neither a column nor a constant for {needs}"))
            );
            return Ok(());
        }
        ensure!(required.is_empty(), LacksColumns(format!("the header on line {line} lacks the columns {needs}")));
        let usual = absent(Presence::Usual);
        ensure!(
            usual.is_empty() || unknown.is_empty(),
            "the header on line {line} lacks {} and has the unknown {}; rename the column, or add an empty one",
            listed(usual),
            listed(unknown),
        );
        Ok(())
    }
}

/// The one place in a header that has `name`: as it is spelt or, failing that, however it is.
fn place_of(name: &str, line: usize, header: &[Option<&str>]) -> anyhow::Result<usize> {
    let places = |is_it: &dyn Fn(&str) -> bool| -> Vec<_> {
        (0..header.len()).filter(|place| header[*place].is_some_and(is_it)).collect()
    };
    let mut found = places(&|text| text == name);
    if found.is_empty() {
        found = places(&|text| squeezed(text) == squeezed(name));
    }
    match found[..] {
        [only] => Ok(only),
        [] => bail!(
            "the map names the column {name:?}, and the header on line {line} has only {}",
            listed(header.iter().flatten().map(|text| quoted(text)))
        ),
        _ => bail!("line {line} has two columns named {name:?}; rename one"),
    }
}
