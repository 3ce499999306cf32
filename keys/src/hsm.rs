//! Ed25519 keys that never leave a hardware module, reached through PKCS#11.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, bail};
use cryptoki::context::{CInitializeArgs, CInitializeFlags, Pkcs11};
use cryptoki::error::{Error, RvError};
use cryptoki::mechanism::Mechanism;
use cryptoki::mechanism::eddsa::{EddsaParams, EddsaSignatureScheme};
use cryptoki::object::{Attribute, AttributeType, ObjectClass};
use cryptoki::session::{Session, UserType};
use cryptoki::types::AuthPin;
use daucus_runtime::value::{Bytes, Hash, PublicKey, Signature, Signer, SignerError};
use serde::{Deserialize, Serialize};

use super::{AskPassphrase, random_seed};

/// The DER of ed25519's object identifier, 1.3.101.112.
const ED25519: [u8; 5] = [0x06, 0x03, 0x2b, 0x65, 0x70];
/// PKCS#11 has no deadline of its own, and a module whose network has gone can hang for good.
const SIGNING_PATIENCE: Duration = Duration::from_secs(20);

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
        let wanted = [Attribute::Class(ObjectClass::PRIVATE_KEY), Attribute::Id(self.id.0.clone())];
        let found = session.find_objects(&wanted).map_err(|error| self.away(&error))?;
        let handle = *found.first().with_context(|| format!("token {} does not hold key {}", self.token, self.id))?;
        let mechanism = || Mechanism::Eddsa(EddsaParams::new(EddsaSignatureScheme::Pure));
        let sign =
            move |digest: &Hash| session.sign(&mechanism(), handle, &digest.0).map_err(|error| error.to_string());
        Ok(Box::new(HsmSigner::new(public_key, SIGNING_PATIENCE, sign)?))
    }

    /// A fault that may pass, so that the node is worth starting again.
    fn away(&self, cause: &dyn std::fmt::Display) -> SignerError {
        SignerError(format!("token {} of {}: {cause}", self.token, self.module.display()))
    }

    /// Only a fault of the PIN's own is for good: trying a wrong one again and again would lock the token.
    fn login_failure(&self, error: Error) -> anyhow::Error {
        use RvError::{PinExpired, PinIncorrect, PinInvalid, PinLenRange, PinLocked, UserPinNotInitialized};
        match error {
            Error::Pkcs11(
                PinExpired | PinIncorrect | PinInvalid | PinLenRange | PinLocked | UserPinNotInitialized,
                _,
            ) => anyhow::Error::new(error).context("the token refused the PIN"),
            other => self.away(&other).into(),
        }
    }

    fn log_in(&self, pin: AskPassphrase) -> anyhow::Result<Session> {
        let pin = AuthPin::from(pin()?.as_str());
        let away = |cause: &dyn std::fmt::Display| self.away(cause);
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
        once(session.login(UserType::User, Some(&pin))).map_err(|error| self.login_failure(error))?;
        Ok(session)
    }
}

type Signed = Result<Vec<u8>, String>;

/// Signs on a thread of its own, so that a module that hangs can be given up on.
struct HsmSigner {
    requests: mpsc::Sender<(Hash, mpsc::Sender<Signed>)>,
    patience: Duration,
    public_key: PublicKey,
}

impl HsmSigner {
    fn new(
        public_key: PublicKey,
        patience: Duration,
        sign: impl Fn(&Hash) -> Signed + Send + 'static,
    ) -> std::io::Result<Self> {
        let (requests, requested) = mpsc::channel::<(Hash, mpsc::Sender<Signed>)>();
        std::thread::Builder::new().name("signer".into()).spawn(move || {
            for (digest, reply) in requested.iter() {
                drop(reply.send(sign(&digest)));
            }
            // Closing the session now could race with the process's exit, which ends it anyway.
            std::mem::forget(sign);
        })?;
        Ok(Self { requests, patience, public_key })
    }
}

impl Signer for HsmSigner {
    fn public_key(&self) -> PublicKey {
        self.public_key
    }

    /// The node trusts its own signatures without checking them, so a module's are checked here.
    fn try_sign(&self, digest: &Hash) -> Result<Signature, SignerError> {
        let (reply, replied) = mpsc::channel();
        self.requests.send((*digest, reply)).ok();
        let silent = |_| SignerError(format!("the token did not answer within {} s", self.patience.as_secs()));
        let bytes = replied.recv_timeout(self.patience).map_err(silent)?.map_err(SignerError)?;
        let signature =
            bytes.try_into().ok().map(Signature).filter(|signature| self.public_key.verifies(digest, signature));
        signature.ok_or_else(|| SignerError("the token's signature does not match the key".into()))
    }
}

#[cfg(test)]
mod tests {
    use cryptoki::context::Function;
    use daucus_genesis::sandbox::seeded_key;

    use super::*;

    #[test]
    fn only_a_fault_of_the_pin_is_for_good() {
        let key = HsmKey { module: "module".into(), token: "vault".into(), id: Bytes::default() };
        let may_pass = |code| key.login_failure(Error::Pkcs11(code, Function::Login)).is::<SignerError>();
        assert!(
            [RvError::DeviceError, RvError::DeviceRemoved, RvError::SessionHandleInvalid].into_iter().all(may_pass)
        );
        assert!(![RvError::PinIncorrect, RvError::PinLocked].into_iter().any(may_pass));
    }

    #[test]
    fn a_module_that_hangs_is_given_up_on() {
        let (_never, released) = mpsc::channel::<Signed>();
        let hang = move |_: &Hash| released.recv().unwrap_or(Ok(Vec::new()));
        let signer = HsmSigner::new(seeded_key("v").public_key(), Duration::from_millis(10), hang).unwrap();
        assert!(signer.try_sign(&Hash::ZERO).unwrap_err().0.contains("did not answer"));
    }
}
