//! Enrolling the integrators' programs, each with the key that its batches are signed with.

use anyhow::{Context, ensure};
use daucus_rpc::Sender;
use daucus_runtime::value::{Address, Name, SecretKey, Timestamp};
use serde::Serialize;

use crate::database::{Tables, parsed, stored, time};
use crate::secret::{digest, new_token, new_uuid};
use crate::{GatewayFolder, now};

/// What a program asks for a token with. The secret is not kept, so it can be shown only once.
#[derive(Clone, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Credentials {
    /// The user name of Basic authentication.
    pub id: String,
    /// Its password.
    pub secret: String,
}

/// A program that has been given credentials.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Enrolled {
    /// Its client id.
    pub id: String,
    /// What the gateway's operator calls it.
    pub name: String,
    /// The account that submits its batches.
    pub integrator: Address,
    /// When it was enrolled.
    pub added_at: Timestamp,
    /// If so, it and its tokens are refused.
    pub revoked: bool,
}

impl GatewayFolder {
    /// Enrols a program, and keeps `seed`, which is of a key that signs alone for `integrator`.
    pub fn add_client(&self, name: &Name, integrator: Address, seed: &[u8; 32]) -> anyhow::Result<Credentials> {
        let tables = self.open()?;
        let credentials = Credentials { id: new_uuid()?, secret: new_token()? };
        let sealed = tables.secret.seal(&credentials.id, seed)?;
        let row =
            (&credentials.id, &**name, integrator.to_string(), digest(&credentials.secret), sealed, stored(now()));
        tables.change("INSERT INTO clients VALUES (?, ?, ?, ?, ?, ?)", row)?;
        Ok(credentials)
    }

    /// In the order that they were enrolled.
    pub fn clients(&self) -> anyhow::Result<Vec<Enrolled>> {
        Ok(self.open()?.all(
            "SELECT id, name, integrator, added_at, digest ISNULL FROM clients ORDER BY rowid",
            [],
            |row| {
                Ok(Enrolled {
                    id: row.get(0)?,
                    name: row.get(1)?,
                    integrator: parsed(row, 2)?,
                    added_at: time(row, 3)?,
                    revoked: row.get(4)?,
                })
            },
        )?)
    }

    /// Ends a program's secret, tokens and signed URLs at once. What it has been told was taken still reaches the chain.
    pub fn revoke_client(&self, id: &str) -> anyhow::Result<()> {
        let revoked = self.open()?.change("UPDATE clients SET digest = NULL WHERE id = ?", [id])?;
        ensure!(revoked == 1, "there is no client {id:?}; `daucus gateway client list` shows them");
        Ok(())
    }
}

impl Tables {
    pub fn forget_revoked_keys(&self) -> rusqlite::Result<()> {
        let sql = "UPDATE clients SET sealed = NULL WHERE digest ISNULL AND sealed NOTNULL AND NOT EXISTS
                   (SELECT 1 FROM documents WHERE integrator = clients.integrator AND due_at NOTNULL)";
        self.change(sql, []).map(drop)
    }

    /// With the key that was enrolled last, so that enrolling again follows a rotation.
    pub(super) fn sender(&self, integrator: Address) -> anyhow::Result<Sender> {
        let sql = "SELECT id, sealed FROM clients WHERE integrator = ? AND sealed NOTNULL ORDER BY rowid DESC";
        let (id, sealed): (String, Vec<u8>) =
            self.one(sql, [integrator.to_string()], |row| row.try_into())?.context("no key is enrolled")?;
        Ok(Sender { address: integrator, ..Sender::single(SecretKey::from_seed(&self.secret.open(&id, &sealed)?)) })
    }
}
