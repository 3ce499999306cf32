//! Where a payee is paid. The chain gets only a commitment to it, so nobody can read it there, and nobody can swap it
//! here.

use axum::extract::State;
use axum::{Extension, Json};
use daucus_runtime::value::{Address, Hash};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::database::{Tables, stored};
use crate::failure::{Failure, Outcome, require};
use crate::people::User;
use crate::{Reply, Shared, limits, now};

const PREFIX: &str = "sha256:";
const FIELD_CHARACTERS: usize = 140;

#[derive(Serialize, Deserialize)]
pub struct Details {
    pub holder: String,
    pub bank: String,
    /// A Pix key, an IBAN or an account's number.
    pub number: String,
    /// Without it, an account's number could be found by trying them all.
    salt: Hash,
}

pub fn is_commitment(destination: &str) -> bool {
    destination.starts_with(PREFIX)
}

impl Details {
    fn commitment(&self, payee: Address) -> String {
        let Self { holder, bank, number, salt } = self;
        format!(
            "{PREFIX}{}",
            Hash(Sha256::digest(format!("daucus/payout\n{payee}\n{salt}\n{holder}\n{bank}\n{number}")).into())
        )
    }

    fn check(&self) -> Outcome<()> {
        for (name, text) in [("holder", &self.holder), ("bank", &self.bank), ("number", &self.number)] {
            let is_a_short_line = text.chars().count() <= FIELD_CHARACTERS && !text.contains(char::is_control);
            require!(
                is_a_short_line,
                Failure::invalid(format_args!("the {name} must be one line of at most {FIELD_CHARACTERS} characters"))
            );
            require!(name == "bank" || !text.trim().is_empty(), Failure::invalid(format_args!("the {name} is empty")));
        }
        Ok(())
    }
}

impl Tables {
    /// The latest first. Older ones stay, since a withdrawal may name them.
    pub fn payout_details(&self, payee: Address) -> Outcome<Vec<Details>> {
        let sql = "SELECT commitment, sealed FROM payout_details WHERE address = ? ORDER BY saved_at DESC, rowid DESC";
        let rows = self.all(sql, [payee.to_string()], |row| <(String, Vec<u8>)>::try_from(row))?;
        rows.iter().map(|(commitment, sealed)| Ok(self.secret.open(commitment, sealed)?)).collect()
    }

    /// What a withdrawal's destination commits to, if that is here and is unchanged.
    pub fn committed(&self, payee: Address, destination: &str) -> Outcome<Option<Details>> {
        let sealed = self.one("SELECT sealed FROM payout_details WHERE commitment = ?", [destination], |row| {
            row.get::<_, Vec<u8>>(0)
        })?;
        let details = sealed.and_then(|sealed| self.secret.open::<Details>(destination, &sealed).ok());
        Ok(details.filter(|details| details.commitment(payee) == destination))
    }
}

pub async fn save(
    State(gateway): Shared,
    Extension(User { address, .. }): Extension<User>,
    Json(details): Json<Details>,
) -> Reply {
    details.check()?;
    let saving = gateway.database.run(move |tables| {
        let kept = tables.count("SELECT count(*) FROM payout_details WHERE address = ?", [address.to_string()])?;
        require!(
            kept < limits::PAYOUT_DETAILS,
            Failure::conflict("too_many_details", "these details have been changed too often")
        );
        let commitment = details.commitment(address);
        let row = (&commitment, address.to_string(), tables.secret.seal(&commitment, &details)?, stored(now()));
        tables.change("INSERT OR REPLACE INTO payout_details VALUES (?, ?, ?, ?)", row)?;
        Ok(commitment)
    });
    Ok(Json(json!({ "commitment": saving.await? })))
}
