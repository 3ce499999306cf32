//! A document's files, which are kept encrypted, and whose CIDs become its batch's evidence.

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::Method;
use axum::response::Response;
use axum::{Extension, Json};
use daucus_client::evidence::cid_of_bytes;
use daucus_runtime::limits::EVIDENCE_PER_RECORD;
use daucus_runtime::value::{EvidenceCid, Name};
use serde_json::json;

use super::document::{Document, KeptFile};
use super::shapes::SignedUrl;
use super::tokens::{Caller, FileName};
use crate::database::Tables;
use crate::failure::{Failure, Outcome, require};
use crate::{Gateway, Reply, Shared, pages};

pub struct Attachment {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The two kinds of file that a page may show. Neither can hold a script.
pub fn image_type(bytes: &[u8]) -> Option<&'static str> {
    let signatures = [(&b"\x89PNG\r\n\x1a\n"[..], "image/png"), (b"\xff\xd8\xff", "image/jpeg")];
    signatures.into_iter().find_map(|(signature, name)| bytes.starts_with(signature).then_some(name))
}

impl Document {
    fn file(&self, name: &str) -> Outcome<&KeptFile> {
        self.attachments.iter().find(|file| file.file_name == name).ok_or_else(|| Failure::not_found("such attachment"))
    }
}

impl Tables {
    fn file_bytes(&self, document: &str, cid: &EvidenceCid) -> Outcome<Vec<u8>> {
        let cid = cid.to_string();
        let sealed =
            self.one("SELECT sealed FROM attachments WHERE document = ? AND cid = ?", (document, &cid), |row| {
                row.get::<_, Vec<u8>>(0)
            })?;
        Ok(self.secret.open_bytes(&cid, &sealed.ok_or_else(|| Failure::not_found("such attachment"))?)?)
    }

    /// The first document that has this file, the name that it gave it, and whether it is an image.
    fn first_with(&self, cid: &EvidenceCid) -> Outcome<Option<(String, String, bool)>> {
        let sql = "SELECT id, documents.sealed, is_image FROM attachments JOIN documents ON id = document WHERE cid = ? ORDER BY attachments.rowid";
        let Some((id, sealed, is_image)) =
            self.one(sql, [cid.to_string()], |row| <(String, Vec<u8>, bool)>::try_from(row))?
        else {
            return Ok(None);
        };
        let document: Document = self.secret.open(&id, &sealed)?;
        Ok(document.attachments.into_iter().find(|file| file.cid == *cid).map(|file| (id, file.file_name, is_image)))
    }

    /// Its name, and whether it is an image.
    pub fn about_evidence(&self, cid: &EvidenceCid) -> Outcome<Option<(String, bool)>> {
        Ok(self.first_with(cid)?.map(|(_, name, is_image)| (name, is_image)))
    }

    pub fn evidence(&self, cid: &EvidenceCid) -> Outcome<Option<Attachment>> {
        self.first_with(cid)?
            .map(|(document, name, _)| Ok(Attachment { name, bytes: self.file_bytes(&document, cid)? }))
            .transpose()
    }
}

async fn sign_url(gateway: &Gateway, caller: Caller, method: Method, file: FileName) -> Outcome<Json<SignedUrl>> {
    let signing = gateway.database.run(move |tables| {
        let document = tables.document(caller.integrator, &file.document)?;
        if let Err(absent) = document.file(&file.name) {
            require!(method == Method::PUT, absent);
            document.must_be_open()?;
        }
        tables.issue_token(&caller, Some((method, file)))
    });
    Ok(Json(SignedUrl { url: format!("{}/files/{}", gateway.config.origin, signing.await?) }))
}

pub async fn upload_url(
    State(gateway): Shared,
    Extension(caller): Extension<Caller>,
    Path((document, name)): Path<(String, String)>,
) -> Outcome<Json<SignedUrl>> {
    name.parse::<Name>().map_err(|why| Failure::invalid(why).at("fileName"))?;
    sign_url(&gateway, caller, Method::PUT, FileName { document, name }).await
}

pub async fn download_url(
    State(gateway): Shared,
    Extension(caller): Extension<Caller>,
    Path((document, name)): Path<(String, String)>,
) -> Outcome<Json<SignedUrl>> {
    sign_url(&gateway, caller, Method::GET, FileName { document, name }).await
}

/// Evidence is never replaced: the same bytes again change nothing, and others need another name.
pub async fn upload(
    State(gateway): Shared,
    Extension(Caller { integrator, file, .. }): Extension<Caller>,
    bytes: Bytes,
) -> Reply {
    let FileName { document, name } = file.ok_or_else(|| Failure::not_found("such file"))?;
    require!(!bytes.is_empty(), Failure::invalid("the file is empty"));
    let content = bytes.clone();
    let cid = tokio::task::spawn_blocking(move || cid_of_bytes(&content)).await??;
    let key = gateway.participant_key.clone();
    let keeping = gateway.database.run(move |tables| {
        let mut document = tables.document(integrator, &document)?;
        if let Ok(kept) = document.file(&name) {
            require!(kept.cid == cid, Failure::conflict("file_exists", "the document has another file of that name"));
            return Ok(cid);
        }
        document.must_be_open()?;
        require!(
            document.attachments.len() < EVIDENCE_PER_RECORD,
            Failure::invalid(format_args!("a document may have {EVIDENCE_PER_RECORD} attachments"))
        );
        let sealed = tables.secret.seal_bytes(&cid.to_string(), &bytes)?;
        tables.change(
            "INSERT OR IGNORE INTO attachments VALUES (?, ?, ?, ?)",
            (&document.id, cid.to_string(), image_type(&bytes).is_some(), sealed),
        )?;
        document.attachments.push(KeptFile { file_name: name, cid: cid.clone() });
        tables.revise(integrator, &document, &key).map(|()| cid)
    });
    let cid = keeping.await?;
    gateway.news.notify_one();
    Ok(Json(json!({ "cid": cid })))
}

pub async fn download(
    State(gateway): Shared,
    Extension(Caller { integrator, file, .. }): Extension<Caller>,
) -> Outcome<Response> {
    let FileName { document, name } = file.ok_or_else(|| Failure::not_found("such file"))?;
    let reading = gateway.database.run(move |tables| {
        let bytes = tables.file_bytes(&document, &tables.document(integrator, &document)?.file(&name)?.cid)?;
        Ok(pages::download(&name, "application/octet-stream", bytes))
    });
    reading.await
}
