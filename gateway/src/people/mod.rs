//! The people who use the pages: how they sign in, and what is kept about them.

pub mod lockers;
pub mod privacy;
pub mod profile;
pub mod sessions;

use daucus_rpc::api::{GetAccount, GetHolding};
use daucus_runtime::account::{Account, Role};
use daucus_runtime::credit::Asset;
use daucus_runtime::value::{Address, Amount, Hash, PublicKey};

use crate::Gateway;
use crate::database::parsed;
use crate::failure::Outcome;

/// Whoever has signed in.
#[derive(Clone)]
pub struct User {
    pub address: Address,
    key: PublicKey,
    /// As the chain has it now. Absent until a registrar opens it.
    pub account: Option<Account>,
    session: String,
}

impl User {
    pub fn acts_as(&self, role: Role) -> bool {
        self.account.as_ref().is_some_and(|account| !account.frozen && account.roles.contains(&role))
    }

    pub async fn balance(&self, gateway: &Gateway, asset: Asset) -> Outcome<Amount> {
        let held = gateway.nodes.get(GetHolding { holder: self.address.into(), asset }).await?;
        Ok(held.map_or(Amount::ZERO, |held| held.amount))
    }

    pub async fn is_of_the_council(&self, gateway: &Gateway) -> Outcome<bool> {
        Ok(!self.balance(gateway, Asset::Gov).await?.is_zero())
    }
}

/// What a buyer quotes to its bank. It comes from the address, so it outlasts anything that the gateway forgets.
pub fn payment_reference(account: Address) -> String {
    format!("DAU{:.12}", Hash::of("daucus/payment-reference", &account).to_string().to_uppercase())
}

/// Marks the applicants whose accounts have been opened.
pub async fn note_new_members(gateway: &Gateway) -> Outcome<()> {
    let waiting = gateway
        .database
        .run(|tables| Ok(tables.all("SELECT address FROM people WHERE NOT is_member", [], |row| parsed(row, 0))?));
    for address in waiting.await? {
        if gateway.nodes.get(GetAccount { address }).await?.is_some() {
            let mark = "UPDATE people SET is_member = 1 WHERE address = ?";
            gateway.database.run(move |tables| Ok(tables.change(mark, [address.to_string()])?)).await?;
        }
    }
    Ok(())
}
