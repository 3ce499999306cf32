//! Drafting a map of a weighbridge's own export, from its headers and what is under them.

use std::fmt::Write;
use std::path::Path;

use daucus_genesis::bold;
use daucus_runtime::value::Name;

use crate::table::{Conventions, DateOrder, Decimal, Survey, SurveyedColumn, UNKNOWN, Unit};

/// How the words of a header start, in English, Portuguese and Spanish. A column goes to the first field that it fits.
const TEXTS: [(&str, &str); 13] = [
    ("transport_manifest", "mtr manifest"),
    ("recycling_manifest", "cdf"),
    ("reference", "reference ticket tiquete boleto comprovante romaneio docket folio"),
    ("waste_code", "ibama ewc cod"),
    ("generator", "generator gerador generador cliente customer"),
    ("hauler", "hauler haulier carrier transportad transportista"),
    ("processor", "processor processador triagem sorter"),
    ("recycler", "recycler reciclador destino destinador destination"),
    ("vehicle", "vehicle veiculo vehiculo"),
    ("subtype", "subtype subtipo residuo waste produto product"),
    ("material", "material"),
    ("origin", "origin"),
    ("evidence", "evidence evidencia foto photo anexo attachment"),
];
const WEIGHTS: [(&str, &str); 5] = [
    ("gross", "gross bruto"),
    ("tare", "tare tara"),
    ("net", "net liquido"),
    ("deducted", "deduct reject rejeito desconto rechazo contamin"),
    ("share", "share rateio"),
];
const TIMES: [(&str, &str); 3] = [
    ("picked_up_at", "pick collect coleta recolha recogida"),
    ("dropped_off_at", "drop arriv deliver weigh entrada chegada descarga recebi pesagem llegada"),
    ("recycled_at", "recycl recicla compost"),
];
/// What a file must have a column or a constant for, and an example of the constant.
const NEEDED: [(&str, &str); 6] = [
    ("material", "Organic"),
    ("subtype", "Food, Food Waste and Beverages"),
    ("vehicle", "Truck"),
    ("origin", "BR-DF"),
    ("processor", "its name or tax number"),
    ("recycler", "its name or tax number"),
];

const VALUES_LISTED: usize = 100;

/// A map for its user to check and finish.
#[non_exhaustive]
pub struct MapDraft {
    /// The map, as TOML. It has `"?"` wherever the file does not tell.
    pub text: String,
    /// The keys that have it.
    pub undecided: Vec<String>,
}

struct Unclaimed<'a>(Vec<&'a SurveyedColumn>);

impl<'a> Unclaimed<'a> {
    fn fitting(&self, starts: &str, holds: impl Fn(&SurveyedColumn) -> bool) -> Vec<&'a SurveyedColumn> {
        let is_named =
            |it: &SurveyedColumn| it.words().iter().any(|word| starts.split(' ').any(|start| word.starts_with(start)));
        self.0.iter().copied().filter(|it| is_named(it) && holds(it)).collect()
    }

    /// Takes the column that fits. Where several do, the choice is the user's.
    fn take(&mut self, starts: &str, holds: impl Fn(&SurveyedColumn) -> bool) -> Result<&'a SurveyedColumn, usize> {
        let fitting = self.fitting(starts, holds);
        let [only] = fitting[..] else { return Err(fitting.len()) };
        self.0.retain(|column| !std::ptr::eq(*column, only));
        Ok(only)
    }
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}

#[derive(Default)]
struct Section {
    text: String,
    undecided: Vec<String>,
}

impl Section {
    fn set(&mut self, key: &str, value: impl Into<toml::Value>) {
        let line = toml::Table::from_iter([(key.to_owned(), value.into())]).to_string();
        self.text += &line;
    }

    fn ask(&mut self, key: &str, hint: &str) {
        self.set(key, UNKNOWN);
        self.text.pop();
        writeln!(self.text, "  # {hint}").ok();
        self.undecided.push(key.into());
    }

    fn settle(&mut self, key: &str, shown: Result<Option<&str>, ()>, hint: &str) {
        match shown {
            Ok(Some(word)) => self.set(key, word),
            Ok(None) => {}
            Err(()) => self.ask(key, hint),
        }
    }
}

impl MapDraft {
    /// Looks at a table's header, and at its first 10,000 rows.
    pub fn of(path: &Path, conventions: &Conventions) -> anyhow::Result<Self> {
        let words = bold::words()?;
        let survey = Survey::of(path, conventions)?;
        let mut unclaimed = Unclaimed(survey.columns.iter().collect());
        let mut columns = Section::default();
        let dates = place_times(&mut unclaimed, &mut columns);
        let weights = place_weights(&mut unclaimed, &mut columns);

        let mut constants = Section::default();
        let mut values = Vec::new();
        for (field, starts) in TEXTS {
            let worded = words.iter().find(|(worded, _)| *worded == field);
            match (unclaimed.take(starts, |_| true), NEEDED.iter().find(|(needed, _)| *needed == field)) {
                (Ok(column), _) => {
                    columns.set(field, &*column.header);
                    if let Some((_, known)) = worded {
                        values.push((format!("values.{field}"), values_of(column, known)));
                    }
                }
                (Err(0), Some((_, example))) => {
                    constants.ask(field, &format!("the same for every row, such as {example}"))
                }
                (Err(0), None) if !["reference", "generator", "hauler", "waste_code"].contains(&field) => {}
                (Err(_), _) => {
                    columns.ask(field, "the header of its column");
                    if let Some((_, known)) = worded {
                        values.push((
                            format!("values.{field}"),
                            Section { text: known_words(known), undecided: Vec::new() },
                        ));
                    }
                }
            }
        }

        let mut settings = Section::default();
        settings.ask("timezone", "that of the file's times, such as America/Sao_Paulo or UTC");
        let decimal = conventions.decimal.map_or_else(|| Survey::decimal(&weights), |given| Ok(Some(given)));
        let decimal = decimal.map(|mark| mark.map(|mark| if mark == Decimal::Comma { "comma" } else { "point" }));
        settings.settle("decimal", decimal, "point or comma");
        let order = conventions.date_order.map_or_else(|| Survey::date_order(&dates), |given| Ok(Some(given)));
        let order = order.map(|order| order.map(|order| if order == DateOrder::Dmy { "dmy" } else { "mdy" }));
        settings.settle("date_order", order, "dmy or mdy");
        settings.settle("encoding", Ok(conventions.encoding.as_deref()), "");
        settings.settle("sheet", Ok(conventions.sheet.as_deref()), "");
        for column in unclaimed.0 {
            writeln!(columns.text, "# Not used: {:?}", column.header)?;
        }

        let mut text = format!("# Check each line, and replace every {}, or delete its line.\n", quoted(UNKNOWN));
        text += &settings.text;
        let mut undecided = settings.undecided;
        for (name, section) in [("columns".into(), columns), ("constants".into(), constants)].into_iter().chain(values)
        {
            if !section.text.is_empty() {
                write!(text, "\n[{name}]\n{}", section.text)?;
                undecided.extend(section.undecided.iter().map(|key| format!("{name}.{key}")));
            }
        }
        Ok(Self { text, undecided })
    }
}

/// Gives the columns of dates that it placed.
fn place_times<'a>(unclaimed: &mut Unclaimed<'a>, columns: &mut Section) -> Vec<&'a SurveyedColumn> {
    let mut dates = Vec::new();
    for (field, starts) in TIMES {
        let Ok(day) = unclaimed.take(starts, |column| column.has_dates() && !column.has_times_of_day()) else {
            columns.ask(field, "the header of its column, or those of a date and a time as a list");
            continue;
        };
        match unclaimed.take(starts, SurveyedColumn::has_times_of_day) {
            Ok(clock) => columns.set(field, vec![&*day.header, &*clock.header]),
            Err(_) => columns.set(field, &*day.header),
        }
        dates.push(day);
    }
    dates
}

/// Gives the columns of weights that it placed.
fn place_weights<'a>(unclaimed: &mut Unclaimed<'a>, columns: &mut Section) -> Vec<&'a SurveyedColumn> {
    let mut weights = Vec::new();
    for (field, starts) in WEIGHTS {
        match unclaimed.take(starts, SurveyedColumn::has_numbers) {
            Ok(column) => {
                let has_own_units =
                    column.texts().next().is_some() && column.texts().all(|it| it.ends_with(char::is_alphabetic));
                match Unit::in_header(&column.header).or(has_own_units.then_some(Unit::Kilogram)) {
                    Some(unit) => columns.set(&format!("{field}_{unit}"), &*column.header),
                    None => columns.ask(
                        &format!("{field}_kg"),
                        &format!("probably {:?}, which names no unit: end the key in _kg, _t or _lb", column.header),
                    ),
                }
                weights.push(column);
            }
            Err(0) if !["gross", "tare"].contains(&field) => {}
            Err(_) => columns.ask(&format!("{field}_kg"), "the header of its column; end the key in _kg, _t or _lb"),
        }
    }
    weights
}

fn known_words(known: &[Name]) -> String {
    let lines: String = known.iter().map(|word| format!("#   {}\n", quoted(word))).collect();
    format!("# \"Their word\" = \"Our word\". The BOLD methodologies know:\n{lines}")
}

/// Empty if every value is known as it is.
fn values_of(column: &SurveyedColumn, known: &[Name]) -> Section {
    let mut section = Section::default();
    let distinct = column.distinct();
    let is_known = |value: &String| known.iter().any(|word| word.eq_ignore_ascii_case(value));
    if !distinct.iter().all(is_known) {
        section.text = known_words(known);
        for value in distinct.iter().take(VALUES_LISTED) {
            if is_known(value) { section.set(value, &**value) } else { section.ask(value, "in a methodology's words") }
        }
    }
    section
}
