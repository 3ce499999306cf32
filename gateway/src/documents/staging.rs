//! Documents in the database. Each is read and written only under its own integrator.

use daucus_genesis::ParticipantKey;
use daucus_runtime::value::{Address, listed};

use super::batch::Draft;
use super::document::Document;
use super::shapes::{NewDocument, Status};
use crate::database::{Tables, stored};
use crate::failure::{Failure, Outcome, require};
use crate::secret::digest;
use crate::{limits, now};

impl Tables {
    pub(super) fn document(&self, integrator: Address, id: &str) -> Outcome<Document> {
        let sql = "SELECT sealed FROM documents WHERE id = ? AND integrator = ?";
        let sealed: Option<Vec<u8>> = self.one(sql, (id, integrator.to_string()), |row| row.get(0))?;
        Ok(self.secret.open(id, &sealed.ok_or_else(|| Failure::not_found("such document"))?)?)
    }

    /// Makes it, unless its deduplicationId has made one already.
    pub(super) fn create_document(
        &self,
        integrator: Address,
        head: NewDocument,
        key: &ParticipantKey,
    ) -> Outcome<Document> {
        let owner = integrator.to_string();
        let repeat = head.deduplication_id.as_deref().filter(|id| !id.is_empty()).map(digest);
        let sql = "SELECT document FROM repeats WHERE integrator = ? AND digest = ?";
        if let Some(first) = self.one(sql, (&owner, &repeat), |row| row.get::<_, String>(0))? {
            return self.document(integrator, &first);
        }
        let document = Document::new(head)?;
        Draft::of(&document, key)?;
        let mass_id = document.mass_id(integrator)?.to_string();
        // One that was cancelled, and that the chain will never get, gives up its ticket.
        let sql = "UPDATE documents SET mass_id = id WHERE integrator = ? AND mass_id = ? AND is_cancelled AND due_at ISNULL AND NOT has_arrived";
        self.change(sql, (&owner, &mass_id))?;
        let sql = "SELECT id FROM documents WHERE integrator = ? AND mass_id = ?";
        if let Some(other) = self.one(sql, (&owner, &mass_id), |row| row.get::<_, String>(0))? {
            return Err(Failure::conflict("external_id_taken", format_args!("document {other} has that externalId")));
        }
        let sql =
            "INSERT INTO documents (id, integrator, mass_id, version, changed_at, sealed) VALUES (?, ?, ?, 0, ?, ?)";
        self.change(sql, (&document.id, &owner, mass_id, stored(now()), self.secret.seal(&document.id, &document)?))?;
        if let Some(repeat) = repeat {
            self.change("INSERT INTO repeats VALUES (?, ?, ?)", (owner, repeat, &document.id))?;
        }
        Ok(document)
    }

    /// Keeps a changed document and, in the same write, puts it in the outbox if it is whole.
    pub(super) fn revise(&self, integrator: Address, document: &Document, key: &ParticipantKey) -> Outcome<()> {
        let draft = Draft::of(document, key)?;
        let missing = draft.missing();
        let can_close = missing.is_empty() || document.status != Status::Closed;
        require!(
            can_close,
            Failure::conflict("not_whole", format_args!("it cannot be closed without {}", listed(missing)))
        );
        let is_whole = draft.batch(document, document.mass_id(integrator)?)?.is_some();
        let sealed = self.secret.seal(&document.id, document)?;
        let fits = sealed.len() <= 4 * limits::DOCUMENT_BYTES || document.status == Status::Cancelled;
        require!(fits, Failure::invalid("a document may hold 1 MB in all"));
        let sql = "UPDATE documents SET sealed = ?1, version = version + 1, changed_at = ?2, due_at = iif(?3, ?2, NULL), tries = 0, problem = NULL, is_cancelled = ?4 WHERE id = ?5";
        self.change(sql, (sealed, stored(now()), is_whole, document.status == Status::Cancelled, &document.id))?;
        Ok(())
    }

    /// Some of an integrator's documents, each with the place to go on from.
    pub fn documents_of(
        &self,
        integrator: Address,
        after: &str,
        most: i64,
    ) -> Outcome<Vec<(String, serde_json::Value)>> {
        let sql =
            "SELECT mass_id, id, sealed FROM documents WHERE integrator = ? AND mass_id > ? ORDER BY mass_id LIMIT ?";
        let rows =
            self.all(sql, (integrator.to_string(), after, most), |row| <(String, String, Vec<u8>)>::try_from(row))?;
        rows.into_iter().map(|(place, id, sealed)| Ok((place, self.secret.open(&id, &sealed)?))).collect()
    }

    /// Erases an integrator's documents, files, programs and keys. It waits for the chain to get the documents, except
    /// those that it has refused for a quarter of an hour.
    pub fn erase_integrator(&self, integrator: Address) -> Outcome<()> {
        let owner = [integrator.to_string()];
        let waiting = self.count(
            "SELECT count(*) FROM documents WHERE integrator = ? AND due_at NOTNULL AND (problem ISNULL OR tries <= 10)",
            owner.clone(),
        )?;
        require!(
            waiting == 0,
            Failure::conflict("documents_waiting", "some of your documents have yet to reach the chain")
        );
        for sql in [
            "DELETE FROM attachments WHERE document IN (SELECT id FROM documents WHERE integrator = ?)",
            "DELETE FROM tokens WHERE client IN (SELECT id FROM clients WHERE integrator = ?)",
            "DELETE FROM documents WHERE integrator = ?",
            "DELETE FROM repeats WHERE integrator = ?",
            "DELETE FROM clients WHERE integrator = ?",
        ] {
            self.change(sql, owner.clone())?;
        }
        Ok(())
    }
}
