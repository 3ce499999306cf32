//! A spreadsheet that someone has sent, and what is wrong with it.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use daucus_client::table::{BadFile, Conventions, DateOrder, Decimal};
use daucus_rpc::ClientError;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::failure::{Failure, Outcome, require};
use crate::limits;

#[derive(Deserialize)]
pub struct Upload {
    name: String,
    file: String,
    decimal: Option<String>,
    date_order: Option<String>,
    timezone: Option<String>,
    encoding: Option<String>,
    sheet: Option<String>,
    /// The text of a map of its columns.
    map: Option<String>,
}

/// The file, in a private folder that goes when this does.
pub struct Saved {
    pub path: PathBuf,
    name: String,
    _folder: TempDir,
}

fn one_of<T: Copy>(given: Option<&str>, choices: [(&str, T); 2]) -> Outcome<Option<T>> {
    let wrong = |given| Failure::invalid(format_args!("{given:?} is neither {} nor {}", choices[0].0, choices[1].0));
    given
        .map(|given| choices.iter().find(|(word, _)| *word == given).map(|(_, it)| *it).ok_or_else(|| wrong(given)))
        .transpose()
}

impl Upload {
    pub fn save(&self) -> Outcome<Saved> {
        let bytes = BASE64_STANDARD.decode(&self.file).map_err(|_| Failure::invalid("the file is not in base64"))?;
        require!(bytes.len() <= limits::FILE_BYTES, Failure::invalid("the file is over 10 MB; split it"));
        let folder =
            tempfile::Builder::new().permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700)).tempdir()?;
        let path = folder.path().join("upload");
        std::fs::write(&path, bytes)?;
        Ok(Saved { path, name: format!("{:.200}", self.name), _folder: folder })
    }

    pub fn conventions(&self) -> Outcome<Conventions> {
        let mut conventions = Conventions::default();
        conventions.stands_alone = true;
        conventions.decimal = one_of(self.decimal.as_deref(), [("point", Decimal::Point), ("comma", Decimal::Comma)])?;
        conventions.date_order =
            one_of(self.date_order.as_deref(), [("dmy", DateOrder::Dmy), ("mdy", DateOrder::Mdy)])?;
        conventions.timezone = self.timezone.as_deref().map(str::parse).transpose().map_err(Failure::invalid)?;
        conventions.encoding = self.encoding.clone();
        conventions.sheet = self.sheet.clone();
        let Some(map) = &self.map else { return Ok(conventions) };
        conventions.mapped(map).map_err(|error| Failure::invalid(format_args!("cannot use the map: {error:#}")))
    }
}

impl Saved {
    /// Why it could not be planned, by line where that is known. A node's failure is no fault of the file's.
    pub fn problems(&self, error: anyhow::Error) -> Outcome<Vec<Value>> {
        require!(!error.is::<ClientError>(), error.into());
        let Some(file) = error.downcast_ref::<BadFile>() else {
            let message = format!("{error:#}").replace(&self.path.display().to_string(), &self.name);
            return Ok(vec![json!({ "line": null, "column": null, "message": message })]);
        };
        let problems = file.problems.iter().take(limits::BATCHES_PER_UPLOAD);
        Ok(problems.map(|it| json!({ "line": it.line, "column": it.column, "message": it.message })).collect())
    }
}
