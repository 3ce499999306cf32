//! Backing up and restoring a node's database. Neither ever touches its voting state.
//!
//! A running node takes requests on a socket in its own folder, so only whoever may write there can ask. It may be able
//! to write nowhere else, as under systemd, so it makes a checkpoint in that folder and the caller copies that out.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use daucus_genesis::Genesis;
use daucus_runtime::chain::Header;
use daucus_runtime::state::Fault;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixListener;

use crate::Home;
use crate::keys::KeyFile;
use crate::store::{MEND, Store, verify_copy};

const PATH_BYTES: u64 = 4_096;
const DONE: &str = "done";
const REQUEST_PATIENCE: Duration = Duration::from_secs(10);
const FAILED_ACCEPT_PAUSE: Duration = Duration::from_secs(1);
/// How the names of unfinished copies begin, in a node's folder. Whatever else is there may be its operator's.
const CHECKPOINT_PREFIX: &str = ".daucus-checkpoint-";
const RESTORE_PREFIX: &str = ".daucus-restore-";

/// Each connection sends a path, and gets back [`DONE`] or what went wrong.
pub(crate) fn serve(home: &Home, store: Store) -> std::io::Result<impl Future<Output = ()> + use<>> {
    // We hold the folder's lock, so one that is there was left by a crash.
    fs::remove_file(home.backup_socket()).ok();
    let listener = UnixListener::bind(home.backup_socket())?;
    fs::set_permissions(home.backup_socket(), fs::Permissions::from_mode(0o600))?;
    Ok(async move {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => answer(stream, store.clone()).await,
                Err(error) => {
                    tracing::warn!("cannot take a backup request, and will try again: {error}");
                    tokio::time::sleep(FAILED_ACCEPT_PAUSE).await;
                }
            }
        }
    })
}

async fn answer(mut stream: tokio::net::UnixStream, store: Store) {
    let made = async {
        let mut path = String::new();
        let mut request = (&mut stream).take(PATH_BYTES);
        tokio::time::timeout(REQUEST_PATIENCE, request.read_to_string(&mut path)).await??;
        tokio::task::spawn_blocking(move || store.checkpoint(&PathBuf::from(path))).await?
    };
    let reply = made.await.map_or_else(|error| format!("{error:#}"), |()| DONE.into());
    stream.write_all(reply.as_bytes()).await.ok();
}

/// A folder that is removed however the work in it ends, short of a kill. The next run sweeps up after that.
struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

impl Home {
    /// Runs `work` on the database of a node that is stopped.
    pub fn with_store<T>(&self, work: impl FnOnce(&Store, &Genesis) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let _lock = self.lock()?;
        let genesis = Genesis::read(&self.genesis())?;
        ensure!(self.data().exists(), "{} has no database yet", self.path().display());
        let store = Store::open_unmigrated(&self.data(), &genesis)?;
        work(&store, &genesis).map_err(with_its_mend)
    }

    /// Gives up the blocks after the damage in a stopped node's log. Returns the tip that is left, and how many blocks
    /// that had been acknowledged are gone, if that is known.
    pub fn salvage(&self) -> anyhow::Result<(Header, Option<u64>)> {
        let _lock = self.lock()?;
        let genesis = Genesis::read(&self.genesis())?;
        ensure!(self.data().exists(), "{} has no database yet", self.path().display());
        let (store, acknowledged) = Store::salvage(&self.data(), &genesis)?;
        let tip = store.check(&genesis).map_err(with_its_mend)?;
        let lost = acknowledged.map(|height| height.saturating_sub(tip.height));
        Ok((tip, lost))
    }

    /// Writes a backup into the new folder `to`, whether or not the node is running, and reads it back.
    pub fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        self.back_up_to_a_height(to).map(drop)
    }

    /// As [`Home::back_up`], returning the height of the backup.
    pub fn back_up_to_a_height(&self, to: &Path) -> anyhow::Result<u64> {
        ensure!(
            self.config().exists(),
            "{} is not a node's folder; make one with `daucus init`",
            self.path().display()
        );
        let to = std::path::absolute(to)?;
        ensure!(!to.exists(), "{} already exists", to.display());
        let parent = to.parent().context("name a new folder for the backup")?;
        let turn = File::open(self.config())?;
        if turn.try_lock().is_err() {
            bail!("another backup of {} is being made; try again when it is done", self.path().display());
        }
        self.sweep(CHECKPOINT_PREFIX)?;

        // Named after the node, so that its next backup finds what a killed one left, whatever that was to be called.
        let node = KeyFile::read(&self.node_key())?.public_key.context("the node key's file names no key")?;
        let partial = Scratch(parent.join(format!(".daucus-backup-{node}")));
        fs::remove_dir_all(&partial.0).ok();
        fs::create_dir_all(&partial.0).with_context(|| format!("cannot write a backup to {}", to.display()))?;
        let checkpoint = self.checkpoint()?;
        copy_files(&checkpoint.0, &partial.0).with_context(|| format!("cannot write a backup to {}", to.display()))?;
        let height = verify_copy(&partial.0)?;
        settle(&partial.0, &to)?;
        Ok(height)
    }

    fn checkpoint(&self) -> anyhow::Result<Scratch> {
        // The node may have another working folder, and with a new name it cannot still be at work on an earlier one.
        let name = format!("{CHECKPOINT_PREFIX}{}", crate::clock::now().ms());
        let checkpoint = Scratch(self.path().canonicalize()?.join(name));
        if self.running_process()?.is_none() {
            return self.with_store(|store, _| store.checkpoint(&checkpoint.0)).map(|()| checkpoint);
        }
        let mut stream =
            UnixStream::connect(self.backup_socket()).context("the node takes no backup requests; see its log")?;
        stream.write_all(checkpoint.0.to_str().context("the node's path must be UTF-8")?.as_bytes())?;
        stream.shutdown(std::net::Shutdown::Write)?;
        let reply = std::io::read_to_string(stream.take(4 * PATH_BYTES))?;
        ensure!(reply == DONE, "the node made no backup: {reply}");
        Ok(checkpoint)
    }

    /// Checks a copy of the backup from genesis, and only then makes it this node's database.
    pub fn restore(&self, from: &Path) -> anyhow::Result<Header> {
        let _lock = self.lock()?;
        let genesis = Genesis::read(&self.genesis())?;
        self.sweep_restores()?;
        ensure!(!self.data().exists(), "{} exists; move it away first, so that nothing is lost", self.data().display());
        ensure!(from.join("CURRENT").exists(), "{} is not a backup", from.display());
        let copy = tempfile::Builder::new().prefix(RESTORE_PREFIX).tempdir_in(self.path())?;
        copy_files(from, copy.path())?;
        let tip = Store::open_unmigrated(copy.path(), &genesis)
            .and_then(|store| store.check(&genesis))
            .context("the backup cannot be used")?;
        settle(copy.path(), &self.data())?;
        Ok(tip)
    }

    /// Removes what restores that were cut short have left. The caller holds the folder's lock.
    pub(crate) fn sweep_restores(&self) -> std::io::Result<()> {
        self.sweep(RESTORE_PREFIX)
    }

    fn sweep(&self, prefix: &str) -> std::io::Result<()> {
        for entry in self.path().read_dir()? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(prefix) && entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            }
        }
        Ok(())
    }
}

fn with_its_mend(error: anyhow::Error) -> anyhow::Error {
    if error.downcast_ref().is_some_and(Fault::is_damage) {
        anyhow::anyhow!("{error:#}. The database is damaged. {MEND}")
    } else {
        error
    }
}

fn copy_files(from: &Path, to: &Path) -> std::io::Result<()> {
    for entry in from.read_dir()? {
        let entry = entry?;
        let mut file = File::create(to.join(entry.file_name()))?;
        std::io::copy(&mut File::open(entry.path())?, &mut file)?;
        file.sync_all()?;
    }
    Ok(())
}

/// Gives a finished folder its name, durably.
fn settle(folder: &Path, name: &Path) -> std::io::Result<()> {
    File::open(folder)?.sync_all()?;
    fs::rename(folder, name)?;
    name.parent().map_or(Ok(()), |parent| File::open(parent.join("."))?.sync_all())
}
