//! Ed25519 keys that never leave a hardware module, reached through PKCS#11.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, bail};
use cryptoki::context::{CInitializeArgs, CInitializeFlags, Pkcs11};
use cryptoki::error::{Error, RvError};
use cryptoki::mechanism::Mechanism;
use cryptoki::mechanism::eddsa::{EddsaParams, EddsaSignatureScheme};
use cryptoki::object::{Attribute, AttributeType, ObjectClass, ObjectHandle};
use cryptoki::session::{Session, UserType};
use cryptoki::types::AuthPin;
use daucus_runtime::value::{Bytes, Hash, PublicKey, Signature, Signer, SignerError};
use serde::{Deserialize, Serialize};

use super::{AskPassphrase, random_seed};

/// The DER of ed25519's object identifier, 1.3.101.112.
const ED25519: [u8; 5] = [0x06, 0x03, 0x2b, 0x65, 0x70];

/// Where a key is. The token's PIN is asked for as the passphrase.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HsmKey {
    module: PathBuf,
    token: String,
    id: Bytes,
}

impl HsmKey {
    /// Has the token make a key that it will never give out.
    pub(super) fn generate(module: PathBuf, token: String, pin: AskPassphrase) -> anyhow::Result<(Self, PublicKey)> {
        let key = Self { module, token, id: Bytes(random_seed()?[..16].into()) };
        let both = [Attribute::Token(true), Attribute::Id(key.id.0.clone()), Attribute::Label(b"daucus".into())];
        let public = [&both[..], &[Attribute::EcParams(ED25519.into()), Attribute::Verify(true)]].concat();
        let private = [
            Attribute::Private(true),
            Attribute::Sensitive(true),
            Attribute::Extractable(false),
            Attribute::Sign(true),
        ];
        let session = key.log_in(pin)?;
        let (handle, _) =
            session.generate_key_pair(&Mechanism::EccEdwardsKeyPairGen, &public, &[&both[..], &private].concat())?;
        // Some modules wrap the 32 bytes in a DER string.
        match &session.get_attributes(handle, &[AttributeType::EcPoint])?[..] {
            [Attribute::EcPoint(point)] => {
                Ok((key, PublicKey(*point.last_chunk().context("the token's public key is too short")?)))
            }
            _ => bail!("the token did not give the public key"),
        }
    }

    pub(super) fn signer(&self, public_key: PublicKey, pin: AskPassphrase) -> anyhow::Result<Box<dyn Signer>> {
        let session = self.log_in(pin)?;
        let found =
            session.find_objects(&[Attribute::Class(ObjectClass::PRIVATE_KEY), Attribute::Id(self.id.0.clone())])?;
        let handle = *found.first().with_context(|| format!("token {} does not hold key {}", self.token, self.id))?;
        Ok(Box::new(HsmSigner { session: Mutex::new(session), handle, public_key }))
    }

    fn log_in(&self, pin: AskPassphrase) -> anyhow::Result<Session> {
        let pin = AuthPin::from(pin()?.as_str());
        let away = |cause: &dyn std::fmt::Display| {
            SignerError(format!("token {} of {}: {cause}", self.token, self.module.display()))
        };
        let module = Pkcs11::new(&self.module).map_err(|error| away(&error))?;
        // Another key of this process may have done either step already.
        let once = |result| match result {
            Err(Error::Pkcs11(RvError::CryptokiAlreadyInitialized | RvError::UserAlreadyLoggedIn, _)) => Ok(()),
            other => other,
        };
        once(module.initialize(CInitializeArgs::new(CInitializeFlags::OS_LOCKING_OK))).map_err(|error| away(&error))?;
        let mut slots = module.get_slots_with_token().map_err(|error| away(&error))?.into_iter();
        let slot = slots.find(|slot| module.get_token_info(*slot).is_ok_and(|token| token.label() == self.token));
        let session =
            module.open_rw_session(slot.ok_or_else(|| away(&"it is not there"))?).map_err(|error| away(&error))?;
        // Not a `SignerError`: trying a wrong PIN again and again would lock the token.
        once(session.login(UserType::User, Some(&pin))).context("the token refused the PIN")?;
        Ok(session)
    }
}

struct HsmSigner {
    session: Mutex<Session>,
    handle: ObjectHandle,
    public_key: PublicKey,
}

impl Signer for HsmSigner {
    fn public_key(&self) -> PublicKey {
        self.public_key
    }

    /// The node trusts its own signatures without checking them, so a module's are checked here.
    fn try_sign(&self, digest: &Hash) -> Result<Signature, SignerError> {
        let (session, mechanism) =
            (self.session.lock().unwrap_or_else(PoisonError::into_inner), EddsaParams::new(EddsaSignatureScheme::Pure));
        let bytes = session
            .sign(&Mechanism::Eddsa(mechanism), self.handle, &digest.0)
            .map_err(|error| SignerError(error.to_string()))?;
        let signature =
            bytes.try_into().ok().map(Signature).filter(|signature| self.public_key.verifies(digest, signature));
        signature.ok_or_else(|| SignerError("the token's signature does not match the key".into()))
    }
}
