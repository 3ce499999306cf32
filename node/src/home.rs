//! A node's folder. Every path in it is named here, and nowhere else.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use daucus_runtime::value::{PublicKey, Signer};

use crate::replica::{self, VoterParts};

/// The folder that holds one node's settings, keys, database and voting state.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// Names the folder, without making or reading it.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder itself, as it was given.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The file of the node's own settings. A folder without one is not a node's.
    pub fn config(&self) -> PathBuf {
        self.0.join("config.toml")
    }

    /// The genesis file of the chain that the node belongs to.
    pub fn genesis(&self) -> PathBuf {
        self.0.join("genesis.json")
    }

    /// What the other members need to know of this one. It holds no secret.
    pub fn member(&self) -> PathBuf {
        self.0.join("member.json")
    }

    /// The file of the key that the node shows its peers.
    pub fn node_key(&self) -> PathBuf {
        self.0.join("keys/node.json")
    }

    /// A follower has none.
    pub fn consensus_key(&self) -> PathBuf {
        self.0.join("keys/consensus.json")
    }

    /// The database's folder.
    pub fn data(&self) -> PathBuf {
        self.0.join("data")
    }

    /// Never to be restored from a backup, nor copied to a second node.
    pub fn voting(&self) -> PathBuf {
        self.0.join("voting")
    }

    /// Where a testnet sends the node's output.
    pub fn log(&self) -> PathBuf {
        self.0.join("node.log")
    }

    pub(crate) fn backup_socket(&self) -> PathBuf {
        self.0.join("backup.sock")
    }

    fn lock_file(&self) -> std::io::Result<File> {
        open_or_create(&self.0.join("node.lock"))
    }

    /// Keeps every other process out of this folder for as long as the file stays open.
    pub fn lock(&self) -> anyhow::Result<File> {
        ensure!(self.config().exists(), "{} is not a node's folder; make one with `daucus init`", self.0.display());
        let mut file = self.lock_file()?;
        // Someone who only asks whether we are running holds the lock for a moment.
        for _ in 0..20 {
            match file.try_lock() {
                Ok(()) => {
                    file.set_len(0)?;
                    write!(file, "{}", std::process::id())?;
                    return Ok(file);
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(std::time::Duration::from_millis(10)),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        let holder = self.running_process()?.map_or("another process".into(), |id| format!("process {id}"));
        Err(std::io::Error::other(format!("{} is in use by {holder}; stop that first", self.0.display())).into())
    }

    /// The id of the process that holds the lock. An id that is merely left in the file may be anyone's by now.
    pub fn running_process(&self) -> anyhow::Result<Option<u32>> {
        let file = self.lock_file()?;
        match file.try_lock_shared() {
            Ok(()) => Ok(None),
            Err(TryLockError::WouldBlock) => Ok(std::io::read_to_string(file)?.parse().ok()),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// The mark and the log. Missing files open as empty ones, which the replica takes for a lost state.
    fn voting_files(&self) -> anyhow::Result<(Box<File>, Box<File>)> {
        let open = || {
            fs::create_dir_all(self.voting())?;
            let files = (open_or_create(&self.voting().join("mark"))?, open_or_create(&self.voting().join("log"))?);
            [self.voting(), self.0.clone()].iter().try_for_each(|folder| File::open(folder)?.sync_all())?;
            std::io::Result::Ok((Box::new(files.0), Box::new(files.1)))
        };
        open().with_context(|| format!("cannot open the voting state in {}", self.voting().display()))
    }

    pub(crate) fn voter(&self, signer: Box<dyn Signer>) -> anyhow::Result<VoterParts> {
        let (mark, log) = self.voting_files()?;
        Ok(VoterParts { signer, mark, log })
    }

    /// Lets `key` vote from `height` on. It must never have signed at that height or above.
    pub fn create_voting_state(&self, key: PublicKey, height: u64) -> anyhow::Result<()> {
        let (mark, mut log) = self.voting_files()?;
        Ok(replica::create_voting_state(key, height, mark, &mut *log)?)
    }

    /// The height that the voting state has reached, or `None` if its mark is missing or damaged.
    pub fn voting_height(&self) -> anyhow::Result<Option<u64>> {
        Ok(replica::voting_state_height(self.voting_files()?.0)?)
    }
}

fn open_or_create(path: &Path) -> std::io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}
