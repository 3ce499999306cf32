//! A gateway's folder: `gateway.toml`, `gateway.db` and `secret.key`.

use std::fs::{DirBuilder, File, Permissions, TryLockError};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use daucus_genesis::ParticipantKey;
use daucus_keys::{random_seed, read_small_file, write_atomically};
use daucus_runtime::value::Hash;

use crate::GatewayConfig;
use crate::database::{Tables, parsed};
use crate::secret::Secret;

const PARTICIPANT_KEY: &str = "participant key";

/// Where a gateway keeps its settings and its data.
#[derive(Clone, Debug)]
pub struct GatewayFolder(PathBuf);

impl GatewayFolder {
    /// The folder need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The path of its settings.
    pub fn config(&self) -> PathBuf {
        self.0.join("gateway.toml")
    }

    /// Whether it has been made. The settings are written last.
    pub fn exists(&self) -> bool {
        self.config().exists()
    }

    fn database(&self) -> PathBuf {
        self.0.join("gateway.db")
    }

    fn secret(&self) -> PathBuf {
        self.0.join("secret.key")
    }

    fn make_empty(&self) -> anyhow::Result<()> {
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&self.0)
            .with_context(|| format!("cannot make {}", self.0.display()))?;
        ensure!(self.0.read_dir()?.next().is_none(), "{} is not empty; choose a new folder", self.0.display());
        // It may have been there already, and open to others.
        Ok(std::fs::set_permissions(&self.0, Permissions::from_mode(0o700))?)
    }

    /// The key stays private when it is copied out of the folder.
    fn write_secret(&self, key: &[u8]) -> anyhow::Result<()> {
        write_atomically(&self.secret(), key)?;
        Ok(std::fs::set_permissions(self.secret(), Permissions::from_mode(0o600))?)
    }

    /// Makes the folder of a new gateway to the chain with this id.
    pub fn create(&self, config: &GatewayConfig, chain: Hash, participant_key: &ParticipantKey) -> anyhow::Result<()> {
        config.check()?;
        self.make_empty()?;
        let key = Hash(random_seed()?);
        self.write_secret(format!("{key}\n").as_bytes())?;
        let tables = Tables::create(&self.database(), Secret::new(&key.0))?;
        let sealed = tables.secret.seal(PARTICIPANT_KEY, &participant_key.0)?;
        tables.change("INSERT INTO network VALUES (?, ?)", (chain.to_string(), sealed))?;
        config.write(&self.config())
    }

    pub(crate) fn open(&self) -> anyhow::Result<Tables> {
        ensure!(self.exists(), "{} is not a gateway's folder; make one with `daucus gateway init`", self.0.display());
        let key = read_small_file(&self.secret())?.trim().parse::<Hash>().ok().context("secret.key is damaged")?;
        Tables::open(&self.database(), Secret::new(&key.0))
            .with_context(|| format!("cannot open {}", self.database().display()))
    }

    /// Copies it to a new folder, which a gateway can run from as it is. This one may be running.
    pub fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let tables = self.open()?;
        let copy = Self::new(to);
        copy.make_empty()?;
        tables.copy_to(&copy.database())?;
        copy.write_secret(&std::fs::read(self.secret())?)?;
        write_atomically(&copy.config(), &std::fs::read(self.config())?)
    }

    fn lock_file(&self) -> std::io::Result<File> {
        File::options().read(true).write(true).create(true).truncate(false).open(self.0.join("lock"))
    }

    /// Keeps any other gateway out, until the file is dropped.
    pub(crate) fn lock(&self) -> anyhow::Result<File> {
        let mut file = self.lock_file()?;
        // Someone who only asks whether it is running holds the lock for a moment.
        let is_ours =
            (0..20).any(|_| file.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(10))).is_ok());
        ensure!(is_ours, "a gateway is running in {} already", self.0.display());
        file.set_len(0)?;
        write!(file, "{}", std::process::id())?;
        Ok(file)
    }

    /// The id of the process that runs this gateway, if one does.
    pub fn running_process(&self) -> anyhow::Result<Option<u32>> {
        let file = self.lock_file()?;
        match file.try_lock_shared() {
            Ok(()) => Ok(None),
            Err(TryLockError::WouldBlock) => Ok(std::io::read_to_string(file)?.parse().ok()),
            Err(TryLockError::Error(error)) => bail!(error),
        }
    }
}

impl Tables {
    /// The chain that it was made for, and that network's participant key.
    pub fn network(&self) -> anyhow::Result<(Hash, ParticipantKey)> {
        let row =
            self.one("SELECT chain, sealed FROM network", [], |row| Ok((parsed(row, 0)?, row.get::<_, Vec<u8>>(1)?)))?;
        let (chain, sealed) = row.context("the database names no network")?;
        Ok((chain, ParticipantKey(self.secret.open(PARTICIPANT_KEY, &sealed)?)))
    }
}
